// The fields From and To. They are text, as the page itself writes times: a browser's own date
// fields follow the reader's locale, take no pasted time, and are silent until wholly filled in.
import { DAY, minuteOf, secondsOf, spanOf } from "./clock.js";
import { PAGE, element } from "./dom.js";
import { choice, choose, chosenTime, isTimeReversed } from "./view.js";

const MOST_DAYS_OFFERED = 62;
const FORM = /^(\d{4}-\d\d-\d\d)?[ T]*(?:(\d\d?:\d\d)(?::\d\d)?)?$/;

function dateOf(seconds) {
  return minuteOf(seconds).slice(0, 10);
}

// As the address has it: "" for no text, and null for text that is no time. A date alone is its
// midnight, and a time alone is on the first or the last day.
function parsed({ name, value }) {
  if (!value.trim()) return "";
  const [, date, time] = FORM.exec(value.trim()) ?? [];
  const day = date ?? dateOf(name === "from" ? PAGE.span.from : PAGE.span.to - 1);
  const text = `${day}T${(time ?? "00:00").padStart(5, "0")}`;
  const seconds = secondsOf(text);
  const isReal = (date || time) && seconds && dateOf(secondsOf(day)) === day;
  return isReal ? minuteOf(seconds, "T") : null;
}

function apply({ target }) {
  const value = parsed(target);
  if (value !== null && value !== choice(target.name))
    choose({ [target.name]: value }, { isStep: !choice(target.name) });
}

// A mistake takes away the time that was chosen on the way to it.
function settle({ target }) {
  if (parsed(target) === null && choice(target.name)) {
    target.dataset.chosen = "";
    choose({ [target.name]: "" }, { isStep: false });
  }
  showDates(null);
}

function dateField(name) {
  const placeholder = minuteOf(PAGE.span[name]);
  const listeners = { input: apply, change: settle };
  return element("input", { name, placeholder, list: "days", autocomplete: "off", ...listeners });
}

function daysOffered() {
  const last = Math.ceil(PAGE.span.to / DAY) * DAY;
  const count = Math.min(MOST_DAYS_OFFERED, Math.ceil((last - PAGE.span.from) / DAY) + 1);
  const days = Array.from({ length: count }, (_, i) => dateOf(last - (count - 1 - i) * DAY));
  const options = days.map((value) => element("option", { value }));
  return element("datalist", { id: "days" }, options);
}

export const DATE_FIELDS = PAGE.span ? [dateField("from"), dateField("to")] : [];
const problem = element("p", { class: "problem", role: "alert" });
export const DATE_AIDS = PAGE.span ? [problem, daysOffered()] : [];

function problemWithTime(typedIn) {
  const wrong = DATE_FIELDS.find((field) => field !== typedIn && parsed(field) === null);
  if (wrong) return `“${wrong.value}” is not applied. Write it like ${wrong.placeholder}.`;
  if (isTimeReversed() && secondsOf(choice("from")) === secondsOf(choice("to")))
    return "From and To are the same, so neither is applied. A day ends at 00:00 of the next.";
  if (isTimeReversed()) return "From is after To, so neither is applied.";
  const { from, to } = chosenTime();
  if (!PAGE.span || (from < PAGE.span.to && to > PAGE.span.from)) return "";
  return `The page has nothing of that time. It covers ${spanOf(PAGE.span.from, PAGE.span.to)}.`;
}

// What is being typed is left alone, and so is a mistake until another time is chosen.
export function showDates(typedIn = document.activeElement) {
  for (const field of DATE_FIELDS) {
    const [chosen, typed] = [choice(field.name), parsed(field)];
    const isKept =
      typed === null ? field.dataset.chosen === chosen : field === typedIn && typed === chosen;
    if (!isKept) field.value = chosen.replace("T", " ");
    field.dataset.chosen = chosen;
  }
  const text = problemWithTime(typedIn);
  if (problem.textContent !== text) problem.textContent = text;
}
