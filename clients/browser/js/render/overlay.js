/** What is drawn for the player and is not in the world: names, the reticle and the build ghost. */

import { badge } from "./icons.js";
import { TAU } from "./maths.js";
import { PALETTE, playerStyle } from "./palette.js";
import { oval } from "./pen.js";
import { FEET } from "./sailors.js";
import { circle } from "./sparks.js";
import { drawStructure } from "./structures.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").ScenePlayer} ScenePlayer */

/**
 * A shadow and, for oneself, a ring that points along the aim.
 * @param {View} view @param {ScenePlayer} player
 */
export function drawFooting(view, { x, y, own, slot, facing, life, bleed = 1, revive }) {
  view.shadow(x, y + FEET, life === "downed" ? 0.7 : 0.4);
  const ctx = view.frame(x, y);
  ctx.beginPath();
  if (life === "downed") {
    circle(ctx, 1);
    view.fill(PALETTE.ink, 0.22);
    ctx.beginPath();
    ctx.arc(0, 0, 1, -TAU / 4, TAU * ((revive || bleed) - 0.25));
    view.edged(revive ? PALETTE.good : PALETTE.danger, revive ? 0.18 : 0.09);
  } else if (own) {
    ctx.ellipse(0, FEET, 0.55, 0.34, 0, 0, TAU);
    ctx.moveTo(Math.cos(facing - 0.2) * 0.72, FEET + Math.sin(facing - 0.2) * 0.5);
    ctx.lineTo(Math.cos(facing) * 0.88, FEET + Math.sin(facing) * 0.64);
    ctx.lineTo(Math.cos(facing + 0.2) * 0.72, FEET + Math.sin(facing + 0.2) * 0.5);
    view.edged(playerStyle(slot).colour, 0.045, 0.85);
  }
}

const LABEL_LETTERS = 16;

/** @param {View} view @param {ScenePlayer} player */
export function drawLabel(view, { x, y, own, slot, name, health, life }) {
  const style = playerStyle(slot);
  let top = y - 1.3;
  if (life === "downed") {
    const help = view.sprite("help", [11, 11, 11], (pen) =>
      pen.solid(oval(0, 0, 8), PALETTE.paper, 0).line("M-4 0h8M0-4v8", PALETTE.danger, 3),
    );
    view.stamp(help, x, y - 0.9 - Math.abs(Math.sin(view.ambient * 4)) * 0.12);
    top -= 0.15;
  } else if (health < 1) {
    const ctx = view.frame(x - 0.42, top);
    for (const share of [1, health]) {
      ctx.beginPath();
      ctx.moveTo(0, 0);
      ctx.lineTo(0.84 * share, 0);
      if (share === 1) view.stroke(PALETTE.ink, 0.17);
      else view.stroke(health > 0.35 ? PALETTE.good : PALETTE.danger, 0.09);
    }
    top -= 0.18;
  }
  if (own || !name) return;
  const label = view.sprite(`name ${slot} ${name}`, [62, 12, 6], (pen) => {
    const letters = [...name];
    const fitted =
      letters.length > LABEL_LETTERS ? `${letters.slice(0, LABEL_LETTERS).join("")}…` : name;
    const width = pen.text(fitted, PALETTE.paper, 9.5, 100);
    pen.at(-width / 2 - 6, -3.3, () => badge(pen, style), 0.3);
  });
  view.stamp(label, x, top);
}

/**
 * Corners round what a strike would hit.
 * @param {View} view @param {number} x @param {number} y @param {number} w
 * @param {number} h Half sizes. @param {string} colour
 */
export function drawBrackets(view, x, y, w, h, colour) {
  const ctx = view.frame(x, y);
  const pulse = Math.sin(view.ambient * 6) * 0.03;
  ctx.beginPath();
  for (const [sideX, sideY] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]) {
    const [cornerX, cornerY] = [sideX * (w + pulse), sideY * (h + pulse)];
    ctx.moveTo(cornerX - sideX * 0.22, cornerY);
    ctx.lineTo(cornerX, cornerY);
    ctx.lineTo(cornerX, cornerY - sideY * 0.22);
  }
  view.edged(colour, 0.06);
}

/** @param {View} view @param {import("./scene.js").Point} aim @param {boolean} hostile */
export function drawReticle(view, { x, y }, hostile) {
  const sprite = view.sprite(`reticle ${hostile}`, [13, 13, 13], (pen) => {
    const ticks = hostile ? "M-7-7l3 3M7-7l-3 3M7 7l-3-3M-7 7l3-3" : "M0-9v4M9 0h-4M0 9v-4M-9 0h4";
    pen.rod(`${ticks}M0 0h.1`, hostile ? "#ffb4a0" : PALETTE.paper, 1.6);
  });
  view.stamp(sprite, x, y);
}

/** The cells within reach that take a building. @param {View} view @param {Scene} scene */
export function drawGrid(view, { content: { home, player }, focus }) {
  const ctx = view.frame();
  const reach = player.build_range;
  ctx.beginPath();
  for (let y = Math.floor(focus.y - reach); y < focus.y + reach; y++) {
    for (let x = Math.floor(focus.x - reach); x < focus.x + reach; x++) {
      const soil = home.terrain[y - home.origin[1]]?.[x - home.origin[0]] === ".";
      const kept = home.sockets.some(
        ({ position, no_build_radius }) =>
          Math.hypot(x - position[0], y - position[1]) <= no_build_radius,
      );
      if (soil && !kept && Math.hypot(x + 0.5 - focus.x, y + 0.5 - focus.y) <= reach)
        ctx.rect(x + 0.04, y + 0.04, 0.92, 0.92);
    }
  }
  view.fill(PALETTE.paper, 0.16);
}

/**
 * A tick or a cross says whether it would work.
 * @param {View} view @param {Scene} scene @param {NonNullable<Scene["ghost"]>} ghost
 * @param {ReturnType<typeof import("./structures.js").joinery>} settingOf
 */
export function drawGhost(view, scene, ghost, settingOf) {
  const look = ghost.kind ? scene.content.structures[ghost.kind] : null;
  const doomed = scene.structures.findLast(
    ({ x, y, width, height }) =>
      ghost.x >= x && ghost.x < x + width && ghost.y >= y && ghost.y < y + height,
  );
  const { x, y, width, height } = { width: 1, height: 1, ...ghost, ...(look ?? doomed) };
  const colour = !ghost.ok ? PALETTE.danger : look ? PALETTE.good : PALETTE.amber;
  const ctx = view.frame(x, y);
  ctx.beginPath();
  ctx.roundRect(0, 0, width, height, 0.1);
  view.fill(colour, 0.35);
  view.edged(colour, 0.06);
  if (look)
    drawStructure(
      view,
      look,
      ghost,
      settingOf({ id: 0, kind: ghost.kind, x, y, width, height, open: false }),
      ghost.ok ? 0.8 : 0.45,
    );
  const verdict = view.sprite(`verdict ${colour}`, [9, 9, 9], (pen) => {
    pen
      .solid(oval(0, 0, 6), colour, 0)
      .line(ghost.ok ? "M-3 0l2 2.5 4-5" : "M-2.5-2.5l5 5m0-5l-5 5", PALETTE.ink, 1.7);
  });
  view.stamp(verdict, x + width, y + height);
}
