// Flies until it meets a wall or an enemy. One's own is predicted, and then adopts the host's.

import { hump } from "../render/maths.js";
import { PALETTE } from "../render/palette.js";
import { SHOT_HEIGHT } from "../render/sparks.js";
import { rayMeetsCircle } from "../rules/geometry.js";

/** @typedef {import("../render/view.js").View} View */
/** @typedef {import("../render/scene.js").SparkLook} SparkLook */
/** @typedef {import("../render/scene.js").SceneEffect} SceneEffect */

/** Points east. @param {import("../render/pen.js").Pen} pen @param {string} colour */
const hookHead = (pen, colour) =>
  pen.rod("M-10 0H4", PALETTE.steel, 2.4).solid("M12 0l-14-8 4 8-4 8z", colour, 1.4);

/**
 * One that reels trails a line, slack in flight and taut once it has caught.
 * @param {View} view @param {SparkLook} spark @param {SceneEffect} effect @param {import("../render/scene.js").Scene} scene
 */
function drawProjectile(view, { colour, reel_speed }, effect, scene) {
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

/** @type {import("./table.js").Archetype} */
export const projectile = {
  sound: [
    ["noise", 3000, 1200, 0.22, 0.35],
    ["triangle", 700, 220, 0.16, 0.22],
  ],
  icon: (pen, { colour }) =>
    pen
      .line("M-5 5q-9 0-6 5t6 2", PALETTE.paper, 1.4)
      .at(2, -2, () => hookHead(pen, colour), 1, -Math.PI / 4),
  assisted: true,
  predict({ spark, origin, direction, enemies, launch }) {
    const hits = enemies.map((at) =>
      rayMeetsCircle(origin, direction, at, at.radius + spark.radius),
    );
    launch(hits.sort((a, b) => a - b)[spark.pierce ?? 0] ?? Infinity);
  },
  effect: { layer: "air", draw: drawProjectile },
};
