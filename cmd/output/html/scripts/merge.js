// Adds an object's periods up, as its report's header says. What cannot be worked out truly is null.
import { grouped, objectOf } from "./data.js";
import { observedTimes } from "./observed.js";

function sumOf(values) {
  return values.reduce((total, value) => total + Number(value), 0);
}

// Sums of fractions gather errors in their last digits.
function tidy(number) {
  return Number.isInteger(number) ? number : Number(number.toPrecision(14));
}

// Each takes the values that are not null, in order of time.
const COMBINE = {
  sum: (values) => tidy(sumOf(values)),
  max: (values) => values.reduce((a, b) => (b > a ? b : a)),
  min: (values) => values.reduce((a, b) => (b < a ? b : a)),
  last: (values) => values[values.length - 1],
  same: (values) => (values.every((value) => value === values[0]) ? values[0] : "*"),
};

function quotient(dividend, divisor) {
  return dividend === null || !divisor ? null : Number((dividend / divisor).toPrecision(8));
}

function combined(column, index, rows) {
  if (column.isKey) return rows[0][index];
  const known = rows.filter((row) => row[index] !== null);
  if (known.length === 0) return null;
  if (column.merge !== "mean")
    return COMBINE[column.merge]?.(known.map((row) => row[index])) ?? null;
  const [weight] = column.under;
  const weighted = known.map((row) => row[index] * row[weight]);
  return quotient(sumOf(weighted), sumOf(known.map((row) => row[weight])));
}

// The complement of an index stands for a column that is subtracted.
function terms(row, indexes) {
  const values = indexes.map((i) => (i < 0 ? row[~i] && -row[~i] : row[i]));
  return values.includes(null) ? null : sumOf(values);
}

function withRatios(report, row) {
  return report.columns.map(({ merge, factor, over, under }, i) => {
    if (merge !== "ratio") return row[i];
    const dividend = terms(row, over);
    return quotient(dividend === null ? null : factor * dividend, terms(row, under));
  });
}

function withTime(report, row, time) {
  const own = {
    [report.covered_secs]: time && tidy(time.secs),
    [report.complete_pct]: time?.completePct,
  };
  return row.map((value, i) => own[i] ?? value);
}

function fillShares(report, rows) {
  report.columns.forEach(({ merge, over, under }, index) => {
    if (merge !== "share") return;
    for (const peers of grouped(rows, (row) => JSON.stringify(under.map((i) => row[i]))).values()) {
      const whole = sumOf(peers.map((row) => row[over[0]]));
      for (const row of peers) row[index] = quotient(100 * row[over[0]], whole);
    }
  });
}

// A row for each object. Shares are given only if `hasEveryObject`.
export function mergedRows(report, rows, hasEveryObject) {
  const objects = [...grouped(rows, (row) => objectOf(report, row)).values()];
  const timeFor = observedTimes(report);
  const merged = objects
    .map((own) => report.columns.map((column, i) => combined(column, i, own)))
    .map((row) => withRatios(report, withTime(report, row, timeFor(row))));
  if (hasEveryObject) fillShares(report, merged);
  return merged;
}

// Over several objects only counts add up, and ratios of counts follow from them.
export function totalRow(report, rows) {
  const counts = report.columns.map((column, i) =>
    column.isCount ? combined(column, i, rows) : null,
  );
  return withRatios(report, counts);
}
