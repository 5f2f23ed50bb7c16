// What a report's table holds under the controls: its rows in order, their total, and what the
// reader has to be told about them.
import { periodName } from "./clock.js";
import {
  REPORTS,
  badness,
  chosenRows,
  columnIndex,
  criterionOf,
  inTime,
  onChosenSystems,
  periodsIn,
  withChosenName,
} from "./data.js";
import { IS_DOCUMENT, PAGE } from "./dom.js";
import { mergedRows, totalRow } from "./merge.js";
import { choice, chosenTime, optionOf } from "./view.js";
import { exact } from "./words.js";

const COLLATOR = new Intl.Collator("en", { numeric: true });

export function canMerge(report) {
  return Boolean(report.merges && report.periods && (report.periods.size > 1 || report.isCut));
}

function isWholeTime() {
  const { from, to } = chosenTime();
  return from <= PAGE.span.from && to >= PAGE.span.to;
}

// {index, isAscending}, or null for the report's own order.
export function chosenSort(report) {
  const [, name, direction] = /^(.*):(asc|desc)$/s.exec(choice(optionOf(report, "sort"))) ?? [];
  const index = columnIndex(report, name);
  return index < 0 ? null : { index, isAscending: direction === "asc" };
}

// Empty cells stay last.
function sorted(rows, { index, isAscending }) {
  const order = (a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : COLLATOR.compare(a, b);
  return [...rows].sort(({ [index]: a }, { [index]: b }) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return isAscending ? order(a, b) : order(b, a);
  });
}

function worstFirst(report, rows, rank) {
  return [...rows].sort((a, b) => badness(report, b, rank) - badness(report, a, rank) || 0);
}

// The column that ranks merged rows. The report's own may not be known for them.
function mergedRank(report) {
  const isKnown = report.columns[report.rank]?.merge;
  return isKnown
    ? report.rank
    : report.columns.findIndex((column) => column.isCount && column.merge);
}

function cutNotice(report, hasWholes) {
  if (!report.isCut) return "";
  const rest = `For the rest, run smfq report ${report.name} with filters, or write CSV.`;
  if (!report.periods) {
    const kept = exact(report.rows.length);
    return `The page has only the first ${kept} rows, so sorting and search see no others. ${rest}`;
  }
  const kept = `The page has each ${periodName(report.periodSecs)} of only some objects: those ${criterionOf(report)}.`;
  if (!hasWholes) return `${kept} The others are not in this table. ${rest}`;
  if (report.lacksObjects) return `${kept} Not every object is in this table. ${rest}`;
  return `${kept} Only they can be charted, but this table lists every object.`;
}

// The time that the rows stand for, or null.
function spanListed(report) {
  if (!report.periods) return report.period >= 0 ? PAGE.span : null;
  const periods = periodsIn(report, chosenTime());
  return periods.length ? { from: periods[0].from, to: periods[periods.length - 1].to } : null;
}

function totalOf(report, rows, listsAll) {
  if (!report.merges || !report.columns.some((column) => column.isCount)) return null;
  return { label: listsAll ? "Total" : "Total of those listed", row: totalRow(report, rows) };
}

export function listingOf(report) {
  const isMerged = canMerge(report) && !choice(optionOf(report, "each"));
  const hasWholes = isMerged && report.wholes.length > 0 && isWholeTime();
  const listsAll = !report.isCut || (hasWholes && !report.lacksObjects);
  let rows;
  if (isMerged) {
    const merged = hasWholes
      ? onChosenSystems(report, report.wholes)
      : mergedRows(report, inTime(report, onChosenSystems(report, report.rows)), listsAll);
    rows = worstFirst(report, withChosenName(report, merged), mergedRank(report));
  } else {
    rows = chosenRows(report);
    // Among many reports only a few rows are in view, and the earliest would say little.
    if (report.periods && !report.merges && REPORTS.length > 1 && !IS_DOCUMENT)
      rows = worstFirst(report, rows, report.rank);
  }
  const sort = chosenSort(report);
  return {
    isMerged,
    rows: sort ? sorted(rows, sort) : rows,
    total: totalOf(report, rows, listsAll),
    span: hasWholes ? PAGE.span : spanListed(report),
    omission: report.isTopOnly ? "--top has left rows out." : cutNotice(report, hasWholes),
  };
}
