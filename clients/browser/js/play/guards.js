// Which nodes can be walked to, and harvested, without an enemy noticing.

import { along, distance, least, middle, toward } from "../rules/geometry.js";
import { omenOf } from "./perils.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../mirror/mirror.js").Layout} Layout
 * @typedef {import("../rules/geometry.js").Point} Point
 */

/**
 * The circles that living enemies watch. One that strolls about its post is taken to be all round
 * it, so that the answer holds still.
 * @param {Mirror} mirror @param {Layout} layout
 */
function watches(mirror, layout) {
  const stroll = mirror.content.combat.wander_radius;
  const posts = layout.spawns.map(middle);
  return mirror.all("EnemyRow").flatMap(({ id, enemy, phase }) => {
    const at = mirror.tracks.get(id)?.shown;
    const { attacks, sight, hazard, forms } = mirror.definition("enemies", enemy);
    if (!at || !attacks.length || hazard || phase === mirror.enums.Phase.DEAD) return [];
    const post = least(posts, (each) => distance(at, each), stroll + 1);
    const factor = forms?.length ? 1 : (omenOf(mirror, layout)?.sight ?? 1);
    return [{ ...(post ?? at), radius: sight * factor + stroll }];
  });
}

/**
 * A test for the nodes of a land, by the straight way to each from the player or the landing.
 * @param {Mirror} mirror @param {Layout} layout @param {Point | null} player Null if they are elsewhere.
 * @returns {(node: Point) => boolean}
 */
export function unguardedOn(mirror, layout, player) {
  const { home, combat } = mirror.content;
  const [x, y] = home.sockets[layout.socket].landing;
  const [landing, watched] = [middle({ x, y }), watches(mirror, layout)];
  const isSafe = (/** @type {Point} */ spot) =>
    distance(spot, landing) <= combat.landing_safe_radius ||
    watched.every((watch) => distance(spot, watch) > watch.radius);
  // Someone who has strayed among enemies is still shown a quiet place.
  const from = player && isSafe(player) ? player : landing;
  return (node) => {
    for (let gone = distance(from, node); gone > 0; gone--)
      if (!isSafe(along(from, toward(from, node), gone))) return false;
    return true;
  };
}
