// The cells of a report's table.
import { headingOf, shownColumns } from "./columns.js";
import { columnIndex, keyName, reportNamed } from "./data.js";
import { IS_DOCUMENT, button, element, percent } from "./dom.js";
import { chosenSort } from "./listing.js";
import { addressWith, choose, optionOf } from "./view.js";
import { exact, heading, readable } from "./words.js";

const LETTERS_ACROSS_PAPER = 132;
const LETTERS_OF_A_DATE = 10;

// Numbers sort largest first and text from A. A second click reverses that.
function headingCell(report, column) {
  const sort = chosenSort(report);
  const isSorted = sort?.index === column.index;
  const direction = (isSorted ? !sort.isAscending : !column.isNumber) ? "asc" : "desc";
  const click = () =>
    choose({ [optionOf(report, "sort")]: `${column.name}:${direction}` }, { isStep: false });
  const attributes = {
    scope: "col",
    class: column.kinds,
    title: column.meaning,
    "aria-sort": isSorted ? `${sort.isAscending ? "a" : "de"}scending` : null,
  };
  const text = headingOf(report, column) || "(no name)";
  if (IS_DOCUMENT) return element("th", attributes, text);
  // A browser does not repeat a button on each printed page.
  const printed = element("span", { class: "printed", "data-text": text });
  return element("th", attributes, button(`sort-${column.index}`, text, click), printed);
}

function valueNamed(report, row, name) {
  return row[columnIndex(report, name)];
}

// A row may quote a measure of another report, as in the overview of a comparison. Its "baseline"
// then has the unit of that report's "baseline_cpu_us".
function quotedColumn(report, row, name) {
  const source = reportNamed(valueNamed(report, row, "report"));
  return source?.columns[columnIndex(source, `${name}_${valueNamed(report, row, "measure")}`)];
}

function textOf(report, row, column) {
  const value = row[column.index];
  if (column.name === "measure" && quotedColumn(report, row, "current")) return heading(value);
  if (typeof value !== "number" || column.isKey) return String(value ?? "");
  if (!report.isDocumented) return exact(value);
  return readable(value, column.unit || quotedColumn(report, row, column.name)?.unit);
}

function contentOf(report, row, column) {
  if (column.parts) return column.parts.map((part) => namePart(report, row, part));
  const text = textOf(report, row, column);
  const target = column.name === "report" && reportNamed(text);
  return target ? element("a", { href: addressWith({ at: target.node.id }) }, text) : text;
}

// The group goes without saying beside a queue manager.
function namePart(report, row, column) {
  if (column.index === report.qsg && row[report.qmgr]) return null;
  const isNumbered = typeof row[column.index] === "number";
  const content = isNumbered ? keyName(report, row, column.index) : contentOf(report, row, column);
  return content && element("span", {}, content, " ");
}

// Gives the length of a row's bar, from 0 to 1. Rows that name unlike units share no scale.
function barScale(report, rows, { index, unit, isCharted }) {
  const isMixed = () =>
    !unit && new Set(rows.map((row) => valueNamed(report, row, "unit"))).size > 1;
  if ((!isCharted && index !== report.rank) || isMixed()) return () => 0;
  const top = rows.reduce((most, row) => Math.max(most, row[index]), unit === "%" ? 100 : 0);
  return (row) => row[index] / top;
}

function cell(report, row, column, bar = 0) {
  const value = row[column.index];
  const isFigure = typeof value === "number" && !column.isKey;
  const attributes = {
    class: column.kinds,
    title: isFigure ? exact(value) + column.unit : null,
    style: bar > 0 ? `--bar: ${percent(bar)}` : null,
  };
  return element("td", attributes, contentOf(report, row, column));
}

// A heading wraps at every blank, and a name where it is longer than a date. A figure never does.
function printedWidth(report, rows, column) {
  const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const texts = rows.map((row) => textOf(report, row, column));
  const words = [headingOf(report, column), ...texts].flatMap((text) => text.split(" "));
  const whole = column.isNumber ? longest(texts) : Math.min(longest(texts), LETTERS_OF_A_DATE);
  return Math.max(longest(words), whole) + 2;
}

// On paper, prose and what else does not fit across go on a line below their row.
function laidOut(report, listing, rows) {
  const columns = shownColumns(report, listing);
  const lastName = columns.findLast((column) => column.isKey) ?? columns[0];
  let used = 0;
  return columns.map((column, i) => {
    used += column.isProse ? 0 : printedWidth(report, rows, column);
    const spills = i > 0 && (column.isProse || used > LETTERS_ACROSS_PAPER);
    const kinds = {
      number: column.isNumber,
      prose: column.isProse,
      stressed: column.isStressed,
      pinned: column === lastName && !column.isProse,
      spilt: spills,
    };
    const names = Object.keys(kinds).filter((name) => kinds[name]);
    const barOf = barScale(report, listing.rows, column);
    return { ...column, spills, barOf, kinds: names.join(" ") || null };
  });
}

function spiltLine(report, row, columns) {
  const pairs = columns
    .filter((column) => column.spills && textOf(report, row, column))
    .map((column) =>
      element(
        "span",
        { class: column.isProse ? "prose" : null },
        element("strong", {}, `${headingOf(report, column)}: `),
        textOf(report, row, column),
      ),
    );
  const colspan = columns.filter((column) => !column.spills).length;
  return pairs.length > 0 && element("tr", { class: "rest" }, element("td", { colspan }, pairs));
}

function lines(report, row, columns) {
  const cells = columns.map((column) => cell(report, row, column, column.barOf(row)));
  return [element("tr", {}, cells), spiltLine(report, row, columns)];
}

function totalLines(report, columns, { label, row }) {
  const first = columns.findIndex((column) => column.spills || row[column.index] !== null);
  const span = Math.max(1, Math.min(first, columns.filter((column) => column.isName).length));
  const cells = columns.slice(span).map((column) => cell(report, row, column));
  const title = element("th", { scope: "row", colspan: span, class: "pinned" }, label);
  return [element("tr", {}, title, cells), spiltLine(report, row, columns)];
}

// The table of the first `count` rows.
export function grid(report, listing, count) {
  const rows = listing.rows.slice(0, count);
  const columns = laidOut(report, listing, rows);
  const headings = columns.map((column) => headingCell(report, column));
  const hasTotal =
    listing.total && listing.rows.length > 1 && columns.some((column) => column.isCount);
  return element(
    "table",
    { class: "rows" },
    element("thead", {}, element("tr", {}, headings)),
    element(
      "tbody",
      {},
      rows.flatMap((row) => lines(report, row, columns)),
    ),
    hasTotal && element("tfoot", {}, totalLines(report, columns, listing.total)),
  );
}
