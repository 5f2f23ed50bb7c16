// What the reader has chosen. It lives in the address, after the #, so that it can be shared.
import { minuteOf, secondsOf } from "./clock.js";

export const FILTERS = ["qmgr", "qsg", "name", "from", "to"];

// A finding's link adds these: when the charts start, and the columns to put first.
export const EMPHASES = ["lead", "show"];

let chosen = new URLSearchParams();

export function choice(name) {
  return chosen.get(name) ?? "";
}

function timeOr(name, otherwise) {
  const seconds = secondsOf(choice(name));
  return Number.isNaN(seconds) ? otherwise : seconds;
}

export function isTimeReversed() {
  return timeOr("from", -Infinity) >= timeOr("to", Infinity);
}

// An end before the start chooses nothing, and the controls say so.
export function chosenTime() {
  if (isTimeReversed()) return { from: -Infinity, to: Infinity };
  return { from: timeOr("from", -Infinity), to: timeOr("to", Infinity) };
}

export function isTimeChosen() {
  return Object.values(chosenTime()).some(Number.isFinite);
}

export function isNarrowed() {
  return isTimeChosen() || ["qmgr", "qsg", "name"].some(choice);
}

// The chosen time, and what led up to it.
export function chartTime() {
  const { from, to } = chosenTime();
  return { from: Math.min(from, timeOr("lead", from)), to };
}

export function shownFirst() {
  return choice("show").split(",").filter(Boolean);
}

export function timeChoice(from, to) {
  return { from: minuteOf(from, "T"), to: minuteOf(Math.ceil(to / 60) * 60, "T") };
}

// The name under which a report keeps a choice of its own: "sort.valid-gets".
export function optionOf(report, option) {
  return `${option}.${report.node.id.replace("report-", "")}`;
}

// The address of this view with some changes. An empty value takes a choice away.
export function addressWith(changes) {
  const next = new URLSearchParams(chosen);
  if ("from" in changes || "to" in changes) EMPHASES.forEach((name) => next.delete(name));
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return `#${next.toString().replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
}

// Changes the address, and draws nothing.
export function amend(changes) {
  history.replaceState(history.state, "", addressWith(changes));
  readAddress();
}

// "#findings" is a place, and leaves the choices as they are.
export function readAddress() {
  const text = location.hash.slice(1);
  if (text && !text.includes("=")) amend({ at: text });
  else chosen = new URLSearchParams(text);
}

// Back undoes a step. Small changes, such as typing, are no steps.
export function choose(changes, { isStep = true } = {}) {
  if (isStep) {
    dispatchEvent(new Event("leaving"));
    history.pushState(null, "", location.href);
  }
  amend(changes);
  dispatchEvent(new Event("chosen"));
}
