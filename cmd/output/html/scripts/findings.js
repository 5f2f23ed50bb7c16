// Makes the findings follow the controls, and gives each its chart and links.
import { chartOf, gravestEpisodes } from "./card-chart.js";
import { linksOf } from "./card-links.js";
import { spanOf } from "./clock.js";
import { channelsAt } from "./data.js";
import { IS_DOCUMENT, element, jsonIn, notice } from "./dom.js";
import { nameTest, systemTest } from "./filters.js";
import { FILTERS, choice, chosenTime } from "./view.js";

// SMF intervals need not end on the hour, so an episode must reach this far into the chosen time.
const LEAST_OVERLAP = 90; // Seconds.

export const FINDINGS = [...document.querySelectorAll("#findings article")].map((node) => ({
  ...jsonIn(node.querySelector(":scope > script")),
  node,
  cause: node.parentNode.closest("article"),
  ownStanding: node.dataset.standing,
}));

export const SUSPECTS = new Set(FINDINGS.map((finding) => finding.names.object));

// A browser would otherwise break a line in the middle of --from or of a date.
for (const command of document.querySelectorAll(".command")) {
  const words = command.textContent.split(/( )/);
  command.replaceChildren(
    ...words.map((word) => (word === " " ? word : element("span", {}, word))),
  );
}

// The same goes for a document's prose.
for (const paragraph of document.querySelectorAll(".document p, .document .when")) {
  for (const text of [...paragraph.childNodes].filter((node) => node instanceof Text)) {
    const parts = text.data.split(/(\d{4}-\d\d-\d\d|--\w+)/);
    text.replaceWith(
      ...parts.map((part, i) => (i % 2 ? element("span", { class: "unbroken" }, part) : part)),
    );
  }
}

function overlapsChosenTime([start, end]) {
  const { from, to } = chosenTime();
  const least = Math.min(LEAST_OVERLAP, (end - start) / 2, (to - from) / 2);
  return start < to && Math.min(end, to) - Math.max(start, from) >= least;
}

// Its own, or that of its milder episodes if the chosen time has only those. Null if it has none.
function standingNow(finding) {
  const { episodes, ownStanding, milder } = finding;
  if (episodes.length === 0 || gravestEpisodes(finding).some(overlapsChosenTime))
    return ownStanding;
  return episodes.some(overlapsChosenTime) ? (milder ?? ownStanding) : null;
}

// Those that have the chosen name, as their object or their culprit, and their symptoms.
function namedFindings() {
  const matches = nameTest();
  if (!matches) return FINDINGS;
  const channels = channelsAt(matches);
  const isNamed = ({ names, culprits }) =>
    [...Object.values(names), ...culprits].some(matches) ||
    ["pool", "pageset"].some((kind) => kind in names && matches(`${kind} ${names[kind]}`)) ||
    channels.has(names.channel);
  const named = new Set(FINDINGS.filter(isNamed).map(({ node }) => node));
  return FINDINGS.filter(({ node, cause }) => named.has(node) || named.has(cause));
}

// Each with its `standing` in the chosen time.
export function chosenFindings() {
  const onSystems = systemTest();
  return namedFindings()
    .filter(({ names }) => onSystems(names.qmgr, names.qsg ?? (names.qmgr ? undefined : "")))
    .map((finding) => ({ ...finding, standing: standingNow(finding) }))
    .filter(({ standing }) => standing);
}

// The card's words were written for the whole finding, whatever the controls leave of it.
function cardCaveat({ names, began, lastSeen, ownStanding, episodes }, standing) {
  if (!standing) return "The controls leave this out. It stays as the cause of what follows.";
  const { from, to } = chosenTime();
  const words = `The words below are of ${spanOf(began, lastSeen)}`;
  if (standing !== ownStanding)
    return `In the chosen time it was only a ${standing.toLowerCase()}. ${words}, when it was ${ownStanding.toLowerCase()}.`;
  // A link leaves out less than a period at either end.
  const isCut = !choice("lead") && (from > began + LEAST_OVERLAP || to < lastSeen - LEAST_OVERLAP);
  if (episodes.length > 0 && isCut) return `${words}, not only of the chosen time.`;
  const isShared = choice("qmgr") && names.qmgr?.includes(",");
  return isShared && `The words below are of all its members, not only of ${choice("qmgr")}.`;
}

function drawCard(finding, standing) {
  const { node } = finding;
  node.dataset.standing = standing ?? "";
  const badge = node.firstChild.querySelector(".badge");
  if (badge) badge.textContent = standing ?? "Cause";
  finding.added?.forEach((part) => part?.remove());
  const [caveat, chart] = (finding.added = [
    notice(cardCaveat(finding, standing)),
    chartOf(finding),
  ]);
  if (caveat) node.firstChild.firstChild.after(caveat);
  if (chart) (IS_DOCUMENT ? node.querySelector(".place") : node.firstChild).after(chart);
}

// Links that are there stay, since one may have the focus.
function showLinks(finding) {
  const box = finding.node.querySelector(".links");
  const old = box.querySelectorAll("a");
  if (old.length === 0) box.prepend(...linksOf(finding));
  else linksOf(finding).forEach((link, i) => (old[i].href = link.getAttribute("href")));
}

export function showFindings() {
  const standings = new Map(chosenFindings().map(({ node, standing }) => [node, standing]));
  const causes = new Set([...standings.keys()].map((node) => node.parentNode.closest("article")));
  const view = [...FILTERS, "lead"].map(choice).join("\n");
  for (const finding of FINDINGS) {
    const { node } = finding;
    node.hidden = !standings.has(node) && !causes.has(node);
    if (node.hidden || node.closest("details:not([open])")) continue;
    if (!IS_DOCUMENT) showLinks(finding);
    if (finding.drawnFor !== view) drawCard(finding, standings.get(node));
    finding.drawnFor = view;
  }
}
