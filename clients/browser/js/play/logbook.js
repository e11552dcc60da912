// The logbook's rows, in words.

import { inProse } from "./items.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {{number: number, t: number, day: number, lasting: boolean, words: string}} Line
 *   Its words hold players' names, so they are only ever text.
 */

const DAY_S = 86400;

/** @param {Mirror} mirror @param {any} row @returns {string | undefined} */
function wordsFor(mirror, { happening, subject, count, names }) {
  const who = inProse(names.map((/** @type {any} */ { name }) => name)) || "The crew";
  const title = (/** @type {string} */ table) =>
    mirror.definition(table, subject)?.title ?? "something long gone";
  const many = count > 1 ? ` × ${count}` : "";
  const { Happening } = mirror.enums;
  switch (happening) {
    case Happening.JOINED:
      return `${who} came ashore.`;
    case Happening.SIGHTED:
      return `The tide brought ${title("lands")}.`;
    case Happening.BUILT:
      return `${who} built: ${title("structures")}${many}.`;
    case Happening.CRAFTED:
      return `${who} made: ${title("items")}${many}.`;
    case Happening.MUTATED:
      return `${who} took the ${title("mutations")} mutation.`;
    case Happening.BEAT:
      return `${who} brought down ${title("enemies")}.`;
    case Happening.LENS: {
      const lens = mirror.content.lighthouse.lenses[count - 1]?.title ?? "next lens";
      return `${who} set the ${lens}, with the shard of ${title("enemies")}.`;
    }
    case Happening.LIT:
      return `${who} lit the lighthouse.`;
    case Happening.WON:
      return `${who} won the voyage${count > 1 ? " again" : ""}, and the light burns on.`;
  }
}

/** Oldest first. Day 1 is that of the first entry. @param {Mirror} mirror @returns {Line[]} */
export function logLines(mirror) {
  const rows = mirror.all("LogRow");
  rows.sort((a, b) => a.t - b.t || a.number - b.number);
  return rows.flatMap((row) => {
    const [{ number, t, lasting }, words] = [row, wordsFor(mirror, row)];
    const day = 1 + Math.floor((t - rows[0].t) / DAY_S);
    return words ? [{ number, t, day, lasting, words }] : [];
  });
}

/**
 * What a player missed: the lasting deeds first, then the newest, told in their order.
 * @param {Mirror} mirror @param {number} leftT @param {number} most
 */
export function missedSince(mirror, leftT, most) {
  const isDeed = (/** @type {Line} */ { number }) =>
    mirror.rows.LogRow.get(number)?.happening !== mirror.enums.Happening.SIGHTED;
  const missed = logLines(mirror).filter((line) => line.t > leftT && isDeed(line));
  const chosen = [...missed]
    .sort((a, b) => Number(b.lasting) - Number(a.lasting) || b.number - a.number)
    .slice(0, most);
  return { lines: missed.filter((line) => chosen.includes(line)), more: missed.length - chosen.length };
}
