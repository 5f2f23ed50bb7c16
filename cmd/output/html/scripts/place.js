// The reader's place: the address names it, a change of the controls leaves it where it is on the
// screen, and Back returns to it with the focus.
import { amend, choice } from "./view.js";

const PLACES = "main > section:not(#reports), #findings article, #reports > :is(h2, [open])";
const FOCUSABLE = "a, button, input, select, summary, [tabindex]";
const MARGIN = 12; // Pixels.

// The controls stay at the top, and may take more than one line.
function topOfView() {
  return (document.getElementById("controls")?.offsetHeight ?? 0) + MARGIN;
}

function isInView(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  return height > 0 && bottom > topOfView() && top < innerHeight;
}

// The one that the address names while it is in view, else the first that starts in the upper half
// of the screen, else the innermost that reaches into it.
function placeInView() {
  const named = document.getElementById(choice("at"));
  if (named && isInView(named) && !named.matches("details:not([open])")) return named;
  if (scrollY < topOfView()) return null;
  const top = (node) => node.getBoundingClientRect().top;
  const places = [...document.querySelectorAll(PLACES)].filter(
    (node) => node.offsetHeight > 0 && top(node) < innerHeight / 2,
  );
  return places.find((node) => top(node) >= 0) ?? places.pop();
}

export function notePlace() {
  const at = placeInView()?.id ?? "";
  if (at !== choice("at")) amend({ at });
}

// Gives a function that finds what the reader is looking at, as a table is made anew each time.
function landmark() {
  const used = document.activeElement?.closest(".report");
  const place = used && isInView(used) ? used : placeInView();
  const table = () => place?.querySelector(".listing");
  const readsTable = table() && isInView(table()) && !document.activeElement.matches("summary");
  return () => (readsTable ? table() : place);
}

export function holdingStill(redraw) {
  const find = landmark();
  const before = find()?.getBoundingClientRect().top;
  // A page that has become shorter could not scroll that far.
  const reachTo = (y) => (document.body.style.minHeight = `${y + innerHeight}px`);
  reachTo(scrollY);
  redraw();
  if (!find()?.offsetHeight) return;
  const y = scrollY + find().getBoundingClientRect().top - before;
  reachTo(y);
  scrollTo(scrollX, y);
}

// Into the entry of the history that the reader is about to leave.
export function rememberPlace(focused = document.activeElement) {
  const owner = focused?.closest("[id]");
  const index = owner && [...owner.querySelectorAll(FOCUSABLE)].indexOf(focused);
  history.replaceState({ y: scrollY, id: owner?.id, index }, "");
}

function focusOn(node) {
  if (!node.matches(FOCUSABLE)) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

// To where the reader was, after Back, or else to the place that the address names.
export function goToPlace() {
  document.body.style.minHeight = "";
  if (history.state) {
    const { y, id, index } = history.state;
    const owner = document.getElementById(id);
    if (owner) focusOn(owner.querySelectorAll(FOCUSABLE)[index] ?? owner);
    scrollTo(0, y);
    return;
  }
  const place = document.getElementById(choice("at"));
  if (!place) return;
  const folded = place.closest("#findings details");
  if (folded) folded.open = true;
  focusOn(place.querySelector(":scope > summary") ?? place);
  scrollBy(0, place.getBoundingClientRect().top - topOfView());
}
