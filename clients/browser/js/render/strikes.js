/** Each hit of a chain, and the opening that an enemy's miss leaves. */

import { TAU, easeOut } from "./maths.js";
import { PALETTE } from "./palette.js";
import { circle } from "./sparks.js";
import { signHeight } from "./telegraphs.js";

export const OPENING = "#ffb43a";

/**
 * Hits go forehand and backhand in turn, and the last of a chain is heavy.
 * @param {import("./scene.js").Content["player"]} player @param {number} place 0 for the first.
 */
export function hitAt({ strike, combo = [] }, place) {
  const { range = 1, arc = 1 } = combo[place - 1] ?? {};
  const heavy = place > 0 && place === combo.length;
  const backhand = place % 2 === 1 && !heavy;
  return {
    range: strike.range * range,
    arc_deg: Math.min(360, strike.arc_deg * arc),
    colour: heavy ? "#ff8f2a" : backhand ? "#9ff0ff" : PALETTE.foam,
    backhand,
    heavy,
  };
}

/**
 * @param {import("./reactions.js").Stage} stage
 * @param {import("./motion.js").Motion} body
 */
export function showSwing({ scene, flourishes }, body) {
  const { hit } = body;
  if (!hit) return;
  flourishes.slash(body, hit);
  if (!hit.heavy) return;
  const reach = hit.range * 0.7;
  const tip = {
    x: body.x + Math.cos(body.facing) * reach,
    y: body.y + Math.sin(body.facing) * reach,
  };
  flourishes.ring(tip, hit.colour, 0.15, scene.content.player.radius * 2.4, 0.3);
  flourishes.burst(tip, hit.colour, 8, 1);
}

/**
 * Draws a broken ring that closes on an enemy which has missed, and gives the sign over it.
 * @param {import("./view.js").View} view @param {import("./scene.js").SceneEnemy} enemy
 * @param {import("./scene.js").EnemyLook} kind
 * @param {number} elapsed Seconds since it missed. @param {number} punish
 */
export function drawOpening(view, { x, y }, kind, elapsed, punish) {
  const reach = kind.radius + 0.4 + (1 - easeOut(elapsed * 5)) * 0.8;
  const ctx = view.frame(x, y, view.ambient * 2);
  ctx.beginPath();
  circle(ctx, reach);
  view.fill(OPENING, 0.28);
  ctx.beginPath();
  for (let i = 0; i < 4; i++) {
    const from = (i * TAU) / 4;
    ctx.moveTo(Math.cos(from) * reach, Math.sin(from) * reach);
    ctx.arc(0, 0, reach, from, from + TAU / 6);
  }
  view.edged(OPENING, 0.1);
  const sign = view.lettering(`×${punish}`, OPENING, 14);
  return { y: Infinity, draw: () => view.stamp(sign, x, y - signHeight(kind)) };
}
