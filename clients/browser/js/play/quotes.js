// "Can I, and what will it cost?", answered as the host will answer, with its checks in its order.
// The host's range slack is left out: it is there to rescue a command from a player on the move.

import { footprint } from "../rules/collision.js";
import { distance, middle } from "../rules/geometry.js";
import { siteProblem } from "../rules/placement.js";
import { filled, without } from "../rules/stacks.js";
import { costLines, missingStation, shortfall } from "./items.js";
import {
  atLighthouse,
  calledTo,
  isUnlocked,
  lensesSet,
  lighthouseOf,
  owedLines,
  spareShards,
  towerOf,
} from "./lenses.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../mirror/mirror.js").Stack} Stack
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {import("./items.js").CostLine} CostLine
 * @typedef {object} Quote
 * @property {string | null} reason The Reason that the host would give, or null if it would agree.
 * @property {string} words Why not, or nothing.
 * @property {CostLine[]} cost
 * @property {string | null} station The title of the station that it needs and lacks.
 * @property {Message} command
 */

/**
 * @param {Session} session @param {Message} command
 * @param {(string | false | null)[]} problems Names of Reasons, of which the first counts.
 * @param {{cost?: CostLine[], station?: string | null}} needs
 * @returns {Quote}
 */
function quote({ codec, alive }, command, problems, { cost = [], station = null } = {}) {
  const reason = alive ? problems.find(Boolean) || null : "ActorDead";
  /** @type {Record<string, string>} */
  const exact = {
    MissingItems: `You need ${shortfall(cost)}.`,
    NeedsStation: `Stand near a ${station}.`,
  };
  const words = reason ? (exact[reason] ?? codec.reasonWords(reason)) : "";
  return { reason, words, cost, station, command };
}

/** @param {CostLine[]} cost */
const unpaid = (cost) => shortfall(cost) && "MissingItems";

/** @param {Mirror} mirror @param {string} item @param {number} count @returns {Stack} */
const stackOf = ({ content }, item, count) => ({
  item: content.index.items.indexOf(item),
  count,
  gear: Number(Boolean(content.items[item].gear)), // any id will do for a piece not yet made
  wear: 0,
});

/** @param {Mirror} mirror @param {Stack[]} bag @param {Stack[]} gains */
function overflow({ content }, bag, gains) {
  for (const gain of gains) {
    const { stacks, fitted } = filled(content, bag, gain, content.player.bag_slots);
    if (fitted < gain.count) return "BagFull";
    bag = stacks;
  }
  return null;
}

/** @param {Session} session @param {Parameters<typeof middle>[0]} site @param {number} range */
const beyond = ({ body }, site, range) => distance(body.at, middle(site)) > range && "OutOfRange";

/** @param {Session} session @param {number} recipe Its place in the index. */
export function craftQuote(session, recipe) {
  const { mirror, body } = session;
  const { inputs, output, count, station_tier, station_match } = mirror.definition(
    "recipes",
    recipe,
  );
  const cost = costLines(mirror, inputs, body.at);
  const station = missingStation(mirror, body.at, station_tier, station_match);
  const paid = cost.reduce(
    (bag, { item, need }) => without(bag, mirror.content.index.items.indexOf(item), need),
    mirror.bag,
  );
  const problems = [
    !mirror.rows.KnownRecipe.has(recipe) && "RecipeUnknown",
    station && "NeedsStation",
    unpaid(cost),
    overflow(mirror, paid, [stackOf(mirror, output, count)]),
  ];
  return quote(session, { type: "CraftCommit", recipe, station: 0 }, problems, { cost, station });
}

/** @param {Session} session @param {Stack} piece One that is worn or in the bag. */
export function honeQuote(session, { item, gear, wear }) {
  const { mirror, body } = session;
  const command = { type: "Hone", gear, station: 0 };
  const tier = mirror.definition("items", item)?.gear?.tier;
  if (!tier || !mirror.stories.has(gear))
    return { ...quote(session, command, ["Invalid"]), words: "Mystery gear cannot be honed." };
  const cost = costLines(mirror, mirror.content.gear.tiers[tier - 1].hone_cost, body.at);
  const station = missingStation(mirror, body.at, tier);
  const problems = [!wear && "AlreadySharp", station && "NeedsStation", unpaid(cost)];
  return quote(session, command, problems, { cost, station });
}

/** @param {Session} session @param {number} slot One in which something is worn. */
export function unequipQuote(session, slot) {
  const { mirror } = session;
  const problem = overflow(mirror, mirror.bag, [mirror.own("EquipmentRow")?.slots[slot]]);
  return quote(session, { type: "Equip", slot, gear: 0 }, [problem]);
}

