// The lighthouse: which lenses are set, what they open, and what the next one lacks.

import { middle } from "../rules/geometry.js";
import { costLines } from "./items.js";
import { structuresNear } from "./targets.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../rules/geometry.js").Point} Point
 */

const NO_SOCKET = 0xff;
const UNBEGUN = { lenses: [], supplied: [], called: NO_SOCKET, beaten: false, victories: 0 };

/** @param {Mirror} mirror @returns {any} Its LighthouseRow. */
export const lighthouseOf = (mirror) => mirror.rows.LighthouseRow.get(0) ?? UNBEGUN;

/** @param {Mirror} mirror @returns {number} */
export const lensesSet = (mirror) => lighthouseOf(mirror).lenses.length;

/** @param {Mirror} mirror @param {{lenses?: number}} thing A recipe, structure or frame. */
export const isUnlocked = (mirror, { lenses = 0 }) => lenses <= lensesSet(mirror);

/** How many mutations fit in each socket. @param {Mirror} mirror @returns {number} */
export const mutationSlots = (mirror, lenses = lensesSet(mirror)) =>
  mirror.content.lighthouse.lenses
    .slice(0, lenses)
    .reduce((/** @type {number} */ sum, /** @type {any} */ lens) => sum + lens.mutation_slots, 1);

/** The StructureRow of the tower, once it is built. @param {Mirror} mirror */
export const towerOf = (mirror) =>
  mirror
    .all("StructureRow")
    .find((row) => mirror.definition("structures", row.structure)?.kind === "lighthouse");

/** @param {Mirror} mirror @param {Point} spot */
export const atLighthouse = (mirror, spot) =>
  structuresNear(mirror, spot).some(({ definition }) => definition?.kind === "lighthouse");

/** The layout of the docked land that the last warden was called to. @param {Mirror} mirror @returns {any} */
export const calledTo = (mirror) =>
  mirror.docked.find(({ row }) => row.socket === lighthouseOf(mirror).called)?.layout;

/** The same, while it waits there unbeaten. @param {Mirror} mirror */
export const lastWardensLand = (mirror) =>
  lighthouseOf(mirror).beaten ? undefined : calledTo(mirror);

/** The wardens whose shards are in no lens yet, by title. @param {Mirror} mirror @returns {string[]} */
export const spareShards = (mirror) =>
  mirror.all("ShardRow")
    .filter(({ warden }) => !lighthouseOf(mirror).lenses.includes(warden))
    .map(({ warden }) => mirror.definition("enemies", warden)?.title ?? "a lost warden");

/**
 * What the next lens still takes, as `need`, against what is at hand. `whole` is its full cost.
 * @param {Mirror} mirror @param {Point} here
 */
export function owedLines(mirror, here) {
  const tower = towerOf(mirror);
  const spots = tower ? [here, middle(tower)] : [here];
  const cost = mirror.content.lighthouse.lenses[lensesSet(mirror)]?.cost ?? {};
  const supplied = Object.fromEntries(
    lighthouseOf(mirror).supplied.map((/** @type {any} */ { item, count }) => [
      mirror.nameAt("items", item),
      count,
    ]),
  );
  return costLines(mirror, cost, ...spots).map((line) => ({
    ...line,
    whole: line.need,
    need: Math.max(0, line.need - (supplied[line.item] ?? 0)),
  }));
}

/** What a lens opens, as short phrases. @param {Mirror} mirror @param {number} number From 1. */
export function openedBy(mirror, number) {
  const { frames, recipes, structures, items, lighthouse } = mirror.content;
  const gated = (/** @type {Record<string, any>} */ table) =>
    Object.values(table).filter(({ lenses }) => lenses === number);
  return [
    ...gated(frames).map(({ title }) => `the ${title} frame`),
    ...(lighthouse.lenses[number - 1].mutation_slots
      ? [`${mutationSlots(mirror, number)} mutations in each socket`]
      : []),
    ...gated(recipes).map(({ output }) => items[output].title),
    ...gated(structures).map(({ title }) => title),
    ...(number === lighthouse.lenses.length ? ["the light itself"] : []),
  ];
}
