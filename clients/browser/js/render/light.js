/** The air: motes over the lands, lamplight, and the colour of the tide. */

import { DECORS } from "./decor.js";
import { hump } from "./maths.js";
import { PALETTE, faded, lit } from "./palette.js";
import { newSurface, oval } from "./pen.js";
import { scatter } from "./sea.js";

/** @typedef {import("./view.js").View} View */

const TINT_STEPS = 24;

/** @param {View} view @param {number} x @param {number} y @param {number} age */
function drawButterfly(view, x, y, age) {
  const wings = view.sprite("butterfly", [7, 6, 5], (pen) =>
    pen.solid("M0 0q-6-8-5-1q0 6 5 1q5 5 5-1q1-7-5 1z", PALETTE.paper, 0),
  );
  const flap = 0.35 + Math.abs(Math.sin(age * 45)) * 0.65;
  view.pose(wings, x + Math.sin(age * 5) * 0.6, y + Math.sin(age * 11) * 0.3, flap, 1, 0.3);
}

/** @param {View} view @param {import("./island.js").Island} island */
export function drawMotes(view, island) {
  const { decor, palette } = island.look;
  const colour = decor === "snow" ? "#ffffff" : lit(palette.accent, 0.3);
  const mote = view.sprite(`mote ${colour}`, [6, 6, 6], (pen) =>
    pen.glow(0, 0, 6, colour).flat(oval(0, 0, 1.3), colour),
  );
  scatter(view, 3.6, ...DECORS[decor].air, (x, y, luck) => {
    if (!view.sees(x, y, 1) || island.letter(Math.floor(x), Math.floor(y)) === "~") return;
    const age = view.ambient * 0.25 + luck * 9;
    if (decor === "grass" && luck < 0.1) drawButterfly(view, x, y, age);
    else view.stamp(mote, x + Math.sin(age * 5) * 0.3, y, hump(age % 1));
  });
}

/**
 * @param {View} view @param {import("./scene.js").Point} at @param {number} radius
 * @param {string} colour @param {number} dusk 0 to 1.
 */
export function drawLamp(view, { x, y }, radius, colour, dusk) {
  const flicker = Math.sin(view.ambient * 7 + x * 3) * Math.sin(view.ambient * 2.3 + y) * 0.04;
  view.ctx.globalCompositeOperation = "lighter";
  view.glow(x, y, radius, colour, 0.26 + dusk * 0.22 + flicker);
  view.ctx.globalCompositeOperation = "source-over";
  view.glow(x, y - 0.55, 0.75, lit(colour, 0.5), 0.8 + flicker * 4);
}

/** Dusk closes in from the edges. @param {CanvasRenderingContext2D} veil @param {number} share */
function paintDusk(veil, share) {
  const gradient = veil.createRadialGradient(0.5, 0.5, 0.12, 0.5, 0.5, 0.75);
  gradient.addColorStop(0, faded("#3c1c8c", share * 0.15));
  gradient.addColorStop(0.6, faded("#4a1c9c", share * 0.29));
  gradient.addColorStop(1, faded("#6a24b8", share * 0.52));
  veil.fillStyle = gradient;
  veil.fillRect(0, 0, 1, 1);
}

/**
 * Dawn comes in shafts from one corner: an even wash of amber would turn the sea to mud.
 * @param {CanvasRenderingContext2D} veil @param {number} share
 */
function paintDawn(veil, share) {
  const gradient = veil.createRadialGradient(-0.05, -0.15, 0, -0.05, -0.15, 1.35);
  gradient.addColorStop(0, faded("#ffd060", share * 0.8));
  gradient.addColorStop(0.3, faded(PALETTE.amber, share * 0.3));
  gradient.addColorStop(0.65, faded(PALETTE.amber, share * 0.09));
  gradient.addColorStop(1, faded(PALETTE.amber, share * 0.03));
  veil.fillStyle = gradient;
  veil.fillRect(0, 0, 1, 1);
  veil.globalAlpha = 0.22;
  for (const spread of [1, 0.7, 0.4]) {
    veil.beginPath();
    for (const [angle, half] of [
      [0.38, 0.05],
      [0.62, 0.08],
      [0.9, 0.05],
      [1.16, 0.07],
    ]) {
      veil.moveTo(-0.1, -0.2);
      veil.arc(-0.1, -0.2, 2, angle - half * spread, angle + half * spread);
    }
    veil.fill();
  }
}

/** One veil over the whole picture. It is repainted only as the tide turns. */
export class Tint {
  #veil = newSurface(1, 1);
  #key = "";

  /** @param {View} view @param {{amber: number, violet: number}} tide */
  draw({ ctx, canvas: { width, height } }, tide) {
    const [amber, violet] = [tide.amber, tide.violet].map(
      (share) => Math.round(share * TINT_STEPS) / TINT_STEPS,
    );
    if (!amber && !violet) return;
    const key = `${width} ${height} ${amber} ${violet}`;
    if (key !== this.#key) {
      this.#key = key;
      Object.assign(this.#veil.canvas, { width, height });
      this.#veil.setTransform(width, 0, 0, height, 0, 0);
      if (violet) paintDusk(this.#veil, violet);
      if (amber) paintDawn(this.#veil, amber);
    }
    ctx.resetTransform();
    ctx.drawImage(this.#veil.canvas, 0, 0);
  }
}
