// Chooses the objects of a time series that get a lane, and charts its columns.
import { timeAxis } from "./axis.js";
import {
  criterionOf,
  columnIndex,
  REPORTS,
  badness,
  loaded,
  chosenRows,
  grouped,
  keyName,
  objectOf,
  periodOf,
  periodsIn,
} from "./data.js";
import { element, note } from "./dom.js";
import { laneChart } from "./lanes.js";
import { completenessOf } from "./observed.js";
import { chartTime, chosenTime, shownFirst } from "./view.js";
import { exact, heading } from "./words.js";

const MOST_LANES = 5;
const SYSTEM_KEYS = ["lpar", "qsg", "qmgr"];

// Its own name, its queue manager, and a label that has both. Beside a queue manager's name, a
// group or system that all the rows share would be clutter.
export function namesOf(report, row, peers, keys = report.keys) {
  const isSystem = (i) => SYSTEM_KEYS.includes(report.columns[i].name);
  const isNeeded = (i) =>
    i === report.qmgr || !row[report.qmgr] || peers.some((peer) => peer[i] !== row[i]);
  const text = (indexes) =>
    indexes
      .map((i) => keyName(report, row, i))
      .filter(Boolean)
      .join(" ");
  const own = text(keys.filter((i) => !isSystem(i)));
  const system = text(keys.filter((i) => isSystem(i) && isNeeded(i)));
  return {
    name: own,
    member: String(row[report.qmgr] || row[report.qsg] || ""),
    label: [own, system].filter(Boolean).join(" on ") || "All queue managers",
  };
}

// The rows of each object, worst object first. Those that findings name come before the rest, so
// that a queue with one empty get cannot crowd out one with millions.
export function worstObjects(report, rows, column, suspects = new Set()) {
  // A finding about a queue manager does not name each of its queues and pools.
  const names = report.keys.filter((i) => i !== report.qmgr || i === report.keys.at(-1));
  const ranked = [...grouped(rows, (row) => objectOf(report, row)).values()].map((own) => ({
    own,
    isSuspect: names.some((i) => suspects.has(own[0][i])),
    worst: own.reduce((worst, row) => Math.max(worst, badness(report, row, column)), -Infinity),
  }));
  ranked.sort((a, b) => b.isSuspect - a.isSuspect || b.worst - a.worst || 0);
  return ranked.map(({ own }) => own);
}

// With those of the reports that are open from the start, so that the page's charts line up even
// where a report has rows for only part of the time.
function axisPeriods(report) {
  const peers = REPORTS.filter(
    (peer) => peer.draw.includes("summary") && peer.periodSecs === report.periodSecs,
  );
  const periods = [...peers.map(loaded), report].flatMap((peer) => periodsIn(peer, chartTime()));
  return [...new Map(periods.map((period) => [period.from, period])).values()].sort(
    (a, b) => a.from - b.from,
  );
}

// Objects stay worst first, but their members are in order of name on every chart.
function inSteadyOrder(lanes) {
  const byMember = (a, b) => a.member.localeCompare(b.member, "en");
  return [...grouped(lanes, (lane) => lane.name).values()].flatMap((own) => own.sort(byMember));
}

// The parts of a lane chart that come from one column. Null if the chosen time has no period.
export function columnChart(report, objects, index) {
  const periods = axisPeriods(report);
  if (periods.length === 0) return null;
  const completeness = completenessOf(report);
  const firsts = objects.map((own) => own[0]);
  const lanes = objects.map((own) => ({
    ...namesOf(report, own[0], firsts),
    points: own
      .map((row) => ({
        period: periodOf(report, row),
        value: row[index],
        complete: completeness(row),
      }))
      .filter(({ period, value }) => typeof value === "number" && period.to)
      .sort((a, b) => a.period.from - b.period.from),
  }));
  const { name, unit, meaning } = report.columns[index];
  const lowestIsWorst = report.lowestIsWorst && index === report.rank;
  const axis = timeAxis(periods);
  return {
    title: heading(name),
    unit,
    lowestIsWorst,
    lanes: inSteadyOrder(lanes),
    axis,
    caption: () => meaning && `– ${meaning}`,
  };
}

// Where a chart starts before its table, the table's time is shaded.
function withLeadUp(chart) {
  const { from, to } = chosenTime();
  if (chartTime().from === from) return chart;
  const caption = () => `${chart.caption() ?? ""} Shaded: the time that the table covers.`;
  return { ...chart, caption, episodes: [[from, to]] };
}

export function seriesCharts(report, suspects) {
  if (!report.periods || report.periods.size < 2) return [];
  const objects = worstObjects(report, chosenRows(report, chartTime()), report.rank, suspects);
  const [stressed] = shownFirst().filter((name) => columnIndex(report, name) >= 0);
  const figures = report.columns.flatMap(({ name, isCharted }, index) => {
    const chart =
      (isCharted || name === stressed) && columnChart(report, objects.slice(0, MOST_LANES), index);
    return (chart && laneChart(withLeadUp(chart))) || [];
  });
  if (figures.length === 0) return [];
  const rest = `${MOST_LANES} of ${exact(objects.length)} are drawn: those ${criterionOf(report)}.`;
  return [element("div", { class: "charts" }, figures), objects.length > MOST_LANES && note(rest)];
}
