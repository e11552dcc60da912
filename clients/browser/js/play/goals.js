// What the voyage asks of a player next, worked out from the world as it stands.

import { middle } from "../rules/geometry.js";
import { GEAR_SLOTS, costLines, inProse, shortfall } from "./items.js";
import { lairsOf } from "./lairs.js";
import {
  lastWardensLand,
  lensesSet,
  lighthouseOf,
  owedLines,
  spareShards,
  towerOf,
} from "./lenses.js";
import { fittedTo, ownedMutations, suitsSocket } from "./mutations.js";
import { shrineIsLit } from "./shrine.js";
import { SOCKETS } from "./sparks.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {object} Goal
 * @property {string} title
 * @property {string} words Ours alone, so they may name keys.
 * @property {Point & {label: string}} [target]
 * @property {string} [page] The menu's page where it is done.
 */

/** @param {Mirror} mirror @returns {any} The definition, if the content has a lighthouse. */
export const towerIn = ({ content }) =>
  Object.values(content.structures).find(({ kind }) => kind === "lighthouse");

/** @param {Mirror} mirror @param {string} warden */
export const hasGivenShard = (mirror, warden) =>
  mirror.rows.ShardRow.has(mirror.content.index.enemies.indexOf(warden));

/**
 * From anywhere but its land, the way to a place is the causeway.
 * @param {Mirror} mirror @param {Point} here @param {import("../mirror/mirror.js").Layout} layout
 * @param {number[]} cell @param {string} label
 */
function wayTo(mirror, here, layout, cell, label) {
  const { home, lands } = mirror.content;
  const isThere = mirror.ground.landAt(here) === layout;
  const [x, y] = isThere ? cell : home.sockets[layout.socket].position;
  return { ...middle({ x, y }), label: isThere ? label : lands[layout.template].title };
}

/** @param {Mirror} mirror @returns {Goal[]} */
function arming(mirror) {
  const worn = mirror.own("EquipmentRow")?.slots ?? [];
  const bare = ["weapon", "armour"].filter((slot) => !worn[GEAR_SLOTS.indexOf(slot)]?.count);
  const wanted = inProse(bare.map((slot) => (slot === "weapon" ? "a weapon" : slot)));
  const words = `Gather on a docked land, craft ${wanted} with {craft}, and wear what you make.`;
  return bare.length ? [{ title: "Arm yourself", words, page: "craft" }] : [];
}

/** @param {Mirror} mirror @param {Point} here @returns {Goal[]} */
function mutating(mirror, here) {
  const fitted = SOCKETS.flatMap((socket) => fittedTo(mirror, socket));
  const hasRoomFor = (/** @type {number} */ mutation) =>
    SOCKETS.some((at) => !fittedTo(mirror, at).length && suitsSocket(mirror, mutation, at));
  const spare = ownedMutations(mirror).some((each) => !fitted.includes(each) && hasRoomFor(each));
  const fitting = {
    title: "Fit your mutation",
    words: "At home, [press|tap] {escape}, open Mutations, and fit it to one of your Sparks.",
    page: "mutations",
  };
  const lit = mirror.docked.filter((land) => shrineIsLit(mirror, land));
  const { layout } = lit.find((each) => each.layout === mirror.ground.landAt(here)) ?? lit[0] ?? {};
  const visit = layout?.shrine && {
    title: "Visit a shrine",
    words: "It is the violet diamond on the map. Its gift, a mutation, changes one of your Sparks: your four powers.",
    target: wayTo(mirror, here, layout, layout.shrine, "Shrine"),
  };
  return [...(spare ? [fitting] : []), ...(visit ? [visit] : [])];
}

/** @param {Mirror} mirror @param {Point} here @returns {Goal[]} */
function hunting(mirror, here) {
  const { enemies, lands } = mirror.content;
  const kept = lairsOf(mirror).filter(({ state }) => state === "kept");
  const goals = mirror.docked.flatMap(({ layout }) => {
    const { warden } = kept.find(({ socket }) => socket === layout.socket) ?? {};
    if (!warden || !layout.lair || hasGivenShard(mirror, warden)) return [];
    return {
      title: `Bring down ${enemies[warden].title}`,
      words: `Its lair is at the far end of ${lands[layout.template].title}, and its shard makes a lens. Go armed, and with friends if you can.`,
      target: wayTo(mirror, here, layout, layout.lair, enemies[warden].title),
      isHere: layout === mirror.ground.landAt(here),
    };
  });
  if (goals.length || spareShards(mirror).length)
    return goals.sort((a, b) => Number(b.isHere) - Number(a.isHere));
  const words = "The next lens needs the shard of a warden that has not given one. The tide will bring another land.";
  return [{ title: "Wait for a new warden", words }];
}

/** @param {Mirror} mirror @param {Point} here @returns {Goal} */
function raising(mirror, here) {
  const [tower, lens] = [towerOf(mirror), mirror.content.lighthouse.lenses[lensesSet(mirror)]];
  if (!tower) {
    const lacks = shortfall(costLines(mirror, towerIn(mirror).cost, here));
    const words = `${lacks ? `Find ${lacks}, then build` : "You have all it takes. Build"} it at home with {build}.`;
    return { title: "Build the lighthouse", words, page: "lighthouse" };
  }
  const at = { target: { ...middle(tower), label: "Lighthouse" }, page: "lighthouse" };
  if (!lens) {
    const words = "Every lens is set. Lighting it calls the last warden to a docked land.";
    return { title: "Light the lighthouse", words, ...at };
  }
  const owed = owedLines(mirror, here);
  const lacks = [!spareShards(mirror).length && "a warden's shard", shortfall(owed)];
  const title = `Set the ${lens.title}`;
  if (!lacks.some(Boolean))
    return { title, words: "You have all it takes. Set it at the lighthouse.", ...at };
  const words = `It lacks ${lacks.filter(Boolean).join(", and ")}. Enemies leave spoils, and the atlas says where to find the rest.`;
  return { title, words, page: "lighthouse" };
}

/** The most pressing first. @param {Mirror} mirror @param {Point} here @returns {Goal[]} */
export function goalsOf(mirror, here) {
  const { enemies, lands, lighthouse } = mirror.content;
  const own = [...arming(mirror), ...mutating(mirror, here)];
  if (!towerIn(mirror)) return own;
  const called = lastWardensLand(mirror);
  if (called?.lair) {
    const { title } = enemies[lighthouse.calls];
    const words = `The light has called it to ${lands[called.template].title}. Beat it, and the voyage is won.`;
    const target = wayTo(mirror, here, called, called.lair, title);
    return [{ title: `Bring down ${title}`, words, target }, ...own];
  }
  if (lighthouseOf(mirror).victories) return own;
  const shardsOwed = lighthouse.lenses.length - lensesSet(mirror) - spareShards(mirror).length;
  const hunts = shardsOwed > 0 ? hunting(mirror, here) : [];
  const next = raising(mirror, here);
  return [...own, ...(spareShards(mirror).length ? [next, ...hunts] : [...hunts, next])];
}
