// A report's rows, as cmd/output/html/data.c writes them, and those that the controls leave.
import { MINUTE, secondsOf } from "./clock.js";
import { jsonIn } from "./dom.js";
import { isNumberedName, nameTest, systemTest } from "./filters.js";
import { chosenTime } from "./view.js";
import { heading, inWords } from "./words.js";

export const REPORTS = [...document.querySelectorAll("details.report")].map((node) => ({
  ...jsonIn(node.querySelector("script.description")),
  node,
}));

// What a finding or a row can be about, from the most to the least particular.
export const DIMENSIONS = ["queue", "channel", "application", "pageset", "pool", "structure"];

export function columnIndex(report, name) {
  return report.columns.findIndex((column) => column.name === name);
}

export function reportNamed(name) {
  return REPORTS.find((report) => report.name === name);
}

// Rows that would take much room are deflated, and then in base 64.
export function unpackRows() {
  const unpack = async (script) => {
    const text = atob(script.textContent);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    script.textContent = await new Response(stream).text();
  };
  return Promise.all([...document.querySelectorAll("script.packed")].map(unpack));
}

function decode({ count, columns }) {
  const cells = columns.map((column) =>
    column?.indexes ? column.indexes.map((index) => column.values[index]) : column,
  );
  return Array.from({ length: count }, (_, row) => cells.map((column) => column && column[row]));
}

// Each period's text with its {from, to}. SMF intervals are taken to be as long as they usually are.
function periodsOf(report, rows) {
  const texts = [...new Set(rows.map((row) => row[report.period]))];
  const starts = texts
    .map(secondsOf)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const steps = starts.slice(1).map((start, i) => start - starts[i]);
  const usual = steps.sort((a, b) => a - b)[steps.length >> 1] || MINUTE;
  const length = report.periodSecs > 0 ? report.periodSecs : Math.min(usual, 60 * MINUTE);
  const ends = new Map(
    starts.map((at, i) => [at, Math.min(at + length, starts[i + 1] || Infinity)]),
  );
  return new Map(
    texts.map((text) => [text, { from: secondsOf(text), to: ends.get(secondsOf(text)) }]),
  );
}

// When each row of a list of single records happened: from its date and time, if they are keys, or
// from the time at which its record was written. That is when its interval ends, so a second is
// taken off. Null if the rows are no such list.
function clockOf(report) {
  const stamp = columnIndex(report, "stamp");
  if (stamp >= 0) return (row) => secondsOf(String(row[stamp])) - 1;
  const keyLike = (form) =>
    report.columns.findIndex((column, i) => column.isKey && form.test(report.rows[0][i]));
  const [date, time] = [keyLike(/^\d{4}-\d\d-\d\d$/), keyLike(/^\d\d:\d\d:\d\d/)];
  return date < 0 || time < 0 ? null : (row) => secondsOf(`${row[date]} ${row[time]}`);
}

// Parses the rows, the first time that they are needed.
export function loaded(report) {
  if (report.rows) return report;
  const lists = jsonIn(report.node.querySelector("script.rows")).map(decode);
  [report.rows, report.wholes, report.observed] = lists;
  for (const name of ["period", "qmgr", "qsg", "covered_secs", "complete_pct"])
    report[name] = columnIndex(report, name);
  report.keys = report.columns.flatMap((column, i) =>
    column.isKey && i !== report.period ? [i] : [],
  );
  if (report.periodSecs) report.periods = periodsOf(report, report.rows);
  else if (report.rows.length) report.timeOf = clockOf(report);
  return report;
}

export function periodOf(report, row) {
  return report.periods.get(row[report.period]);
}

export function periodsIn(report, { from, to }) {
  const periods = [...report.periods.values()].filter((at) => at.to > from && at.from < to);
  return periods.sort((a, b) => a.from - b.from);
}

// What the row is about, as text that tells it from every other object.
export function objectOf(report, row) {
  return JSON.stringify(report.keys.map((i) => row[i]));
}

// A key as the reader knows it: "PAY.REPLY", but "pool 1".
export function keyName(report, row, index) {
  const value = row[index];
  const { name } = report.columns[index];
  if (typeof value !== "number" || name === "object") return String(value ?? "");
  return `${inWords(name)} ${value}`;
}

// Maps each key to its rows, in the order in which they first come.
export function grouped(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (groups.has(key)) groups.get(key).push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

export function onChosenSystems(report, rows) {
  const passes = systemTest();
  return rows.filter((row) => passes(row[report.qmgr], row[report.qsg]));
}

export function inTime(report, rows, { from, to } = chosenTime()) {
  if (from === -Infinity && to === Infinity) return rows;
  if (report.timeOf)
    return rows.filter((row) => report.timeOf(row) >= from && report.timeOf(row) < to);
  if (!report.periods) return rows;
  return rows.filter((row) => periodOf(report, row).to > from && periodOf(report, row).from < to);
}

// Those that any report lists with a partner's address that matches.
export function channelsAt(matches) {
  const pairs = REPORTS.flatMap((report) => {
    const indexes = ["channel", "address"].map((name) => columnIndex(report, name));
    return indexes.includes(-1) ? [] : loaded(report).rows.map((row) => indexes.map((i) => row[i]));
  });
  return new Set(pairs.filter(([, at]) => matches(String(at ?? ""))).map(([channel]) => channel));
}

export function withChosenName(report, rows) {
  const matches = nameTest();
  if (!matches) return rows;
  const isName = ({ name, isKey }, value) =>
    name !== "period" && (typeof value === "string" || isKey || DIMENSIONS.includes(name));
  // A row with an address of its own is found by that alone.
  const channel = columnIndex(report, "address") < 0 ? columnIndex(report, "channel") : -1;
  const channels = channel < 0 ? new Set() : channelsAt(matches);
  // A kind and its number may be two keys: "page set" and "2".
  const joinsKeys = isNumberedName();
  return rows.filter(
    (row) =>
      report.columns.some(
        (column, i) => isName(column, row[i]) && matches(keyName(report, row, i)),
      ) ||
      channels.has(row[channel]) ||
      (joinsKeys && matches(report.keys.map((i) => row[i]).join(" "))),
  );
}

export function chosenRows(report, time = chosenTime()) {
  return withChosenName(report, inTime(report, onChosenSystems(report, report.rows), time));
}

// The higher, the worse.
export function badness(report, row, column = report.rank) {
  const value = row[column];
  if (typeof value !== "number") return -Infinity;
  return report.lowestIsWorst && column === report.rank ? -value : value;
}

// Which objects count as the worst: "with the highest “Valid %”".
export function criterionOf(report) {
  return report.criterion.replace(/(?<=est )\w+$/, (name) => `“${heading(name)}”`);
}
