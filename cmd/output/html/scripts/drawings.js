// The charts that a report asks for with "draw": heat maps, stacked bars and forecasts.
import { DAY, minuteOf, secondsOf } from "./clock.js";
import { columnIndex, grouped, objectOf } from "./data.js";
import { element, note, percent, scroller, shape } from "./dom.js";
import { namesOf } from "./series.js";
import { exact, heading, inUnit, readable, unitFor } from "./words.js";

const MOST_MAPS = 4;
const MOST_BARS = 10;

function firstOf(shown, count) {
  return (
    count > shown &&
    note(`The first ${shown} of ${exact(count)} are drawn. The controls choose others.`)
  );
}

// A finger cannot point, so a tap writes the title of a cell or a part below the figure.
function tappableFigure(...parts) {
  const told = element("p", { class: "told", role: "status" });
  const click = ({ target }) => (told.textContent = target.closest("[title]")?.title ?? "");
  return element("figure", { click }, ...parts, told);
}

// In the order of the rows, or of their own values where they are numbers.
function distinct(rows, index) {
  const values = [...new Set(rows.map((row) => row[index]))];
  return values.every((value) => typeof value === "number") ? values.sort((a, b) => a - b) : values;
}

function heatMap(report, rows, label, [value, down, across], [lines, places]) {
  const cells = new Map(rows.map((row) => [JSON.stringify([row[down], row[across]]), row[value]]));
  const top = rows.reduce((most, row) => Math.max(most, row[value]), 0);
  const scale = unitFor(top, report.columns[value].unit);
  const cell = (line, place) => {
    const figure = cells.get(JSON.stringify([line, place])) ?? null;
    const text = figure === null ? "no data" : inUnit(figure, scale);
    const style = figure === null ? null : `--heat: ${top > 0 ? Math.max(0, figure / top) : 0}`;
    return element("td", { style, title: `${line} ${place}: ${text}` }, element("span", {}, text));
  };
  const headings = places.map((place) => element("th", { scope: "col" }, place));
  const body = lines.map((line) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, line),
      places.map((place) => cell(line, place)),
    ),
  );
  const table = element(
    "table",
    { class: "heat" },
    element("tr", {}, element("td"), headings),
    body,
  );
  const words = `${heading(report.columns[value].name)}, strongest at ${inUnit(top, scale)}. A hatched cell has no data.`;
  return tappableFigure(
    element("figcaption", {}, element("strong", {}, label), " ", words),
    scroller(label, table),
  );
}

// heat VALUE ROW_KEY COLUMN_KEY
function heatMaps(report, rows, indexes) {
  const keys = report.keys.filter((i) => !indexes.includes(i));
  const cellKeys = report.periods ? [...keys, report.period] : keys;
  const maps = [...grouped(rows, (row) => JSON.stringify(cellKeys.map((i) => row[i]))).values()];
  const sides = indexes.slice(1).map((index) => distinct(report.rows, index));
  const figures = maps
    .slice(0, MOST_MAPS)
    .map((own) =>
      heatMap(report, own, namesOf(report, own[0], rows, cellKeys).label, indexes, sides),
    );
  return [element("div", { class: "charts" }, figures), firstOf(MOST_MAPS, maps.length)];
}

function labelled(report, row, rows, reading, drawing) {
  const label = element("span", { class: "object" }, namesOf(report, row, rows).label);
  const line = element(
    "div",
    { class: "label" },
    label,
    element("span", { class: "reading" }, reading),
  );
  return element("div", { class: "bar" }, line, drawing);
}

// A row for each object, with its parts added up over the periods in view, largest first.
function summedParts(report, rows, parts) {
  const sums = [...grouped(rows, (row) => objectOf(report, row)).values()].map((own) =>
    own[0].map((value, i) =>
      parts.includes(i) ? own.reduce((sum, row) => sum + row[i], 0) : value,
    ),
  );
  const whole = (row) => parts.reduce((sum, i) => sum + row[i], 0);
  return sums.sort((a, b) => whole(b) - whole(a));
}

