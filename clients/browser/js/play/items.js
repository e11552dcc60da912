// Costs, stations and gear, in figures and words.

import { structuresNear } from "./targets.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../mirror/mirror.js").Stack} Stack
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {{item: string, title: string, need: number, have: number}} CostLine
 */

const LIST = new Intl.ListFormat("en-GB");
export const GEAR_SLOTS = ["weapon", "armour", "tool"];

/**
 * A cost, against the bag and the chests in range of any of the spots.
 * @param {Mirror} mirror @param {Record<string, number>} cost @param {Point[]} spots @returns {CostLine[]}
 */
export function costLines(mirror, cost, ...spots) {
  const stored = structuresNear(mirror, ...spots)
    .filter(({ definition }) => definition?.kind === "chest")
    .flatMap(({ row }) => mirror.rows.ChestRow.get(row.instance)?.stacks ?? []);
  /** @type {Stack[]} */
  const stacks = [...mirror.bag, ...stored];
  return Object.entries(cost).map(([item, need]) => {
    const held = stacks.filter((stack) => mirror.nameAt("items", stack.item) === item);
    return {
      item,
      title: mirror.content.items[item].title,
      need,
      have: held.reduce((sum, s) => sum + s.count, 0),
    };
  });
}

/** How many of each item some stacks hold. @param {Mirror} mirror @param {Stack[]} stacks */
export function tally(mirror, stacks) {
  return [...new Set(stacks.map(({ item }) => item))].map((item) => ({
    title: mirror.definition("items", item)?.title ?? "Unknown item",
    count: stacks.reduce((sum, stack) => sum + (stack.item === item ? stack.count : 0), 0),
  }));
}

/** "A, B and C". @param {string[]} phrases */
export const inProse = (phrases) => LIST.format(phrases);

/** "3 Driftwood and 1 Flint". @param {{title: string, count: number}[]} goods */
export const listed = (goods) => LIST.format(goods.map(({ title, count }) => `${count} ${title}`));

/** "3 more Driftwood and 1 more Flint", or nothing if it can be paid. @param {CostLine[]} lines */
export function shortfall(lines) {
  const missing = lines.filter(({ need, have }) => have < need);
  return LIST.format(missing.map(({ title, need, have }) => `${need - have} more ${title}`));
}

/**
 * The title of the station that must be near a spot and is not, or null.
 * @param {Mirror} mirror @param {Point} spot @param {number} tier @param {string} match
 * @returns {string | null}
 */
export function missingStation(mirror, spot, tier, match = "at_least") {
  const serves = (/** @type {any} */ structure) =>
    structure?.kind === "station" &&
    (match === "exact" ? structure.tier === tier : structure.tier >= tier);
  if (!tier || structuresNear(mirror, spot).some(({ definition }) => serves(definition)))
    return null;
  return (
    Object.values(mirror.content.structures)
      .filter(serves)
      .sort((a, b) => a.tier - b.tier)[0]?.title ?? "station"
  );
}

/** What a power means in a slot. @param {any} content @param {string} slot @param {number} power */
export function powerWords(content, slot, power) {
  if (slot === "armour")
    return `Stops ${Math.round(Math.min(power, content.gear.max_reduction) * 100)}% of damage`;
  return `+${Math.round(power * 100)}% ${slot === "weapon" ? "damage" : "harvest yield"}`;
}

/** A piece's name, story and strength. Null for a material. @param {Mirror} mirror @param {Stack} stack */
export function describeGear(mirror, stack) {
  const { content } = mirror;
  const item = mirror.definition("items", stack.item);
  if (!item?.gear) return null;
  const story = mirror.stories.get(stack.gear);
  /** @type {{title: string, description: string, power: number}[]} */
  const traits = (story?.traits ?? []).flatMap((name) => content.gear.traits[name] ?? []);
  const tier = content.gear.tiers[item.gear.tier - 1];
  const baseline = tier.baseline[item.gear.slot] ?? 0;
  const sharp = story
    ? traits.reduce((power, trait) => power * trait.power, item.gear.power)
    : baseline;
  const land = story?.land && content.lands[story.land]?.title;
  const words = [...traits.map((trait) => trait.title), item.title, ...(land ? ["of", land] : [])];
  return {
    name: story ? words.join(" ") : `Mystery gear (${item.title})`,
    crafter: story ? (mirror.rows.PlayerRow.get(story.crafter)?.name ?? null) : null,
    traits,
    slot: item.gear.slot,
    tier: item.gear.tier,
    power: baseline + (sharp - baseline) * (1 - stack.wear / 100),
  };
}
