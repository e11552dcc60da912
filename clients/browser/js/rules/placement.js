// Where a structure may stand: the port of driftlands/rules/placement.py, for the ghost.

import { footprint, overlaps } from "./collision.js";
import { distance } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

/**
 * The name of the first Reason against a site, or null. Reach and cost are checked apart.
 * @param {any} content
 * @param {import("../mirror/ground.js").Ground} ground
 * @param {Point & {width: number, height: number, kind?: string}} site
 * @param {Point[]} players
 */
export function siteProblem(content, ground, site, players) {
  const cells = footprint(site);
  const [[west, north], [east, south]] = content.home.placeable;
  const stoodOn = (/** @type {Point} */ at) =>
    cells.some((cell) => overlaps(at, content.player.radius, cell));
  if (!cells.every(({ x, y }) => west <= x && x <= east && north <= y && y <= south))
    return "NotPlaceable";
  if (!cells.every(({ x, y }) => ground.buildable(x, y))) return "BadTerrain";
  const hasRoom = (/** @type {Point} */ { x, y }) =>
    site.kind === "floor" ? !ground.structureAt(x, y) : ground.hasFooting(x, y);
  if (!cells.every(hasRoom)) return "Occupied";
  const [x, y] = content.home.respawn;
  if (stoodOn({ x, y }) || cells.some((cell) => nearADock(content, cell))) return "Reserved";
  return players.some(stoodOn) ? "PlayerInTheWay" : null;
}

/** @param {any} content @param {Point} cell */
function nearADock(content, cell) {
  return content.home.sockets
    .slice(0, content.tide.sockets)
    .some(
      (/** @type {any} */ { position: [x, y], no_build_radius }) =>
        distance(cell, { x, y }) <= no_build_radius,
    );
}
