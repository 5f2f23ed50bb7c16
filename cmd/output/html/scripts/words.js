// Columns' names as words, and numbers with readable units.

const WORDS = {
  qmgr: "queue manager",
  qsg: "group",
  lpar: "LPAR",
  cpu: "CPU",
  cf: "CF",
  mq: "MQ",
  smds: "SMDS",
  sql: "SQL",
  db2: "Db2",
  io: "I/O",
  ios: "I/Os",
  id: "ID",
  pct: "%",
  sec: "second",
  mb: "MB",
  appl: "application",
  dest: "destructive",
  chinit: "channel initiator",
  pageset: "page set",
  readlists: "READLISTs",
  readlist: "READLIST",
  put1s: "PUT1s",
  31: "31-bit",
  64: "64-bit",
};

// Each unit with its size, smallest first, and where it takes over if that is not at one.
const TIMES = [
  [" µs", 1],
  [" ms", 1e3],
  [" s", 1e6],
  [" min", 60e6],
  [" h", 3600e6],
  [" days", 86400e6, 3 * 86400e6],
];
const SIZES = [" B", " kB", " MB", " GB", " TB"].map((unit, i) => [unit, 1000 ** i]);
const LADDERS = [TIMES, SIZES].flatMap((ladder) => [
  ladder,
  ladder.map(([unit, ...sizes]) => [`${unit}/s`, ...sizes]),
]);

const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const EXACT = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SHARE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

// "pageset" is "page set".
export function inWords(name) {
  return name
    .split("_")
    .map((word) => (Object.hasOwn(WORDS, word) ? WORDS[word] : word))
    .join(" ");
}

// The cells carry the unit, so the heading of "mean_commit_us" is "Mean commit time".
export function heading(name) {
  const [, stem, unit] = name
    .replace("_us_per_sec", "_time_per_sec")
    .match(/^(.*?)(?:_(us|ms|secs|mb|kb))?$/s);
  const needsTime =
    unit?.endsWith("s") && !/(^|_)(cpu|per|age|duration|interval|time)(_|$)/.test(stem);
  const text = inWords(stem) + (needsTime ? " time" : "");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// The unit that suits a number of this size: {unit, divisor}.
export function unitFor(size, unit) {
  const ladder = LADDERS.find((steps) => steps.some(([name]) => name === unit));
  if (!ladder || size === 0) return { unit, divisor: 1 };
  const own = ladder.find(([name]) => name === unit)[1];
  // Megabytes in reports are of 1,048,576 bytes, so they are not turned into other units.
  if (/[kM]B/.test(unit)) return { unit, divisor: 1 };
  const [name, step] =
    ladder.findLast(([, one, from = one]) => from <= Math.abs(size) * own) ?? ladder[0];
  return { unit: name, divisor: step / own };
}

export function inUnit(value, { unit, divisor }) {
  const number = value / divisor;
  if (unit === "%") return number > 0 && number < 0.005 ? "<0.01%" : SHARE.format(number) + unit;
  return (Math.abs(number) >= 100 ? WHOLE : ROUGH).format(number) + unit;
}

export function readable(value, unit = "") {
  return inUnit(value, unitFor(value, unit));
}

export function onAxis(value, scale) {
  return (
    (scale.unit && scale.unit !== "/s" ? ROUGH : SHORT).format(value / scale.divisor) + scale.unit
  );
}

export function exact(value) {
  return Math.abs(value) < 1e-4 && value !== 0 ? String(value) : EXACT.format(value);
}

export function counted(count, noun) {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}
