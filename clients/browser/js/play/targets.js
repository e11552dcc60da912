// What a button would act on, judged by what the player sees.

import { along, distance, inArc, least, middle, toward } from "../rules/geometry.js";
import { isUnderground } from "./perils.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {Point & {type: "enemy" | "node", id: number}} Referent
 */

const USABLE_KINDS = ["chest", "station", "door", "lighthouse"];
const FORMER_CHEST = { title: "Old chest", kind: "chest", slots: 0 };

/** Those that can be hit. @param {Mirror} mirror @returns {(Point & {id: number, radius: number})[]} */
export function livingEnemies(mirror) {
  return mirror.all("EnemyRow").flatMap(({ id, enemy, phase }) => {
    const at = mirror.tracks.get(id)?.shown;
    if (!at || phase === mirror.enums.Phase.DEAD) return [];
    if (isUnderground(mirror, { enemy, phase })) return [];
    return [{ id, ...at, radius: mirror.definition("enemies", enemy).radius }];
  });
}

/** The nodes on docked lands that have swings left, at their middles. @param {Mirror} mirror */
export function standingNodes(mirror) {
  return mirror.docked
    .flatMap(({ layout }) => layout.nodes)
    .filter(({ id }) => mirror.rows.NodeRow.get(id)?.swings !== 0)
    .map((node) => ({ ...node, ...middle(node) }));
}

/**
 * What a strike is aimed at. Enemies come before nodes.
 * @param {Mirror} mirror @param {Point} from @param {Point} reticle @returns {Referent | null}
 */
export function strikeReferent(mirror, from, reticle) {
  const { range, arc_deg } = mirror.content.player.strike;
  const { node_aim_radius } = mirror.content.client;
  const aim = toward(from, reticle);
  const tip = along(from, aim, Math.min(range, distance(from, reticle)));
  const fromTip = (/** @type {Point} */ target) => distance(tip, target);
  const enemy = least(
    livingEnemies(mirror).filter((e) => inArc(from, aim, range, arc_deg, e, e.radius)),
    fromTip,
  );
  if (enemy) return { ...enemy, type: "enemy" };
  const inReach = standingNodes(mirror).filter((node) => distance(from, node) <= range);
  const node = least(
    inReach.filter((each) => inArc(from, aim, range, arc_deg, each, node_aim_radius)),
    fromTip,
  );
  return node && { ...node, type: "node" };
}

/** Structures whose middles are within `use_range` of any of the spots. @param {Mirror} mirror @param {Point[]} spots */
export function structuresNear(mirror, ...spots) {
  const { use_range } = mirror.content.player;
  return mirror
    .all("StructureRow")
    .filter((row) => spots.some((spot) => distance(spot, middle(row)) <= use_range))
    .map((row) => ({ row, definition: actsAs(mirror, row) }));
}

/** What holds goods opens as a chest until it is empty, whatever the content now makes of it. @param {Mirror} mirror @param {any} row */
function actsAs(mirror, row) {
  const definition = mirror.definition("structures", row.structure);
  const holdsGoods = mirror.rows.ChestRow.get(row.instance)?.stacks.length;
  return holdsGoods && definition?.kind !== "chest" ? FORMER_CHEST : definition;
}

/** The chest, station, door or lighthouse in reach that is nearest the reticle. @param {Mirror} mirror @param {Point} from @param {Point} reticle */
export function usableStructure(mirror, from, reticle) {
  const usable = structuresNear(mirror, from).filter(({ definition }) =>
    USABLE_KINDS.includes(definition?.kind),
  );
  return least(usable, ({ row }) => distance(reticle, middle(row)));
}

/** The PlayerRow of the nearest downed friend in reach. @param {Mirror} mirror @param {Point} from */
export function revivablePlayer(mirror, from) {
  const downed = mirror
    .all("PlayerRow")
    .filter(({ player }) => mirror.rows.VitalsRow.get(player)?.life === mirror.enums.Life.DOWNED);
  const gap = (/** @type {any} */ { body }) => {
    const at = mirror.tracks.get(body)?.shown;
    return at ? distance(from, at) : Infinity;
  };
  return least(downed, gap, mirror.content.player.revive_range);
}
