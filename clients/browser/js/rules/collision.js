// A body is a square that slides along unwalkable cells: the port of driftlands/rules/movement.py.

import { distance, least, middle } from "./geometry.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {{walkable: (x: number, y: number) => boolean}} Floor
 */

const MAX_STEP = 0.5; // under one cell, so that no speed carries a body through a wall
const SKIN = 1e-3; // wider than the wire's f32 rounding, so that a resting body stays clear

/** @param {Floor} ground @param {number} x @param {number} y @param {number} radius */
export function fits(ground, x, y, radius) {
  const [west, east, north, south] = [x - radius, x + radius, y - radius, y + radius].map(
    Math.floor,
  );
  return (
    ground.walkable(west, north) &&
    ground.walkable(east, south) &&
    ground.walkable(west, south) &&
    ground.walkable(east, north)
  );
}

/**
 * Move by (dx, dy), one axis at a time, stopping against whatever is in the way.
 * @param {Floor} ground @param {Point} from @param {number} dx @param {number} dy @param {number} radius
 */
export function slide(ground, { x, y }, dx, dy, radius) {
  const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / MAX_STEP);
  for (let step = 0; step < steps; step++) {
    const [toX, toY] = [x + dx / steps, y + dy / steps];
    if (dx) x = fits(ground, toX, y, radius) ? toX : againstWall(x, dx / steps, radius);
    if (dy) y = fits(ground, x, toY, radius) ? toY : againstWall(y, dy / steps, radius);
  }
  return { x, y };
}

/**
 * Someone who walks straight at a gap and clips its corner is turned into it, or a doorway would
 * take a pixel's aim. Returns the step to take.
 * @param {Floor} ground @param {Point} at @param {Point} step @param {Point} move @param {number} radius
 * @param {{slip_units: number, slip_slope: number}} tuning
 */
export function roundCorner(ground, at, step, move, radius, { slip_units, slip_slope }) {
  const [ahead, aside] = /** @type {["x" | "y", "x" | "y"]} */ (
    Math.abs(move.x) > Math.abs(move.y) ? ["x", "y"] : ["y", "x"]
  );
  const to = { x: at.x + step.x, y: at.y + step.y };
  const isStraight = Math.abs(move[aside]) < Math.abs(move[ahead]) * slip_slope;
  if (!isStraight || fits(ground, to.x, to.y, radius)) return step;
  const lane = { ...to, [aside]: Math.floor(at[aside]) + 0.5 };
  const [offset, reach] = [lane[aside] - at[aside], Math.abs(step[ahead])];
  if (Math.abs(offset) > slip_units || !fits(ground, lane.x, lane.y, radius)) return step;
  return { ...step, [aside]: Math.max(-reach, Math.min(reach, offset)) };
}

/** @param {number} position @param {number} step @param {number} radius */
function againstWall(position, step, radius) {
  if (step > 0) return Math.max(position, Math.floor(position + step + radius) - radius - SKIN);
  return Math.min(position, Math.floor(position + step - radius) + 1 + radius + SKIN);
}

/** @param {Point} body @param {number} radius @param {Point} cell */
export function overlaps(body, radius, cell) {
  return (
    Math.abs(body.x - cell.x - 0.5) < radius + 0.5 && Math.abs(body.y - cell.y - 0.5) < radius + 0.5
  );
}

/** @param {Point & {width: number, height: number}} area @returns {Point[]} */
export function footprint({ x, y, width, height }) {
  return Array.from({ length: width * height }, (_, i) => ({
    x: x + (i % width),
    y: y + Math.floor(i / width),
  }));
}

/**
 * The middle of the nearest cell that can be stood on, among those at most `cells` away on each axis.
 * @param {Floor} ground @param {Point} at @param {number} cells
 */
export function nearestFreeSpot(ground, at, cells) {
  const side = 2 * cells + 1;
  const [x, y] = [Math.floor(at.x) - cells, Math.floor(at.y) - cells];
  const free = footprint({ x, y, width: side, height: side }).filter((c) =>
    ground.walkable(c.x, c.y),
  );
  return least(free.map(middle), (spot) => distance(at, spot));
}
