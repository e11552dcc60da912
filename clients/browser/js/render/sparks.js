/** What all Sparks share in their drawing. The rest is in `archetypes/`. */

import { angleOf, fan } from "../rules/geometry.js";
import { TAU, clamp } from "./maths.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Point} Point */
/** @typedef {import("./scene.js").SparkLook} SparkLook */

/** How far above its place on the ground a shot is drawn. */
export const SHOT_HEIGHT = 0.2;

/** @param {CanvasRenderingContext2D} ctx @param {number} radius */
export function circle(ctx, radius, x = 0, y = 0) {
  ctx.moveTo(x + radius, y);
  ctx.arc(x, y, radius, 0, TAU);
}

/**
 * Power gathers round the caster, and a Spark with an `outline` shows where it will hit.
 * @param {View} view @param {SparkLook} spark @param {import("../archetypes/table.js").Archetype} archetype
 * @param {Point & {facing: number}} caster @param {number} progress
 */
export function drawWindup(view, spark, { outline }, { x, y, facing }, progress) {
  const [{ colour }, done] = [spark, clamp(progress)];
  const aim = { x: Math.cos(facing), y: Math.sin(facing) };
  for (const way of fan(aim, spark.forks ?? 1, spark.spread_deg ?? 0)) {
    const lane = view.frame(x, y, angleOf(way));
    lane.beginPath();
    outline?.(lane, spark, done);
    view.fill(colour, 0.12 + done * 0.2);
    view.stroke(colour, 0.04, 0.8);
  }
  const ctx = view.frame(x, y, facing);
  ctx.beginPath();
  for (let i = 0; i < 4; i++) {
    const [from, reach] = [(i * TAU) / 4 + done * 2, 1.2 - done * 0.65];
    ctx.moveTo(Math.cos(from) * reach, Math.sin(from) * reach);
    ctx.arc(0, 0, reach, from, from + 1.1);
  }
  view.edged(colour, 0.08, 0.4 + done);
}
