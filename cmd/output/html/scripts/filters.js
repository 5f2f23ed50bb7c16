// Whether names pass the reader's choice of queue manager, group and name.
import { PAGE } from "./dom.js";
import { choice } from "./view.js";

// [queue manager, group]. A finding on what a group shares lists its members with commas.
export const MEMBERS = PAGE.members.flatMap(([qmgrs, qsg]) =>
  String(qmgrs ?? "")
    .split(",")
    .map((qmgr) => [qmgr, String(qsg ?? "")]),
);

function isMember(qmgr, qsg) {
  return MEMBERS.some((member) => member[0] === qmgr && member[1] === qsg);
}

// Gives a test of (queue managers, group). Either is undefined where a report has no such column.
// A row that a whole group shares has no queue manager, and is shown for each member.
export function systemTest() {
  const [qmgr, qsg] = [choice("qmgr"), choice("qsg")];
  return (qmgrs, group) => {
    if ((!qmgr && !qsg) || (qmgrs === undefined && group === undefined)) return true;
    const names = qmgrs ? String(qmgrs).split(",") : [];
    const inGroup = group
      ? group === qsg
      : group === undefined && names.some((name) => isMember(name, qsg));
    const onQmgr = names.length ? names.includes(qmgr) : Boolean(group) && isMember(qmgr, group);
    return (!qsg || inGroup) && (!qmgr || onQmgr);
  };
}

// In lower case, with each part of a queue manager under one of its names.
function plainName(text) {
  return text
    .toLowerCase()
    .replace(/\bpage[ _]?set\b/g, "page set")
    .replaceAll("buffer pool", "pool");
}

function wordsOf(name) {
  return name.split(/[\s,()]+/);
}

function hasWords(name, wanted) {
  return ` ${wordsOf(name).join(" ")} `.includes(` ${wordsOf(wanted).join(" ")} `);
}

function fitsPattern(name, pattern) {
  const pieces = pattern.split("*");
  const [first, last] = [pieces.shift(), pieces.pop()];
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const piece of pieces) {
    const found = name.indexOf(piece, at);
    at = found < 0 || found < at ? Infinity : found + piece.length;
  }
  return at <= name.length - last.length && name.endsWith(last);
}

// "pool 1", which is not a part of "pool 12".
export function isNumberedName() {
  return /^"?[a-z _]+ \d+"?$/i.test(choice("name").trim());
}

function testFor(text) {
  if (/^".+"$/s.test(text)) return (name) => hasWords(name, text.slice(1, -1));
  if (isNumberedName()) return (name) => hasWords(name, text);
  if (!text.includes("*")) return (name) => name.includes(text);
  return (name) => [name, ...wordsOf(name)].some((part) => fitsPattern(part, text));
}

// Any part of a name matches, in any case. With a * or in quotes, a whole name has to, though it may
// stand beside others, as a channel does beside its address. Gives null if no name is chosen.
export function nameTest() {
  const text = plainName(choice("name").trim());
  if (!text) return null;
  const [test, known] = [testFor(text), new Map()];
  return (name) => {
    if (!known.has(name)) known.set(name, test(plainName(name)));
    return known.get(name);
  };
}
