/**
 * Where an enemy's attack will land. The outline is the true edge of the hit, and the inside fills
 * as time runs out: chevrons for a lunge, teeth for a slam, a crosshair for a lob.
 */

import { TAU, clamp, hump, lerp } from "./maths.js";
import { PALETTE, lit } from "./palette.js";
import { box, oval } from "./pen.js";
import { PHASE } from "./scene.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").SceneEnemy} SceneEnemy */
/** @typedef {import("./scene.js").AttackLook} AttackLook */

const WARNING = "#f5284a";
const EDGE = "#ffd9c8";

/** @param {CanvasRenderingContext2D} ctx @param {number} length @param {number} radius */
function capsule(ctx, length, radius) {
  ctx.beginPath();
  ctx.arc(0, 0, radius, TAU / 4, -TAU / 4);
  ctx.arc(length, 0, radius, -TAU / 4, TAU / 4);
  ctx.closePath();
}

/**
 * @param {View} view @param {SceneEnemy} enemy @param {AttackLook} attack
 * @param {number} elapsed Seconds in this phase.
 */
export function drawTelegraph(view, enemy, { style, radius, attack_s }, elapsed) {
  const { x, y, markX, markY } = enemy;
  const striking = enemy.phase === PHASE.attack;
  const flight = clamp(elapsed / attack_s);
  const lunge = style === "lunge";
  const length = lunge ? Math.hypot(markX - x, markY - y) : 0;
  const ctx = lunge ? view.frame(x, y, Math.atan2(markY - y, markX - x)) : view.frame(markX, markY);
  capsule(ctx, length, radius);
  if (striking && style === "slam") {
    view.fill(PALETTE.paper, 0.7 * (1 - flight));
    return view.edged(PALETTE.paper, 0.14, 1 - flight);
  }
  view.fill(WARNING, 0.4);
  view.stroke("#7a1420", 0.13, 0.85);
  view.stroke(EDGE, 0.055);
  // A lob lands after its flight, so its telegraph fills only part of the way.
  const filled =
    style === "lob"
      ? striking
        ? lerp(0.6, 1, flight)
        : enemy.progress * 0.6
      : striking
        ? 1
        : enemy.progress;
  capsule(ctx, length * filled, lunge ? radius : radius * filled);
  view.fill(WARNING, 0.55);
  ctx.beginPath();
  for (let at = radius + 0.3; lunge && at < length + radius * 0.5; at += radius + 0.3) {
    ctx.moveTo(at - radius * 0.45, -radius * 0.5);
    ctx.lineTo(at, 0);
    ctx.lineTo(at - radius * 0.45, radius * 0.5);
  }
  const [spokes, inner] = style === "slam" ? [12, 0.8] : [4, 0.35];
  for (let i = 0; !lunge && i < spokes; i++) {
    const [cos, sin] = [
      Math.cos((i * TAU) / spokes) * radius,
      Math.sin((i * TAU) / spokes) * radius,
    ];
    ctx.moveTo(cos * inner, sin * inner);
    ctx.lineTo(cos, sin);
  }
  view.stroke(EDGE, 0.08, 0.9);
}

/**
 * What an attack shows above the bodies: the warning, and a lob's shell in flight.
 * @param {View} view @param {SceneEnemy} enemy @param {import("./scene.js").EnemyLook} kind
 * @param {AttackLook} attack @param {number} elapsed
 */
export function drawThreat(view, enemy, { colour, radius, look }, attack, elapsed) {
  if (enemy.phase === PHASE.telegraph) {
    const warning = view.sprite("warning", [10, 20, 3], (pen) => {
      pen
        .solid("M0-17l8 15H-8z", "#ffe34a", 0)
        .flat(box(-1, -12, 2, 5.5, 0.8) + oval(0, -4.3, 1.1), PALETTE.ink);
    });
    view.stamp(
      warning,
      enemy.x,
      enemy.y - radius * (look === "husk" ? 3.4 : 2.2) - 0.15 - hump(elapsed / 0.2) * 0.2,
    );
  } else if (attack.style === "lob") {
    const flight = clamp(elapsed / attack.attack_s);
    const shell = view.sprite(`lob ${colour}`, [10, 10, 10], (pen) =>
      pen.solid(oval(0, 0, 7), lit(colour, 0.2)).flat(oval(-2, -3, 2.4, 1.6), "#fff"),
    );
    for (const lag of [0.12, 0.06, 0]) {
      const at = clamp(flight - lag);
      const [x, y] = [lerp(enemy.x, enemy.markX, at), lerp(enemy.y, enemy.markY, at)];
      const size = (0.5 + attack.radius * 0.45) * (1 - lag * 5.5);
      if (!lag) view.shadow(x, y, 0.25);
      view.pose(shell, x, y - hump(at) * 2.2 - (1 - at) * radius, size, size);
    }
  }
}
