/** What all enemy attacks share in their drawing. The rest is in `attacks/`. */

import { TAU, hump } from "./maths.js";
import { PALETTE } from "./palette.js";
import { box, oval } from "./pen.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").SceneEnemy} SceneEnemy */
/** @typedef {{length: number, radius: number}} Capsule From the origin, eastward. */

const WARNING = "#f5284a";
export const EDGE = "#ffd9c8";

/** @param {CanvasRenderingContext2D} ctx @param {Capsule} capsule */
function trace(ctx, { length, radius }) {
  ctx.beginPath();
  ctx.arc(0, 0, radius, TAU / 4, -TAU / 4);
  ctx.arc(length, 0, radius, -TAU / 4, TAU / 4);
  ctx.closePath();
}

/** The current path, as all that a blow will cover. @param {View} view */
export function fillDanger(view) {
  view.fill(WARNING, 0.4);
  view.stroke("#7a1420", 0.13, 0.85);
  view.stroke(EDGE, 0.055);
}

/** The current path, as the part of that which time has filled. @param {View} view */
export const fillDue = (view) => view.fill(WARNING, 0.55);

/** Danger, in the view's present frame. @param {View} view @param {Capsule} whole @param {Capsule} filled */
export function drawArea(view, whole, filled) {
  trace(view.ctx, whole);
  fillDanger(view);
  trace(view.ctx, filled);
  fillDue(view);
}

/**
 * Danger about the mark, where it leaves the view's frame.
 * @param {View} view @param {SceneEnemy} enemy @param {number} radius @param {number} filled 0 to 1.
 */
export function drawDisc(view, { markX, markY }, radius, filled) {
  view.frame(markX, markY);
  drawArea(view, { length: 0, radius }, { length: 0, radius: radius * filled });
}

/** @param {View} view @param {number} radius @param {number} count @param {number} inner A share of the radius. */
export function drawSpokes(view, radius, count, inner) {
  const { ctx } = view;
  ctx.beginPath();
  for (let i = 0; i < count; i++) {
    const [x, y] = [Math.cos((i * TAU) / count) * radius, Math.sin((i * TAU) / count) * radius];
    ctx.moveTo(x * inner, y * inner);
    ctx.lineTo(x, y);
  }
  view.stroke(EDGE, 0.08, 0.9);
}

/**
 * The sign over an enemy that is winding up.
 * @param {View} view @param {SceneEnemy} enemy @param {import("./scene.js").EnemyLook} kind
 * @param {number} elapsed Seconds in this phase.
 */
export function drawWarning(view, { x, y }, kind, elapsed) {
  const warning = view.sprite("warning", [10, 20, 3], (pen) => {
    pen
      .solid("M0-17l8 15H-8z", "#ffe34a", 0)
      .flat(box(-1, -12, 2, 5.5, 0.8) + oval(0, -4.3, 1.1), PALETTE.ink);
  });
  view.stamp(warning, x, y - signHeight(kind) - hump(elapsed / 0.2) * 0.2);
}

/** How far above an enemy's middle a sign clears its head. @param {import("./scene.js").EnemyLook} kind */
export const signHeight = ({ radius, look }) => radius * (look === "husk" ? 3.4 : 2.2) + 0.15;
