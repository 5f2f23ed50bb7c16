// For how long the trace behind a report was observed. Rates are over that time, which includes the
// periods in which an object was idle, and so has no row.
import { secondsOf } from "./clock.js";
import { grouped } from "./data.js";
import { systemTest } from "./filters.js";
import { chosenTime } from "./view.js";

// The columns of `report.observed`.
const [PERIOD, GROUP, MEMBER, KNOWN, RUNNING] = [0, 1, 2, 3, 4];

function chosenStretches(report) {
  const { from, to } = chosenTime();
  return report.observed.filter((row) => {
    const start = secondsOf(row[PERIOD]);
    return start + report.periodSecs > from && start < to;
  });
}

// {secs, completePct}. In each period it is the longest time of any of the queue managers.
function timeOf(stretches) {
  const periods = [...grouped(stretches, (row) => row[PERIOD]).values()];
  const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
  const longest = (rows) => Math.max(...rows.map((row) => row[KNOWN]));
  return {
    secs: periods.reduce((total, rows) => total + longest(rows), 0),
    completePct: Math.round((100 * sum(stretches, KNOWN)) / sum(stretches, RUNNING)),
  };
}

// Gives a function from a row to the time that was observed of its queue manager, or else of its
// group, or else of all. That gives null where the report has no such account.
export function observedTimes(report) {
  const [stretches, known] = [chosenStretches(report), new Map()];
  return (row) => {
    const [qsg, qmgr] = [row[report.qsg], row[report.qmgr]];
    const key = JSON.stringify([qsg, qmgr]);
    if (!known.has(key)) {
      const own = stretches.filter(
        (at) => (qsg ?? at[GROUP]) === at[GROUP] && (!qmgr || qmgr === at[MEMBER]),
      );
      known.set(key, own.length ? timeOf(own) : null);
    }
    return known.get(key);
  };
}

// The chosen queue managers that lacked the trace for part of the time: [name, percentage].
export function partlyTraced(report) {
  const passes = systemTest();
  const stretches = chosenStretches(report).filter((row) => passes(row[MEMBER], row[GROUP]));
  return [...grouped(stretches, (row) => row[MEMBER] || row[GROUP] || "all")]
    .map(([name, own]) => [name, timeOf(own).completePct])
    .filter(([, pct]) => pct < 100);
}

// Gives a function from a row of one period to how complete that is, as a percentage.
export function completenessOf(report) {
  const keyOf = (period, qsg, qmgr) => JSON.stringify([period, qsg, qmgr]);
  const pcts = new Map(
    report.observed.map((at) => [
      keyOf(at[PERIOD], at[GROUP], at[MEMBER]),
      timeOf([at]).completePct,
    ]),
  );
  return (row) =>
    row[report.complete_pct] ??
    pcts.get(keyOf(row[report.period], row[report.qsg], row[report.qmgr])) ??
    100;
}