// stack PART...; the last part is grey, since it is usually what is left over.
function stackedBars(report, listed, parts) {
  if (report.periods && !parts.every((i) => report.columns[i].isCount)) {
    return note("Over several periods, only counts can be stacked.");
  }
  const rows = report.periods ? summedParts(report, listed, parts) : listed;
  const { unit } = report.columns[parts[0]];
  const colour = (n) =>
    `--colour: var(${n === parts.length - 1 ? "--faint" : `--colour-${n % 8}`})`;
  const name = (index) => heading(report.columns[index].name);
  const bars = rows.slice(0, MOST_BARS).map((row) => {
    const whole = parts.reduce((sum, index) => sum + Math.max(0, row[index]), 0);
    const pieces = parts.map((index, n) => {
      const title = `${name(index)}: ${readable(row[index] ?? 0, unit)}`;
      return (
        row[index] > 0 &&
        element("span", { title, style: `${colour(n)}; width: ${percent(row[index] / whole)}` })
      );
    });
    const most = parts.reduce((a, b) => (row[b] > row[a] ? b : a));
    const share =
      whole > 0 ? `; ${name(most)} ${readable(Math.round((100 * row[most]) / whole), "%")}` : "";
    return labelled(
      report,
      row,
      rows,
      readable(whole, unit) + share,
      element("div", { class: "stack" }, pieces),
    );
  });
  const key = parts.map((index, n) =>
    element("span", { class: "key", style: colour(n) }, name(index)),
  );
  return [
    tappableFigure(element("figcaption", { class: "keys" }, key), bars),
    firstOf(MOST_BARS, rows.length),
  ];
}

// Those that have a date, soonest first.
function datedRows(listed, [level, asOf, due]) {
  return listed
    .filter((row) => row[level] !== null && secondsOf(row[asOf]) && secondsOf(row[due]))
    .sort((a, b) => secondsOf(a[due]) - secondsOf(b[due]));
}

// For each row of a forecast that has a date: {label, level, date, days}.
export function forecastsOf(report, listed) {
  const [, ...names] = report.draw.find((line) => line.startsWith("forecast")).split(/\s+/);
  const [level, asOf, due] = names.map((name) => columnIndex(report, name));
  return datedRows(listed, [level, asOf, due]).map((row) => ({
    label: namesOf(report, row, [row]).label,
    level: row[level],
    date: row[due],
    days: Math.round((secondsOf(row[due]) - secondsOf(row[asOf])) / DAY),
  }));
}

// forecast LEVEL_PCT AS_OF DATE EARLIEST LATEST
function forecasts(report, listed, [level, ...dates]) {
  const rows = datedRows(listed, [level, ...dates]);
  if (rows.length === 0) return note("Nothing has a date on which it reaches its limit.");
  const shown = rows.slice(0, MOST_BARS);
  const times = shown.flatMap((row) => dates.map((i) => secondsOf(row[i]))).filter(Number.isFinite);
  const first = Math.min(...times);
  const last = Math.max(...times, first + 30 * DAY);
  const bars = shown.map((row) => {
    const [now, due, earliest, latest] = dates.map(
      (i) => (1000 * (secondsOf(row[i]) - first)) / (last - first),
    );
    const start = `M${now} ${100 - Math.min(100, row[level])}`;
    const [, date, soonest, furthest] = dates.map((i) => row[i]);
    const range = soonest ? ` (${soonest} to ${furthest ?? "later"})` : "";
    const outlook = `${readable(row[level], "%")} used; reaches its limit on ${date}${range}`;
    const drawing = shape(
      "svg",
      { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": true },
      shape("rect", { class: "stretch", width: 1000, height: 100 }),
      earliest >= 0 &&
        shape("path", {
          class: "area",
          d: `${start}L${earliest} 0H${latest >= 0 ? latest : 1000}Z`,
        }),
      shape("path", { class: "line", d: `${start}L${due} 0` }),
      shape("path", { class: "threshold", d: "M0 0H1000" }),
    );
    return labelled(report, row, rows, outlook, drawing);
  });
  const span = `${minuteOf(first).slice(0, 10)} to ${minuteOf(last).slice(0, 10)}`;
  const words = `Time runs from ${span}. The dashed line is the limit, and the shading the range of the date.`;
  return [
    element("figure", {}, element("figcaption", {}, words), bars),
    firstOf(MOST_BARS, rows.length),
  ];
}

// Each with the fewest columns that it needs.
const DRAWINGS = new Map([
  ["heat", [heatMaps, 3]],
  ["stack", [stackedBars, 1]],
  ["forecast", [forecasts, 5]],
]);

export function drawings(report, rows) {
  return report.draw.flatMap((directive) => {
    const [kind, ...names] = directive.split(/\s+/);
    const [draw, fewest] = DRAWINGS.get(kind) ?? [];
    const indexes = names.map((name) => columnIndex(report, name));
    if (!draw || rows.length === 0) return [];
    if (indexes.length < fewest || indexes.includes(-1)) {
      return note(`The report lacks a column that "draw ${directive}" needs.`);
    }
    return draw(report, rows, indexes);
  });
}
