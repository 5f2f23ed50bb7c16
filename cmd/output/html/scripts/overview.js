// The top of a page of many reports: the verdict and the grids under the controls, what is forecast
// to fill, and the list of contents.
import { REPORTS, chosenRows, loaded } from "./data.js";
import { NARROW, element } from "./dom.js";
import { forecastsOf } from "./drawings.js";
import { systemTest } from "./filters.js";
import { FINDINGS, chosenFindings } from "./findings.js";
import { addressWith, choice, isNarrowed, isTimeChosen } from "./view.js";
import { counted, exact, readable } from "./words.js";

const GRAVEST_FIRST = ["Critical", "Warning", "Note", "Suspect"];

const [verdict, scorecard, findingList] = ["verdict", "scorecard", "findings"].map((id) =>
  document.getElementById(id),
);
const wholeVerdict = { text: verdict?.textContent, standing: verdict?.dataset.standing };
const outlook = element("p", { id: "outlook", "data-standing": "Warning", hidden: "" });
const hiddenNote = element("p", { class: "notice", hidden: "" });
const wholeTimeNotes = [...document.querySelectorAll("#scorecard, #traces, #unchecked")].map(
  (section) => ({ section, note: element("p", { class: "notice", hidden: "" }) }),
);

// Without scripts a cell of the scorecard leads to a place. With them it also picks the row's
// queue manager, and opens the first report of a subject.
function followCell(event) {
  const link = event.target.closest("a");
  if (!link) return;
  const at = link.dataset.at ?? link.hash.slice(1);
  const view = { at, qmgr: link.closest("tr").dataset.qmgr, qsg: "", name: "", from: "", to: "" };
  const first = document.getElementById(at)?.nextElementSibling;
  if (at.startsWith("subject-") && first?.matches("details"))
    view[first.id.replace("report-", "open.")] = "1";
  link.dataset.at = at;
  link.href = addressWith(view);
}

function contents() {
  const places = [...document.querySelectorAll("#reports > h2")].map((title) =>
    element("a", { href: `#${title.id}` }, title.textContent),
  );
  return places.length > 2 && element("nav", { "aria-label": "Contents" }, places);
}

// A phone shows the findings first. They move, so that the keyboard meets them in the same order.
function placeScorecard() {
  if (scorecard) findingList[NARROW.matches ? "after" : "before"](scorecard);
}

export function addOverview() {
  const anchor = verdict ?? document.getElementById("controls");
  anchor.after(...[outlook, contents()].filter(Boolean));
  findingList?.prepend(hiddenNote);
  for (const { section, note } of wholeTimeNotes) section.firstChild.after(note);
  scorecard?.addEventListener("click", followCell);
  NARROW.addEventListener("change", placeScorecard);
  placeScorecard();
}

function showVerdict() {
  const open = chosenFindings().filter(({ isOpen }) => isOpen);
  const counts = GRAVEST_FIRST.map((name) => [
    name,
    open.filter(({ standing }) => standing === name).length,
  ]).filter(([, count]) => count > 0);
  const isNoun = (name) => name === "Warning" || name === "Note";
  const tally = counts.map(([name, count]) =>
    isNoun(name) ? counted(count, name.toLowerCase()) : `${exact(count)} ${name.toLowerCase()}`,
  );
  const among = findingList.querySelector(".more") ? ` among the first ${FINDINGS.length}` : "";
  const own = `Under the controls: ${tally.join(", ") || "no open findings"}${among}.`;
  const whole = element("small", {}, ` The whole page: ${wholeVerdict.text}`);
  const follows = isNarrowed() && FINDINGS.length > 0;
  verdict.dataset.standing = follows ? (counts[0]?.[0] ?? "") : wholeVerdict.standing;
  verdict.replaceChildren(...(follows ? [own, whole] : [wholeVerdict.text]));
  if (isNarrowed() && !follows)
    verdict.append(element("small", {}, " This is for the whole page."));
  const count = FINDINGS.filter(({ node }) => node.hidden).length;
  hiddenNote.hidden = count === 0;
  hiddenNote.textContent = `The controls hide ${counted(count, "finding")}.`;
}

function showOutlook() {
  const report = REPORTS.find(({ draw }) => draw.some((line) => line.startsWith("forecast")));
  const [first, ...others] = report ? forecastsOf(report, chosenRows(loaded(report))) : [];
  outlook.hidden = !first || REPORTS.length === 1;
  if (!first) return;
  const when =
    first.days > 0
      ? `reaches its limit in ${counted(first.days, "day")}, on`
      : "reached its limit by";
  const more = others.length
    ? ` ${exact(others.length)} more ${others.length > 1 ? "have" : "has"} a date.`
    : "";
  outlook.replaceChildren(
    element("strong", {}, "Fills first: "),
    `${first.label}, at ${readable(first.level, "%")}, ${when} ${first.date}.${more} `,
    element("a", { href: `#${report.node.id}` }, "The forecast"),
  );
}

function showGrids() {
  for (const row of document.querySelectorAll("tr[data-qmgr]"))
    row.hidden = !systemTest()(row.dataset.qmgr);
  for (const { section, note } of wholeTimeNotes) {
    const ignored = [
      !section.querySelector("[data-qmgr]") &&
        (choice("qmgr") || choice("qsg")) &&
        "every queue manager",
      choice("name") && "every name",
      isTimeChosen() && "the whole time",
    ].filter(Boolean);
    note.textContent = `This is for ${ignored.join(" and ")}, whatever the controls say.`;
    note.hidden = ignored.length === 0;
    section.classList.toggle("aside", ignored.length > 0);
  }
}

export function showOverview() {
  if (verdict) showVerdict();
  showOutlook();
  showGrids();
}
