// Draws the reports that are open. A closed one costs nothing, however large it is.
import { periodName, spanOf } from "./clock.js";
import { REPORTS, loaded } from "./data.js";
import { NARROW, element, notice } from "./dom.js";
import { drawings } from "./drawings.js";
import { SUSPECTS } from "./findings.js";
import { listingOf } from "./listing.js";
import { partlyTraced } from "./observed.js";
import { seriesCharts } from "./series.js";
import { tableOf } from "./table.js";
import {
  EMPHASES,
  FILTERS,
  amend,
  choice,
  choose,
  chosenTime,
  isTimeChosen,
  optionOf,
} from "./view.js";

const ROWS_IN_VIEW = REPORTS.length > 1 ? 10 : 50;
const MOST_NAMED = 4;
const TABLE_OPTIONS = ["sort", "each", "wide", "rows"];

function systemsCaveat(report, { rows }) {
  if ((choice("qmgr") || choice("qsg")) && report.qmgr < 0 && report.qsg < 0)
    return "This report names no queue manager or group, so it is for all of them.";
  const isOfGroups = choice("qmgr") && rows.some((row) => !row[report.qmgr] && row[report.qsg]);
  return isOfGroups && "A row with no queue manager is for its whole group.";
}

function timeCaveat(report, { span }) {
  if (!isTimeChosen() || report.timeOf) return "";
  if (!report.periods) return "This report does not follow From and To. It is for the whole time.";
  const { from, to } = chosenTime();
  const periods = `whole ${periodName(report.periodSecs)}s`;
  return (
    (span?.from < from || span?.to > to) &&
    `This report has only ${periods}, so it covers ${spanOf(span.from, span.to)}.`
  );
}

function completenessCaveat(report) {
  const parts = partlyTraced(report).map(([name, pct]) => `${pct}% on ${name}`);
  const more =
    parts.length > MOST_NAMED ? `, and less than all on ${parts.length - MOST_NAMED} more` : "";
  return (
    parts.length > 0 &&
    `The trace was on for only part of the time (${parts.slice(0, MOST_NAMED).join(", ")}${more}), so counts are too low.`
  );
}

// What the report does not follow or hold, which the reader has to know before the figures.
function caveats(report, listing) {
  const texts = [systemsCaveat, timeCaveat, completenessCaveat].map((of) => of(report, listing));
  return [notice(texts.filter(Boolean).join(" ")), notice(listing.omission)];
}

function draw(report, isTyping) {
  const body = report.node.querySelector(".body");
  const focused = body.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = body.querySelector(".listing .scroller")?.scrollLeft;
  // Fewer charts keep the room of more, so that the table stays put under the reader's eye.
  const room = isTyping && choice("name") ? body.firstChild.offsetHeight : 0;
  const listing = listingOf(loaded(report));
  const above = [
    caveats(report, listing),
    seriesCharts(report, SUSPECTS),
    drawings(report, listing.rows),
  ];
  body.replaceChildren(
    element("div", { class: "above", style: room ? `min-height: ${room}px` : null }, ...above),
    element("div", { class: "listing" }, tableOf(report, listing, ROWS_IN_VIEW)),
  );
  if (scrolled) body.querySelector(".listing .scroller")?.scrollTo(scrolled, 0);
  if (focused) {
    const control =
      body.querySelector(`[data-key="${focused}"]`) ?? body.querySelector(".tools button");
    control.focus({ preventScroll: true });
  }
}

function isChosenOpen(report) {
  const chosen = choice(optionOf(report, "open"));
  return chosen ? chosen === "1" : report.opensAtFirst;
}

function openness(report, isOpen) {
  return { [optionOf(report, "open")]: isOpen === report.opensAtFirst ? "" : String(+isOpen) };
}

for (const report of REPORTS) {
  report.opensAtFirst = report.node.open;
  report.node.addEventListener("toggle", () => {
    const { open, id } = report.node;
    if (open === isChosenOpen(report)) return;
    choose({ ...openness(report, open), at: open ? id : "" }, { isStep: false });
  });
}

// It stays open when the reader has moved on.
export function openChosenPlace() {
  const report = REPORTS.find(({ node }) => node.id === choice("at"));
  if (report) amend(openness(report, true));
}

export function showReports() {
  for (const report of REPORTS) {
    report.node.open = isChosenOpen(report);
    const options = TABLE_OPTIONS.map((option) => optionOf(report, option));
    const names = [...FILTERS.filter((name) => name !== "name"), ...EMPHASES, ...options];
    const view = { name: choice("name"), rest: [NARROW.matches, ...names.map(choice)].join("\n") };
    const isAlike = report.drawnFor?.rest === view.rest;
    if (!report.node.open || (isAlike && report.drawnFor.name === view.name)) continue;
    report.drawnFor = view;
    draw(report, isAlike);
  }
}
