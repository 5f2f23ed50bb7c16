// Starts the page, and draws it again whenever the view changes.
import { addControls, showControls } from "./controls.js";
import { REPORTS, unpackRows } from "./data.js";
import { IS_DOCUMENT, NARROW } from "./dom.js";
import { showFindings } from "./findings.js";
import { addOverview, showOverview } from "./overview.js";
import { goToPlace, holdingStill, notePlace, rememberPlace } from "./place.js";
import { openChosenPlace, showReports } from "./reports.js";
import { readAddress } from "./view.js";

const SCROLLING_PAUSE = 300; // Milliseconds.
const hasControls = REPORTS.length > 0 && !IS_DOCUMENT;

function showAll() {
  if (hasControls) showControls();
  showFindings();
  if (hasControls) showOverview();
  showReports();
}

function followAddress() {
  readAddress();
  openChosenPlace();
  showAll();
  goToPlace();
}

function followChoice() {
  holdingStill(showAll);
  notePlace();
}

function listen() {
  let timer;
  history.scrollRestoration = "manual";
  addEventListener("popstate", followAddress);
  addEventListener("chosen", followChoice);
  NARROW.addEventListener("change", showAll);
  addEventListener("leaving", () => rememberPlace());
  addEventListener("pagehide", () => rememberPlace());
  addEventListener("click", ({ target }) => {
    if (target.closest("a")) rememberPlace(target.closest("a"));
  });
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(notePlace, SCROLLING_PAUSE);
  });
  document.getElementById("findings")?.addEventListener("toggle", showFindings, true);
}

await unpackRows();
if (hasControls) {
  addControls();
  addOverview();
}
listen();
followAddress();
performance.mark("drawn");
