/**
 * Smooth outlines round sets of cells. An outline strays at most a third of a cell from the truth.
 */

import { hash } from "./maths.js";

/** @typedef {import("./scene.js").Point} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Area In cells; the far edges are outside it. */

/** East, south, west, north: each is a right turn from the last. */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * Walks clockwise round each group of cells, and gives the middle of every edge on the way, nudged.
 * The nudge depends only on the edge, so overlapping areas agree.
 * @param {Area} area @param {(x: number, y: number) => boolean} holds
 * @returns {Point[][]}
 */
export function trace({ left, top, right, bottom }, holds, wobble = 0.2) {
  /** @type {(x: number, y: number) => boolean} */
  const inside = (x, y) => x >= left && x < right && y >= top && y < bottom && holds(x, y);
  const walked = new Set();
  const loops = [];
  for (let startY = top; startY < bottom; startY++) {
    for (let startX = left; startX < right; startX++) {
      const key = (startY - top) * (right - left) + startX - left;
      if (walked.has(key) || !inside(startX, startY) || inside(startX, startY - 1)) continue;
      const loop = [];
      let [x, y, heading] = [startX, startY, 0];
      do {
        const [dx, dy] = STEPS[heading];
        if (heading === 0) walked.add((y - top) * (right - left) + x - left);
        const out = 0.5 + (hash(x, y, heading) - 0.5) * wobble;
        loop.push({ x: x + 0.5 + dy * out, y: y + 0.5 - dx * out });
        if (!inside(x + dx, y + dy)) heading = (heading + 1) % 4;
        else if (!inside(x + dx + dy, y + dy - dx)) [x, y] = [x + dx, y + dy];
        else [x, y, heading] = [x + dx + dy, y + dy - dx, (heading + 3) % 4];
      } while (x !== startX || y !== startY || heading !== 0);
      loops.push(loop);
    }
  }
  return loops;
}

/** @param {Point[][]} loops */
export function smooth(loops) {
  const path = new Path2D();
  for (const loop of loops) {
    const last = loop[loop.length - 1];
    path.moveTo((last.x + loop[0].x) / 2, (last.y + loop[0].y) / 2);
    loop.forEach(({ x, y }, i) => {
      const next = loop[(i + 1) % loop.length];
      path.quadraticCurveTo(x, y, (x + next.x) / 2, (y + next.y) / 2);
    });
    path.closePath();
  }
  return path;
}
