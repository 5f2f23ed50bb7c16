// Which of a report's columns its table shows, and in what order.
import { NARROW } from "./dom.js";
import { choice, optionOf, shownFirst } from "./view.js";
import { heading } from "./words.js";

const LONGEST_UNWRAPPED = 60;

// A query's columns are the user's own, and stay as they were named.
export function headingOf(report, column) {
  if (column.parts) return "Name";
  return report.isDocumented ? heading(column.name) : column.name;
}

function isShown(report, { rows, isMerged }, column) {
  const { name, index, isKey } = column;
  if (index === report.period && report.isDocumented && (isMerged || !report.periods)) return false;
  if (name === "complete_pct" && rows.some((row) => (row[index] ?? 100) < 100)) return true;
  if (isMerged && !isKey && !column.merge) return false;
  if (column.isStressed || choice(optionOf(report, "wide"))) return true;
  if (name === "complete_pct") return false;
  if (column.isFailure && rows.some((row) => row[index] > 0)) return true;
  const isBlank = () => rows.every((row) => row[index] === null || row[index] === "");
  return !column.isMinor && !(isKey && isBlank());
}

// What a finding is about comes first among the figures. On a phone, so does what ranks the rows.
function inOrder(report, columns) {
  const firstFigure = columns.findIndex((column) => column.isNumber || column.isProse);
  const isName = (column, i) => column.isKey || i < firstFigure || firstFigure < 0;
  const place = (column, i) => {
    if (isName(column, i)) return 0;
    if (column.isStressed) return 1;
    return NARROW.matches && column.index !== report.rank ? 3 : 2;
  };
  return columns
    .map((column, i) => ({ ...column, isName: isName(column, i), place: place(column, i) }))
    .sort((a, b) => a.place - b.place);
}

// A phone has room for one column of names, so the last holds them all, as its `parts`.
function withNamesJoined(report, columns) {
  const names = columns.filter((column) => column.isName);
  if (!NARROW.matches || names.length < 2 || names.length === columns.length) return columns;
  const joined = { ...(names.findLast((column) => column.isKey) ?? names[0]), parts: names };
  return [joined, ...columns.slice(names.length)];
}

export function shownColumns(report, listing) {
  const any = (index, test) => listing.rows.some((row) => test(row[index]));
  const shown = report.columns
    .map((column, index) => ({ ...column, index, isStressed: shownFirst().includes(column.name) }))
    .filter((column) => isShown(report, listing, column))
    .map((column) => ({
      ...column,
      isNumber: !column.isKey && any(column.index, (value) => typeof value === "number"),
      isProse: any(column.index, (value) => value?.length > LONGEST_UNWRAPPED),
    }));
  return report.isDocumented ? withNamesJoined(report, inOrder(report, shown)) : shown;
}
