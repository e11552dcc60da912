/** What a Spark leaves in the world, and its windup. */

import { hookHead, wisp } from "./icons.js";
import { TAU, clamp, hash, hump } from "./maths.js";
import { PALETTE, lit, shaded } from "./palette.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Point} Point */
/** @typedef {import("./scene.js").SparkLook} SparkLook */
/** @typedef {import("./scene.js").SceneEffect} SceneEffect */

/** How far above its place on the ground a shot is drawn. */
export const SHOT_HEIGHT = 0.2;

/** @param {CanvasRenderingContext2D} ctx @param {number} radius */
export function circle(ctx, radius, x = 0, y = 0) {
  ctx.moveTo(x + radius, y);
  ctx.arc(x, y, radius, 0, TAU);
}

/**
 * A whirlpool if it pulls, and otherwise a boiling pool.
 * @param {View} view @param {SparkLook} spark @param {Point} at
 */
export function drawZone(view, { colour, radius, pull_speed }, { x, y }) {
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

/** @param {View} view @param {SparkLook} spark @param {SceneEffect} effect */
export function drawDecoy(view, { colour }, { x, y, id }) {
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

/**
 * A projectile. One that reels trails a line, slack in flight and taut once it has caught.
 * @param {View} view @param {SparkLook} spark @param {SceneEffect} effect @param {import("./scene.js").Scene} scene
 */
export function drawProjectile(view, { colour, reel_speed }, effect, scene) {
  const caster = scene.players.find(({ id }) => id === effect.caster);
  const victim = effect.reeling ? scene.enemies.find(({ id }) => id === effect.reeling) : undefined;
  const { x, y } = victim ?? effect;
  if (caster && reel_speed) {
    const length = Math.hypot(x - caster.x, y - caster.y);
    const ctx = view.frame(
      caster.x,
      caster.y - SHOT_HEIGHT,
      Math.atan2(y - caster.y, x - caster.x),
    );
    ctx.beginPath();
    for (let i = 0; i <= 20; i++) {
      ctx.lineTo(
        0.3 + ((length - 0.5) * i) / 20,
        Math.sin(i * 0.8 - view.now * 30) * hump(i / 20) * (victim ? 0.02 : 0.13),
      );
    }
    view.edged(PALETTE.paper, 0.05);
  }
  view.glow(x, y - SHOT_HEIGHT, 0.75, colour);
  view.pose(
    view.sprite(`hook ${colour}`, [15, 11, 11], (pen) => hookHead(pen, colour)),
    x,
    y - SHOT_HEIGHT,
    1,
    1,
    effect.facing,
  );
}

/**
 * Power gathers round the caster, and a Spark that hits at once shows where.
 * @param {View} view @param {SparkLook} spark @param {Point & {facing: number}} caster @param {number} progress
 */
export function drawWindup(
  view,
  { archetype, colour, range, arc_deg, radius },
  { x, y, facing },
  progress,
) {
  const done = clamp(progress);
  const ctx = view.frame(x, y, facing);
  ctx.beginPath();
  if (archetype === "cone") {
    ctx.moveTo(0, 0);
    ctx.arc(0, 0, range, (-arc_deg * TAU) / 720, (arc_deg * TAU) / 720);
    ctx.closePath();
  } else if (archetype === "hitscan")
    ctx.rect(0.4, -radius * (1 - done * 0.7), range - 0.4, radius * (2 - done * 1.4));
  view.fill(colour, 0.12 + done * 0.2);
  view.stroke(colour, 0.04, 0.8);
  ctx.beginPath();
  for (let i = 0; i < 4; i++) {
    const [from, reach] = [(i * TAU) / 4 + done * 2, 1.2 - done * 0.65];
    ctx.moveTo(Math.cos(from) * reach, Math.sin(from) * reach);
    ctx.arc(0, 0, reach, from, from + 1.1);
  }
  view.edged(colour, 0.08, 0.4 + done);
}