/** @param {Session} session @param {string} name @param {Point} corner */
export function placeQuote(session, name, { x, y }) {
  const { mirror, body } = session;
  const { content, ground } = mirror;
  const structure = content.structures[name];
  const site = { ...structure, x, y };
  const others = mirror.all("PlayerRow").filter(({ player }) => player !== mirror.player);
  const players = [body.at, ...others.flatMap((row) => mirror.tracks.get(row.body)?.shown ?? [])];
  const cost = costLines(mirror, structure.cost, body.at, middle(site));
  const problems = [
    !isUnlocked(mirror, structure) && "NeedsLens",
    structure.kind === "lighthouse" && Boolean(towerOf(mirror)) && "HasLighthouse",
    beyond(session, site, content.player.build_range),
    siteProblem(content, ground, site, players),
    unpaid(cost),
  ];
  const command = {
    type: "PlaceStructure",
    structure: content.index.structures.indexOf(name),
    x,
    y,
  };
  return quote(session, command, problems, { cost });
}

/** `refund` has the exact items that it gives back. @param {Session} session @param {any} row A StructureRow. */
export function demolishQuote(session, row) {
  const { mirror } = session;
  const { player, items } = mirror.content;
  const refund = Object.entries(mirror.definition("structures", row.structure)?.cost ?? {})
    .map(([item, paid]) => ({
      item,
      title: items[item].title,
      count: Math.floor(paid * player.demolish_refund),
    }))
    .filter(({ count }) => count);
  const onTop = footprint(row).every(({ x, y }) => mirror.ground.structureAt(x, y) === row);
  const problems = [
    beyond(session, row, player.build_range),
    !onTop && "BuiltOn",
    mirror.rows.ChestRow.get(row.instance)?.stacks.length > 0 && "ChestNotEmpty",
    overflow(
      mirror,
      mirror.bag,
      refund.map(({ item, count }) => stackOf(mirror, item, count)),
    ),
  ];
  return { ...quote(session, { type: "Demolish", instance: row.instance }, problems), refund };
}

/**
 * Moving as much of a stack as fits. `filled` is what the bag or chest that takes it then holds.
 * @param {Session} session @param {number} chest @param {boolean} to_chest @param {Stack} stack
 * @param {Stack[]} [into] What that holds, if commands on their way will have changed it.
 */
export function transferQuote(session, chest, to_chest, stack, into) {
  const { mirror } = session;
  const { content } = mirror;
  /** @type {any} */
  const row = mirror.rows.StructureRow.get(chest);
  const [held, slots] = to_chest
    ? [
        mirror.rows.ChestRow.get(chest)?.stacks,
        mirror.definition("structures", row.structure)?.slots ?? 0,
      ]
    : [mirror.bag, content.player.bag_slots];
  const { stacks, fitted } = filled(content, slots ? (into ?? held) : [], stack, slots);
  const command = {
    ...stack,
    type: "InventoryTransfer",
    chest,
    to_chest,
    count: fitted || stack.count,
  };
  const problems = [
    beyond(session, row, content.player.use_range),
    !fitted && (to_chest ? "ChestFull" : "BagFull"),
  ];
  return { ...quote(session, command, problems), filled: stacks, whole: fitted === stack.count };
}

/** Stores every material that fits, and says so if some did not. @param {Session} session @param {number} chest */
export function storeAll(session, chest) {
  let [into, problem] = [/** @type {Stack[] | undefined} */ (undefined), ""];
  for (const stack of session.mirror.bag.filter(({ gear }) => !gear)) {
    const { reason, command, filled, whole } = transferQuote(session, chest, true, stack, into);
    if (!reason) session.submit(command);
    if (reason || !whole) problem = reason ?? "ChestFull";
    into = filled;
  }
  if (problem) session.refuse(problem);
}

/** @param {Session} session */
const awayFromLighthouse = ({ mirror, body }) => !atLighthouse(mirror, body.at) && "NotAtLighthouse";

/** For each material of the next lens: giving all of it that is at hand and wanted. @param {Session} session */
export function supplyQuotes(session) {
  const { mirror, body } = session;
  return owedLines(mirror, body.at).map((line) => {
    const item = mirror.content.index.items.indexOf(line.item);
    const count = Math.min(line.need, line.have);
    const command = { type: "SupplyLens", lens: lensesSet(mirror), item, count };
    return { ...quote(session, command, [awayFromLighthouse(session), !count && "NotWanted"]), line };
  });
}

/** @param {Session} session */
export function lensQuote(session) {
  const { mirror, body } = session;
  const [lens, cost] = [lensesSet(mirror), owedLines(mirror, body.at)];
  const problems = [
    awayFromLighthouse(session),
    lens >= mirror.content.lighthouse.lenses.length && "NotWanted",
    !spareShards(mirror).length && "NoShard",
    unpaid(cost),
  ];
  return quote(session, { type: "SetLens", lens }, problems, { cost });
}

/** @param {Session} session */
export function lightQuote(session) {
  const { mirror } = session;
  return quote(session, { type: "LightLighthouse" }, [
    awayFromLighthouse(session),
    lensesSet(mirror) < mirror.content.lighthouse.lenses.length && "NeedsLens",
    Boolean(calledTo(mirror)) && (lighthouseOf(mirror).beaten ? "AlreadyBeaten" : "AlreadyCalled"),
    !mirror.docked.some(({ layout }) => layout.lair) && "NoLandToCall",
  ]);
}
