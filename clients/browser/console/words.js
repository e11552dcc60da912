// Counts, names and times as people read them. Times are in this device's zone.

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS_S = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];
const RELATIVE = new Intl.RelativeTimeFormat("en");
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short" };
const TO_MINUTE = new Intl.DateTimeFormat([], { ...DAY, hour: "numeric", minute: "2-digit" });

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} utc */
export const moment = (utc) => TO_MINUTE.format(utc * 1000);

/** @param {number} utc @param {number} nowUtc */
export function fromNow(utc, nowUtc = Date.now() / 1000) {
  const apartS = utc - nowUtc;
  // Two of a unit at least, since "1 day" could be 47 hours.
  const [unit, unitS] = UNITS_S.find(([, each]) => Math.abs(apartS) >= 2 * each) ?? UNITS_S[2];
  if (Math.abs(apartS) < unitS) return apartS > 0 ? "in a moment" : "a moment ago";
  return RELATIVE.format(Math.trunc(apartS / unitS), unit);
}

/** @param {number} offsetS */
export function zone(offsetS) {
  const minutes = Math.abs(offsetS) / 60;
  const rest = minutes % 60 ? `:${minutes % 60}` : "";
  return `UTC${offsetS < 0 ? "−" : "+"}${Math.floor(minutes / 60)}${rest}`;
}

/** Isolated, so that one written right to left turns nothing else. @param {{name: string}} who */
export const nameOf = ({ name }) => (name ? `\u2068${name}\u2069` : "Someone with no name");

/** @param {{world: string, name: string}} summary */
export const titleOf = ({ world, name }) => name || world;
