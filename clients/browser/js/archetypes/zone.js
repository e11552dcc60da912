// A pool that pulses. The host spawns it, so it is never predicted.

import { TAU, hash } from "../render/maths.js";
import { lit, shaded } from "../render/palette.js";
import { oval } from "../render/pen.js";
import { circle } from "../render/sparks.js";

/** @typedef {import("../render/view.js").View} View */
/** @typedef {import("../render/scene.js").Point} Point */
/** @typedef {import("../render/scene.js").SparkLook} SparkLook */

const SPIRAL = "M0 0a2 2 0 0 1 4 0a4.5 4.5 0 0 1-9 0a7 7 0 0 1 14 0a10 10 0 0 1-20 0q0-8 7-11";
const SPRAY = "M-8 6l2-11 3 8 3-15 3 15 3-8 2 11q-8 4-16 0z";

/**
 * A whirlpool if it pulls, and otherwise a boiling pool.
 * @param {View} view @param {SparkLook} spark @param {Point} at
 */
function drawZone(view, { colour, radius, pull_speed }, { x, y }) {
  const ctx = view.frame(x, y);
  ctx.beginPath();
  circle(ctx, radius);
  view.fill(shaded(colour, 0.25), 0.42);
  view.stroke(lit(colour), 0.07, 0.9);
  ctx.beginPath();
  if (pull_speed) {
    circle(ctx, radius * 0.2);
    view.fill(shaded(colour, 0.7), 0.6);
    ctx.beginPath();
    for (let arm = 0; arm < 5; arm++) {
      for (let i = 0; i <= 14; i++) {
        const [angle, reach] = [
          (arm * TAU) / 5 + view.ambient * 3.5 - i * 0.2,
          radius * (0.12 + i * 0.058),
        ];
        ctx[i ? "lineTo" : "moveTo"](Math.cos(angle) * reach, Math.sin(angle) * reach);
      }
    }
    view.stroke(colour, 0.26, 0.5);
  } else {
    for (let i = 0; i < 16; i++) {
      const age = view.ambient * 1.2 + hash(i, 1);
      const [angle, reach] = [
        hash(i, Math.floor(age)) * TAU,
        Math.sqrt(hash(i, Math.floor(age), 1)) * radius * 0.85,
      ];
      circle(
        ctx,
        0.04 + (age % 1) * 0.2,
        Math.cos(angle) * reach,
        Math.sin(angle) * reach - (age % 1) * 0.15,
      );
    }
    view.fill(colour, 0.55);
  }
  view.stroke(lit(colour, 0.7), 0.06, 0.85);
}

/** @type {import("./table.js").Archetype} */
export const zone = {
  sound: [
    ["noise", 250, 1100, 0.55, 0.5],
    ["sine", 110, 230, 0.45, 0.25],
  ],
  icon: (pen, { colour, pull_speed }) =>
    pull_speed
      ? pen.rod(SPIRAL, colour, 2.2)
      : pen.rod(oval(0, 6, 12, 5), colour, 1.8).solid(SPRAY, lit(colour)),
  fired: (flourishes, { colour, radius }, { to }) => flourishes.ring(to, colour, 0.2, radius),
  effect: { layer: "ground", draw: drawZone },
};
