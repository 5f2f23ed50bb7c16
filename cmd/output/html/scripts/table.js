// A report's table, with its buttons and the meanings of its columns.
import { periodName, spanOf } from "./clock.js";
import { headingOf } from "./columns.js";
import { saveCsv } from "./csv.js";
import { IS_DOCUMENT, button, element, note, scroller } from "./dom.js";
import { grid } from "./grid.js";
import { canMerge } from "./listing.js";
import { choice, choose, optionOf } from "./view.js";
import { counted, exact } from "./words.js";

function toggle(report, option, text) {
  const name = optionOf(report, option);
  const flip = () => choose({ [name]: choice(name) ? "" : "1" }, { isStep: false });
  return button(option, text, flip, { "aria-pressed": Boolean(choice(name)) });
}

function meanings(report) {
  const entries = report.columns
    .filter((column) => column.meaning)
    .flatMap((column) => [
      element(
        "dt",
        {},
        headingOf(report, column),
        " ",
        element("span", { class: "rule" }, column.name),
      ),
      element("dd", {}, column.meaning),
    ]);
  const summary = element("summary", {}, "What the columns mean");
  return (
    entries.length > 0 &&
    element("details", { class: "meanings" }, summary, element("dl", {}, entries))
  );
}

function unmergedNote(report) {
  const isWide = choice(optionOf(report, "wide"));
  const names = report.columns
    .filter((column) => !column.isKey && !column.merge && (isWide || !column.isMinor))
    .filter((column) => column.name !== "complete_pct")
    .map((column) => headingOf(report, column));
  return (
    names.length > 0 && note(`Given only by ${periodName(report.periodSecs)}: ${names.join(", ")}.`)
  );
}

// `firstRows` are shown until the reader asks for more.
export function tableOf(report, listing, firstRows) {
  const { rows, isMerged, span } = listing;
  const table = (count) => scroller(`Table of ${report.name}`, grid(report, listing, count));
  if (IS_DOCUMENT) return report.isOnlyCharted ? [] : [table(rows.length)];
  const count = Math.min(
    rows.length,
    Math.max(firstRows, Number(choice(optionOf(report, "rows"))) || 0),
  );
  const more = () =>
    choose({ [optionOf(report, "rows")]: String(count + Math.max(count, 50)) }, { isStep: false });
  const extent = `${count < rows.length ? `${exact(count)} of ` : ""}${counted(rows.length, "row")}`;
  const tools = element(
    "div",
    { class: "tools" },
    element("span", { class: "note extent" }, extent, span && `, ${spanOf(span.from, span.to)}`),
    count < rows.length && button("more", "More rows", more),
    canMerge(report) && toggle(report, "each", `By ${periodName(report.periodSecs)}`),
    report.columns.some((column) => column.isMinor) && toggle(report, "wide", "All columns"),
    button("csv", "Save CSV", () => saveCsv(report, listing)),
  );
  return [
    rows.length ? table(count) : note("No row matches the controls."),
    tools,
    isMerged && unmergedNote(report),
    meanings(report),
  ];
}
