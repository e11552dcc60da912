// A decoy. The host spawns it, so it is never predicted.

import { tune } from "../audio/notes.js";
import { TAU } from "../render/maths.js";
import { PALETTE, lit } from "../render/palette.js";
import { oval } from "../render/pen.js";

/** @typedef {import("../render/view.js").View} View */
/** @typedef {import("../render/scene.js").SparkLook} SparkLook */
/** @typedef {import("../render/scene.js").SceneEffect} SceneEffect */

/** @param {import("../render/pen.js").Pen} pen @param {string} colour */
function wisp(pen, colour) {
  pen
    .solid("M2-13q0 5 4 8q5 5 2 11q-3 5-8 5t-8-5q-2-6 2-10l2 3q0-8 6-12z", colour)
    .flat(oval(0, 4, 5.5, 5), lit(colour, 0.75));
  pen.flat(oval(-2.2, 3.5, 1, 1.6) + oval(2.2, 3.5, 1, 1.6), PALETTE.ink);
}

/** @param {View} view @param {SparkLook} spark @param {SceneEffect} effect */
function drawDecoy(view, { colour }, { x, y, id }) {
  const lift = 0.55 + Math.sin(view.ambient * 4 + id) * 0.1;
  const call = (view.ambient * 0.9) % 1;
  const ctx = view.frame(x, y);
  ctx.beginPath();
  ctx.ellipse(0, 0.1, call * 1.6, call * 1.1, 0, 0, TAU);
  view.stroke(colour, 0.07, 1 - call);
  view.glow(x, y - lift, 1.5, colour);
  const flicker = Math.sin(view.ambient * 9) * 0.06;
  view.pose(
    view.sprite(`wisp ${colour}`, [13, 16, 14], (pen) => wisp(pen, colour)),
    x,
    y - lift,
    1 - flicker,
    1 + flicker,
    flicker,
  );
}

/** @type {import("./table.js").Archetype} */
export const spawn = {
  sound: tune([8, 10, 12, 10], 0.06, 0.3, 0.1, "sine"),
  icon: (pen, { colour }) => wisp(pen, colour),
  fired: (flourishes, { colour }, { to }) => flourishes.ring(to, colour, 0.2, 1.2),
  effect: { layer: "upright", draw: drawDecoy },
};
