// Saves rows as smfq itself writes CSV: every column, plain numbers, and no text that a
// spreadsheet would run.
import { minuteOf } from "./clock.js";
import { element } from "./dom.js";

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^[=+\-@\t\r]/.test(value) && !/^-\d+(\.\d+)?$/.test(value) ? `'${value}` : value;
  return text === "" || /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// A row that stands for the whole span starts when that does, and a last column has its end.
function datedLines(report, { rows, span, isMerged }) {
  const names = report.columns.map((column) => column.name);
  if (!span || (report.periods && !isMerged)) return [names, ...rows];
  const [start, end] = [span.from, span.to].map((time) => `${minuteOf(time)}:00`);
  const dated = (row) => [...row.map((value, i) => (i === report.period ? start : value)), end];
  return [[...names, "period_end"], ...rows.map(dated)];
}

export function saveCsv(report, listing) {
  const lines = datedLines(report, listing);
  const text = lines.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: `${report.name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
