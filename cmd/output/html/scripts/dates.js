// The fields From and To. Each is a date and a time, so that a date alone can stand for its midnight.
import { DAY, minuteOf, secondsOf, spanOf } from "./clock.js";
import { PAGE, element } from "./dom.js";
import { choice, choose, chosenTime, isTimeReversed } from "./view.js";

function dateOf(seconds) {
  return minuteOf(seconds).slice(0, 10);
}

// A field reports the years 0002, 0020 and 0202 while 2025 is typed.
function isUnfinished(date) {
  return date.validity.badInput || (date.value !== "" && !/^[1-9]\d{3}-/.test(date.value));
}

function moment(name, label) {
  const range = PAGE.span && { min: dateOf(PAGE.span.from), max: dateOf(PAGE.span.to + DAY - 1) };
  const date = element("input", { type: "date", name, "aria-label": `${label} date`, ...range });
  const time = element("input", {
    type: "time",
    name: `${name}-time`,
    "aria-label": `${label} time`,
  });
  const input = ({ target }) => {
    // A time alone is on the first or the last day.
    if (target === time && time.value && !date.value && PAGE.span)
      date.value = dateOf(name === "from" ? PAGE.span.from : PAGE.span.to - 1);
    const value = date.value && !isUnfinished(date) ? `${date.value}T${time.value || "00:00"}` : "";
    if (value !== choice(name)) choose({ [name]: value }, { isStep: !choice(name) });
  };
  const focusout = ({ relatedTarget }) => showDates(relatedTarget);
  const node = element("span", { class: "moment", input, focusout }, label, date, time);
  return { name, label, date, time, node };
}

const MOMENTS = [moment("from", "From"), moment("to", "To")];
const problem = element("p", { class: "problem", role: "alert" });

export const DATE_FIELDS = MOMENTS.map(({ node }) => node);
export const DATE_PROBLEM = problem;

function problemWithTime(focused) {
  const unfinished = MOMENTS.find(({ date }) => date !== focused && isUnfinished(date));
  if (unfinished) return `${unfinished.label} is not a whole date, so it is not applied.`;
  if (isTimeReversed() && secondsOf(choice("from")) === secondsOf(choice("to")))
    return "From and To are the same, so neither is applied. A day ends at 00:00 of the next.";
  if (isTimeReversed()) return "From is after To, so neither is applied.";
  const { from, to } = chosenTime();
  if (!PAGE.span || (from < PAGE.span.to && to > PAGE.span.from)) return "";
  return `The page has nothing of that time. It covers ${spanOf(PAGE.span.from, PAGE.span.to)}.`;
}

// A field that is being typed in is left alone.
export function showDates(focused = document.activeElement) {
  for (const { name, date, time } of MOMENTS) {
    const seconds = secondsOf(choice(name));
    const [day, clock] = Number.isNaN(seconds) ? ["", ""] : minuteOf(seconds).split(" ");
    if (date.value !== day && (day || !isUnfinished(date))) date.value = day;
    if (time.value !== clock && (time !== focused || time.value)) time.value = clock;
  }
  const text = problemWithTime(focused);
  if (problem.textContent !== text) problem.textContent = text;
}

export function clearDates() {
  for (const { date, time } of MOMENTS) date.value = time.value = "";
}
