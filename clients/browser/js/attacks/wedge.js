// What cones, rings and sweeps share: each hits a slice of the circle about its mark.

import { TAU } from "../render/maths.js";
import { PALETTE } from "../render/palette.js";
import { fillDanger, fillDue } from "../render/telegraphs.js";

/**
 * @typedef {import("../render/view.js").View} View
 * @typedef {{from: number, to: number, inner: number, radius: number}} Wedge Clockwise, in radians.
 */

/** @param {number} degrees */
export const radians = (degrees) => (degrees * TAU) / 360;

/** @param {CanvasRenderingContext2D} ctx @param {Wedge} wedge */
export function traceWedge(ctx, { from, to, inner, radius }) {
  ctx.beginPath();
  ctx.arc(0, 0, radius, from, to);
  ctx.arc(0, 0, inner, to, from, true);
  ctx.closePath();
}

/**
 * It fills outward as time runs out, and then flashes.
 * @param {View} view @param {import("./table.js").Blow} blow @param {Wedge} wedge Turned as the enemy faces.
 */
export function drawWedge(view, { enemy, striking, flight }, wedge) {
  const ctx = view.frame(enemy.markX, enemy.markY, enemy.facing);
  traceWedge(ctx, wedge);
  if (striking) {
    view.fill(PALETTE.paper, 0.6 * (1 - flight));
    return view.edged(PALETTE.paper, 0.14, 1 - flight);
  }
  fillDanger(view);
  traceWedge(ctx, {
    ...wedge,
    radius: wedge.inner + (wedge.radius - wedge.inner) * enemy.progress,
  });
  fillDue(view);
}
