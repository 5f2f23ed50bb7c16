// Makes elements. Data is only ever set as text, never as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

// An attribute whose value is a function listens for the event of that name.
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// It keeps its `data-key` when its report is drawn again, and with it the focus.
export function button(key, text, click, attributes = {}) {
  return element("button", { type: "button", "data-key": key, click, ...attributes }, text);
}

export function note(text) {
  return text ? element("p", { class: "note" }, text) : null;
}

export function notice(text) {
  return text ? element("p", { class: "notice" }, text) : null;
}

export function scroller(label, content) {
  const attributes = { class: "scroller", tabindex: 0, role: "group", "aria-label": label };
  return element("div", attributes, content);
}

export function percent(share) {
  return `${(100 * share).toFixed(3)}%`;
}

export function jsonIn(node) {
  return JSON.parse(node.textContent);
}

// What html.c knows only at the end: {members, span}. There is no span if nothing has a time.
export const PAGE = jsonIn(document.getElementById("page"));

// A document is read from top to bottom, and has no controls.
export const IS_DOCUMENT = document.body.classList.contains("document");

// As in page.css.
export const NARROW = matchMedia("screen and (width < 50rem)");
