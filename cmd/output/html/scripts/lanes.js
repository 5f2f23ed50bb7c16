// A chart over time. Each object has a lane of its own, so that no line hides another. A value is
// drawn flat across its whole period, and a period with no value is left empty.
import { axisLabels } from "./axis.js";
import { spanOf } from "./clock.js";
import { element, percent, shape } from "./dom.js";
import { MEMBERS } from "./filters.js";
import { valueScale } from "./scale.js";
import { choose, timeChoice } from "./view.js";
import { inUnit, onAxis, readable } from "./words.js";

const COLOURS = 8;
const LEAST_DRAG = 6; // Pixels.

const HOMES = [0, 1].flatMap((i) =>
  [...new Set(MEMBERS.map((member) => member[i]))].filter(Boolean).sort(),
);

// A queue manager, or a group, has one colour on every chart.
function colourOf(member) {
  return `var(--colour-${Math.max(0, HOMES.indexOf(member)) % COLOURS})`;
}

// The box is 1,000 by 100, with 0 at the top.
function outline(points, axis, scale, isClosed) {
  const x = (time) => (1000 * axis.place(time)).toFixed(1);
  const y = (value) => (100 - 100 * scale.height(value)).toFixed(1);
  const steps = points.map(({ period, value }, i) => {
    const start = isClosed ? `M${x(period.from)} ${y(0)}V` : `M${x(period.from)} `;
    const endsRun = points[i + 1]?.period.from !== period.to;
    const step = `${points[i - 1]?.period.to === period.from ? "V" : start}${y(value)}H${x(period.to)}`;
    return isClosed && endsRun ? `${step}V${y(0)}Z` : step;
  });
  return steps.join("");
}

function band(kind, left, right) {
  return shape("rect", { class: kind, x: 1000 * left, width: 1000 * (right - left), height: 100 });
}

function plot(lane, { axis, scale, threshold, began }) {
  const level = 100 - 100 * scale.height(threshold ?? 0);
  const area = (kind, test) =>
    shape("path", { class: kind, d: outline(lane.points.filter(test), axis, scale, true) });
  return shape(
    "svg",
    { viewBox: "0 0 1000 100", preserveAspectRatio: "none", "aria-hidden": true },
    axis.stretches.map(({ left, width }) => band("stretch", left, left + width)),
    typeof began === "number" &&
      shape("path", { class: "onset", d: `M${1000 * axis.place(began)} -8V108` }),
    area("area", (point) => point.complete >= 100),
    area("partial", (point) => point.complete < 100),
    shape("path", { class: "line", d: outline(lane.points, axis, scale, false) }),
    typeof threshold === "number" && shape("path", { class: "threshold", d: `M0 ${level}H1000` }),
  );
}

// Hatched and colourless, so that it cannot be taken for a value.
function shading({ axis, episodes = [] }) {
  return episodes.map(([from, to]) => {
    const [left, right] = [axis.place(from), axis.place(to)];
    const style = `left: ${percent(left)}; width: ${percent(right - left)}`;
    return element("div", { class: "episode", style });
  });
}

function readingOf(point, scale) {
  if (!point) return "no value";
  const part = point.complete < 100 ? `, ${readable(point.complete, "%")} complete` : "";
  return inUnit(point.value, scale) + part;
}

function extreme(lane, { lowestIsWorst, scale }) {
  if (lane.points.length === 0) return "no value";
  const pick = lowestIsWorst ? Math.min : Math.max;
  const value = lane.points.reduce(
    (worst, point) => pick(worst, point.value),
    lane.points[0].value,
  );
  return `${lowestIsWorst ? "lowest" : "highest"} ${inUnit(value, scale)}`;
}

function laneOf(lane, chart) {
  const { scale } = chart;
  const limits = [scale.top, scale.bottom].map((value) =>
    element("span", {}, onAxis(value, scale)),
  );
  return element(
    "div",
    { class: "lane", style: `--colour: ${colourOf(lane.member)}` },
    element(
      "div",
      { class: "label" },
      element("span", { class: "object" }, lane.label),
      element("span", { class: "reading" }, extreme(lane, chart)),
    ),
    element("div", { class: "limits", "aria-hidden": true }, limits),
    element("div", { class: "plot" }, shading(chart), plot(lane, chart)),
  );
}

// Pointing reads the values of a period, and a tap leaves them in view.
// Dragging chooses the time for the whole page.
function pointerLayer(figure, chart) {
  const { axis, lanes, scale } = chart;
  const marker = element("div", { class: "marker", hidden: "" });
  const layer = element("div", { class: "pointer" }, marker);
  const readings = figure.querySelectorAll(".reading");
  const periodUnder = (event) => {
    const box = layer.getBoundingClientRect();
    return axis.periodAt((event.clientX - box.left) / box.width);
  };
  let start = null;
  const spanTo = (event) => {
    const ends = [periodUnder(start ?? event), periodUnder(event)].sort((a, b) => a.from - b.from);
    return [ends[0].from, ends[1].to];
  };
  const reset = () => {
    start = null;
    marker.hidden = true;
    lanes.forEach((lane, i) => (readings[i].textContent = extreme(lane, chart)));
  };
  const read = (event) => {
    const [from, to] = spanTo(event);
    const [left, right] = [axis.place(from), axis.place(to)];
    Object.assign(marker.style, { left: percent(left), width: percent(right - left) });
    Object.assign(marker.dataset, { time: spanOf(from, to), side: left > 0.5 ? "left" : "right" });
    marker.hidden = false;
    const period = periodUnder(event);
    lanes.forEach((lane, i) => {
      const point = lane.points.find((at) => at.period.from === period.from);
      readings[i].textContent = readingOf(point, scale);
    });
  };
  layer.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = event;
    layer.setPointerCapture(event.pointerId);
    read(event);
  });
  layer.addEventListener("pointermove", read);
  layer.addEventListener("pointerup", (event) => {
    const span = start && Math.abs(event.clientX - start.clientX) >= LEAST_DRAG && spanTo(event);
    start = null;
    if (span) choose(timeChoice(...span));
  });
  layer.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && reset());
  layer.addEventListener("pointercancel", reset);
  return layer;
}

// {title, unit, axis, lanes: [{member, label, points: [{period, value, complete}]}],
// caption(scale)} and, if wanted, lowestIsWorst, threshold, episodes and began.
// Gives null if there is nothing to draw.
export function laneChart(given) {
  const values = given.lanes.flatMap((lane) => lane.points.map((point) => point.value));
  if (values.length === 0) return null;
  const chart = { ...given, scale: valueScale(values, given.unit, given.threshold) };
  const lanes = element(
    "div",
    { class: "lanes" },
    chart.lanes.map((lane) => laneOf(lane, chart)),
  );
  const caption = element(
    "figcaption",
    {},
    element("strong", {}, chart.title),
    " ",
    chart.caption(chart.scale),
    given.lanes.some((lane) => lane.points.some((point) => point.complete < 100)) &&
      " Pale: the trace was off for part of the time.",
  );
  const figure = element("figure", {}, caption, lanes, axisLabels(chart.axis));
  lanes.append(pointerLayer(figure, chart));
  return figure;
}
