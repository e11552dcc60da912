// Aim assist, as the host will apply it, so that a predicted shot does not start off the wrong way.

import {
  clearDistance,
  degreesBetween,
  distance,
  inArc,
  least,
  toward,
} from "../rules/geometry.js";
import { livingEnemies } from "./targets.js";

/** @typedef {import("../rules/geometry.js").Point} Point */

/**
 * Toward the enemy that is nearest the aim, among those in the cone, in range and in sight.
 * @param {import("../mirror/mirror.js").Mirror} mirror @param {Point} origin @param {Point} aim
 * @param {import("../net/codec.js").Message} stats
 */
export function assistedAim(mirror, origin, aim, { range, assist_deg }) {
  if (!assist_deg) return aim;
  const inSight = (/** @type {Point} */ at, gap = distance(origin, at)) =>
    clearDistance(mirror.ground, origin, toward(origin, at), gap) >= gap;
  const directions = livingEnemies(mirror)
    .filter((at) => inArc(origin, aim, range, 2 * assist_deg, at, at.radius) && inSight(at))
    .map((at) => toward(origin, at));
  return least(directions, (direction) => degreesBetween(aim, direction)) ?? aim;
}
