// The links on a finding's card: to its figures, to who did it, and to their tasks.
import { dimensionsIn } from "./card-chart.js";
import { DAY, HOUR, minuteOf } from "./clock.js";
import { DIMENSIONS, REPORTS, columnIndex, reportNamed } from "./data.js";
import { element } from "./dom.js";
import { addressWith, choice, optionOf, timeChoice } from "./view.js";
import { inWords } from "./words.js";

const SLACK = 0.05; // Of a period, as SMF intervals need not end on the hour.
const LEAST_LEAD_UP = 3; // Periods.

// The whole periods within the worst episode, so that no healthy time is added in. An episode that
// holds none is given as it is, and the report then says that it covers more.
function ownTime({ periodSecs: step }, [from, to]) {
  if (!(step > 0 && DAY % step === 0)) return [from, to];
  const [start, end] = [
    Math.ceil(from / step - SLACK) * step,
    Math.floor(to / step + SLACK) * step,
  ];
  if (start < end) return [start, end];
  return [
    start < from + SLACK * step && start < to ? start : from,
    end > to - SLACK * step && end > from ? end : to,
  ];
}

function timesFor(report, { worstEpisode }) {
  if (!worstEpisode) return { from: "", to: "" };
  const [from, to] = ownTime(report, worstEpisode);
  const leadUp = Math.max(to - from, LEAST_LEAD_UP * Math.max(HOUR, report.periodSecs ?? 0));
  return { ...timeChoice(from, Math.max(to, from + 1)), lead: minuteOf(from - leadUp, "T") };
}

// The reader's queue manager stays, since the card is in view only if it concerns that one.
function homeOf({ names }) {
  if (choice("qmgr")) return {};
  return names.qmgr?.includes(",") ? { qsg: names.qsg } : { qmgr: names.qmgr };
}

function nameIn(report, finding) {
  const [dimension] = dimensionsIn(report, finding);
  const kind = dimension === "pool" || dimension === "pageset" ? `${inWords(dimension)} ` : "";
  return dimension ? `"${kind}${finding.names[dimension]}"` : "";
}

// The columns that the finding is about, and the counts that they are worked out from.
function emphasis(report, { plot }) {
  const plotted = (plot?.split("|") ?? [])
    .map((name) => report.columns[columnIndex(report, name)])
    .filter(Boolean);
  const counts = plotted.flatMap(({ over = [] }) => over.flatMap((i) => report.columns[i] ?? []));
  const needsPeriods = report.merges && plotted.some((column) => !column.merge);
  return {
    show: [...plotted, ...counts].map((column) => column.name).join(","),
    ...(needsPeriods ? { [optionOf(report, "each")]: "1" } : {}),
  };
}

function linkTo(report, finding, text, own = {}) {
  const view = { ...homeOf(finding), name: nameIn(report, finding), ...timesFor(report, finding) };
  return element("a", { href: addressWith({ ...view, ...own, at: report.node.id }) }, text);
}

// Reports that say who uses the finding's object or, failing that, who is behind its report.
function whoReports(finding) {
  const answering = (name) =>
    REPORTS.filter((report) => report.who.join(" ").split(/\s+/).includes(name));
  const subjects = [...DIMENSIONS.filter((name) => name in finding.names), finding.report, "qmgr"];
  const reports = subjects.map(answering).find((found) => found.length > 0) ?? [];
  return reports.filter((report) => report.name !== finding.report);
}

export function linksOf(finding) {
  const [report, next] = [finding.report, finding.next].map(reportNamed);
  const [culprit] = finding.culprits;
  return [
    report && linkTo(report, finding, "The figures", emphasis(report, finding)),
    ...whoReports(finding).map((who) => linkTo(who, finding, who.title)),
    next && culprit && linkTo(next, finding, "The tasks behind it", { name: `"${culprit}"` }),
  ].filter(Boolean);
}
