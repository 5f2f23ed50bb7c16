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

function isWholeTime(report) {
  const { from, to } = chosenTime();
  if (report.isCut && report.remainders.length === 0) return from === -Infinity && to === Infinity;
  return periodsIn(report, { from, to }).length === report.periods.size;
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

function cutNotice(report, isMerged, listsAll) {
  if (!report.isCut) return "";
  const part = `${exact(report.rows.length)} of ${exact(report.rowCount)} rows`;
  const rest = `For the rest, run smfq report ${report.name} with filters, or write CSV.`;
  if (!report.periods) {
    const kept = exact(report.rows.length);
    return `The page has only the first ${kept} rows, so sorting and search see no others. ${rest}`;
  }
  const kept = `The page has each ${periodName(report.periodSecs)} of only some objects (${part}): those ${criterionOf(report)}.`;
  if (listsAll) return `${kept} Only they can be charted, but this table lists every object.`;
  const more = isMerged && isWholeTime(report) ? "Not every object is" : "The others are not";
  return `${kept} ${more} in this table. ${rest}`;
}

// The time that the rows stand for, or null.
function spanListed(report) {
  if (!report.periods) return report.period >= 0 ? PAGE.span : null;
  const periods = periodsIn(report, chosenTime());
  return periods.length ? { from: periods[0].from, to: periods[periods.length - 1].to } : null;
}

// With a name chosen it is the total of the rows listed. Otherwise it takes in what was cut.
function totalOf(report, rows) {
  if (!report.merges || !report.columns.some((column) => column.isCount)) return null;
  if (!report.isCut || choice("name")) return { label: "Total", row: totalRow(report, rows) };
  if (report.remainders.length === 0) return null;
  const all = inTime(report, onChosenSystems(report, report.rows.concat(report.remainders)));
  return { label: "Total of all, listed or not", row: totalRow(report, all) };
}

export function listingOf(report) {
  const isMerged = canMerge(report) && !choice(optionOf(report, "each"));
  const hasWholes = isMerged && isWholeTime(report);
  const listsAll = !report.isCut || (hasWholes && !report.lacksObjects);
  let rows;
  if (isMerged) {
    const own = inTime(report, onChosenSystems(report, report.rows));
    const wholes = hasWholes ? onChosenSystems(report, report.wholes) : [];
    rows = worstFirst(
      report,
      withChosenName(report, mergedRows(report, own, wholes, listsAll)),
      mergedRank(report),
    );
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
    total: totalOf(report, rows),
    span: spanListed(report),
    omission: report.isTopOnly ? "--top has left rows out." : cutNotice(report, isMerged, listsAll),
  };
}
