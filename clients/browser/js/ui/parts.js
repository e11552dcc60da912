// Pieces that several pages of the menu share.

import { paintItem } from "../render/painters.js";
import { el, icon } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {any} content @param {import("../play/items.js").CostLine[]} lines */
export function costList(content, lines) {
  return lines.map(({ item, title, need, have }) =>
    el(
      `span.cost.${have < need ? "problem" : ""}`,
      {},
      icon(paintItem, content.items[item]),
      el("span", {}, title),
      el("span", {}, `${have} / ${need} ${have < need ? "✗" : "✓"}`),
    ),
  );
}

/**
 * The side of a page that tells of the chosen thing. Its body scrolls, and a `footer` in it stays below.
 * @param {Node} picture @param {string} title @param {string} subtitle @param {(Child | Child[])[]} body
 */
export function card(picture, title, subtitle, ...body) {
  const heading = el("div", {}, el("h2", {}, title), el("small", {}, subtitle));
  const story = el("div.column.scrolls", {}, el("header.row", {}, picture, heading), ...body);
  return el("section.card.column", {}, story, story.querySelector("footer"));
}

/** @param {string} words */
export const emptyCard = (words) => el("section.card.faint", {}, words);

/**
 * One choice in a list. With `hold`, it must be held down, as a `holdButton` is.
 * @param {{key: string, picture: Node | null, title: Child | Child[], note: string, chosen: boolean, hold?: boolean, look?: string}} choice
 * @param {() => void} choose
 */
export function entry({ key, picture, title, note, chosen, hold, look = "" }, choose) {
  const words = el("span", {}, el("b", {}, title), el("small", {}, note));
  return el(
    `button.entry.${look}.${hold ? "hold" : ""}`,
    { "data-key": key, "aria-pressed": chosen, [hold ? "onheld" : "onclick"]: choose },
    picture,
    words,
  );
}

/** @param {{slot: string, tier: number}} gear */
export const gearKind = ({ slot, tier }) => `Tier ${tier} ${slot}`;
