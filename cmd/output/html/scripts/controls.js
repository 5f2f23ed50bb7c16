// The one set of controls, which the whole page follows.
import { REPORTS } from "./data.js";
import { DATE_AIDS, DATE_FIELDS, showDates } from "./dates.js";
import { NARROW, element } from "./dom.js";
import { MEMBERS } from "./filters.js";
import { FILTERS, choice, choose } from "./view.js";

const TYPING_PAUSE = 150; // Milliseconds.
const LABELS = { qmgr: "Queue manager", qsg: "Group", name: "Name", from: "From", to: "To" };

function menu(name, values) {
  const options = [...new Set(values)].filter(Boolean).sort();
  const change = (event) => choose({ [name]: event.target.value });
  const entries = options.map((value) => element("option", { value }, value));
  return (
    options.length > 0 &&
    element("select", { name, change }, element("option", { value: "" }, "All"), entries)
  );
}

function nameField() {
  let timer;
  const input = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(
      () => choose({ name: target.value }, { isStep: !choice("name") }),
      TYPING_PAUSE,
    );
  };
  const placeholder = "Queue, job, address";
  return element("input", { name: "name", type: "search", placeholder, input });
}

const scored = [...document.querySelectorAll("#scorecard [data-qmgr]")].map(
  (row) => row.dataset.qmgr,
);
const INPUTS = [
  menu("qmgr", MEMBERS.map(([qmgr]) => qmgr).concat(scored)),
  menu(
    "qsg",
    MEMBERS.map(([, qsg]) => qsg),
  ),
  nameField(),
].filter(Boolean);

function clearFilters() {
  for (const field of DATE_FIELDS) field.value = "";
  choose(Object.fromEntries(FILTERS.map((name) => [name, ""])));
}

// It is never hidden or disabled, which would drop the focus.
const clearButton = element("button", { type: "button", click: clearFilters }, "Show all");
const choices = element("span", { class: "choices", role: "status" });

// On a narrow screen they fold away behind their summary.
export function addControls() {
  const fields = [...INPUTS, ...DATE_FIELDS].map((input) =>
    element("label", {}, LABELS[input.name], input),
  );
  const controls = element(
    "details",
    { id: "controls" },
    element("summary", {}, "Filters", choices),
    element("div", { class: "fields" }, fields, clearButton),
    DATE_AIDS,
  );
  controls.open = !NARROW.matches;
  NARROW.addEventListener("change", () => (controls.open = !NARROW.matches));
  if (REPORTS.some((report) => report.periodSecs))
    document
      .querySelector("header")
      .append(element("p", { class: "note hint" }, "Drag across a chart to zoom them all."));
  document.querySelector("main").prepend(controls);
}

export function showControls() {
  for (const input of INPUTS)
    if (input.value !== choice(input.name)) input.value = choice(input.name);
  showDates();
  const chosen = FILTERS.filter(choice);
  const words = chosen.map(
    (name) => `${LABELS[name].toLowerCase()} ${choice(name).replace(/(?<=-\d\d)T(?=\d\d:)/, " ")}`,
  );
  choices.textContent = chosen.length ? `: ${words.join(", ")}` : "";
}
