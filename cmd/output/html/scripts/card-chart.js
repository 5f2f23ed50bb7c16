// The chart on a finding's card.
import { periodName } from "./clock.js";
import {
  DIMENSIONS,
  REPORTS,
  columnIndex,
  inTime,
  keyName,
  loaded,
  onChosenSystems,
  reportNamed,
} from "./data.js";
import { IS_DOCUMENT, note } from "./dom.js";
import { laneChart } from "./lanes.js";
import { columnChart, worstObjects } from "./series.js";
import { chartTime } from "./view.js";
import { inUnit } from "./words.js";

const MOST_FINDING_LANES = 3;

// Those at the finding's own severity.
export function gravestEpisodes({ episodes, began, lastSeen }) {
  return episodes
    .map(([from, to]) => [Math.max(from, began), Math.min(to, lastSeen)])
    .filter(([from, to]) => from <= to);
}

// The names that single the finding's rows out in a report. Applications that are only to blame
// for another object's finding are not among them.
export function dimensionsIn(report, { names }) {
  const own = DIMENSIONS.filter((name) => name in names && columnIndex(report, name) >= 0);
  return own.filter((name) => name !== "application" || names.application === names.object);
}

function rowsOf(report, finding) {
  const members = finding.names.qmgr?.split(",");
  const tests = dimensionsIn(report, finding).map((name) => [
    columnIndex(report, name),
    finding.names[name],
  ]);
  const rows = report.rows.filter(
    (row) =>
      tests.every(([index, name]) => String(row[index]) === name) &&
      (row[report.qmgr]
        ? members?.includes(row[report.qmgr])
        : row[report.qsg] === finding.names.qsg),
  );
  // An object that no filter names, such as "log copy 1", may still be a key of the report.
  const named = rows.filter((row) =>
    report.keys.some((i) => keyName(report, row, i) === finding.names.object),
  );
  return inTime(report, onChosenSystems(report, named.length ? named : rows), chartTime());
}

// Of alternatives, "a|b", the one that goes highest.
function plottedColumn(report, finding, rows) {
  const named = (finding.plot?.split("|") ?? [])
    .map((name) => columnIndex(report, name))
    .filter((i) => i >= 0);
  const peak = (index) => rows.reduce((most, row) => Math.max(most, row[index]), 0);
  return (
    named.sort((a, b) => peak(b) - peak(a))[0] ??
    report.columns.findIndex((column) => column.isCharted)
  );
}

export function chartOf(finding) {
  // A document has rows for each cause, and none for symptoms.
  const report = IS_DOCUMENT
    ? REPORTS.find(({ node }) => node.id === `rows-${finding.id}`)
    : reportNamed(finding.report);
  if (!report?.periodSecs) return null;
  const rows = rowsOf(loaded(report), finding);
  const index = plottedColumn(report, finding, rows);
  if (index < 0) return null;
  if (rows.length === 0)
    return report.isCut ? note("The page has no room for this object's chart.") : null;
  const objects = worstObjects(report, rows, index);
  const chart = columnChart(report, objects.slice(0, MOST_FINDING_LANES), index);
  const { threshold, began } = finding;
  // What was milder is paler.
  const episodes = finding.episodes.concat(gravestEpisodes(finding));
  const isInView = chart?.axis.stretches.some(({ from, to }) => began >= from && began < to);
  const caption = (scale) =>
    [
      `by ${periodName(report.periodSecs)}${scale.isLogarithmic ? ", on a logarithmic scale" : ""}.`,
      objects.length > MOST_FINDING_LANES &&
        `The worst ${MOST_FINDING_LANES} of ${objects.length}.`,
      "Shaded: when the rule tripped.",
      isInView && "Upright line: when it began.",
      threshold !== null && `Dashed: its threshold, ${inUnit(threshold, scale)}.`,
    ]
      .filter(Boolean)
      .join(" ");
  return (
    chart && laneChart({ ...chart, threshold, episodes, caption, began: isInView ? began : null })
  );
}
