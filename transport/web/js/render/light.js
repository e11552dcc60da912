/** The air: motes over the lands, lamplight, and the colour of the tide. */

import { DECORS } from "./decor.js";
import { hump } from "./maths.js";
import { PALETTE, faded, lit, mix } from "./palette.js";
import { newSurface, oval } from "./pen.js";
import { scatter } from "./sea.js";

/** @typedef {import("./view.js").View} View */

const TINT_STEPS = 24;

/** @param {View} view @param {import("./island.js").Island} island */
export function drawMotes(view, island) {
  const { decor, palette } = island.look;
  const colour = decor === "snow" ? "#ffffff" : lit(palette.accent, 0.3);
  const mote = view.sprite(`mote ${colour}`, [6, 6, 6], (pen) => pen.glow(0, 0, 6, colour).flat(oval(0, 0, 1.3), colour));
  scatter(view, 3.6, ...DECORS[decor].air, (x, y, luck) => {
    if (island.letter(Math.floor(x), Math.floor(y)) === "~") return;
    const age = view.ambient * 0.25 + luck * 9;
    view.stamp(mote, x + Math.sin(age * 5) * 0.3, y, hump(age % 1));
  });
}

/** @param {View} view @param {import("./scene.js").Point} at @param {number} radius @param {string} colour @param {number} dusk 0 to 1. */
export function drawLamp(view, { x, y }, radius, colour, dusk) {
  const flicker = Math.sin(view.ambient * 7 + x * 3) * Math.sin(view.ambient * 2.3 + y) * 0.04;
  view.ctx.globalCompositeOperation = "lighter";
  view.glow(x, y, radius, colour, 0.26 + dusk * 0.22 + flicker);
  view.ctx.globalCompositeOperation = "source-over";
  view.glow(x, y - 0.55, 0.75, lit(colour, 0.5), 0.8 + flicker * 4);
}

/** One veil over the whole picture, strongest at the edges. It is repainted only as the tide turns. */
export class Tint {
  #veil = newSurface(1, 1);
  #key = "";

  /** @param {View} view @param {{amber: number, violet: number}} tide */
  draw({ ctx, canvas: { width, height } }, tide) {
    const [amber, violet] = [tide.amber, tide.violet].map((share) => Math.round(share * TINT_STEPS) / TINT_STEPS);
    if (!amber && !violet) return;
    const key = `${width} ${height} ${amber} ${violet}`;
    if (key !== this.#key) {
      this.#key = key;
      const veil = this.#veil;
      Object.assign(veil.canvas, { width, height });
      veil.setTransform(width, 0, 0, height, 0, 0);
      // Amber is dawn from the top left and violet is dusk from the bottom right, so both can show.
      for (const [colour, share, centre] of /** @type {const} */ ([[mix(PALETTE.amber, "#ff8a2a", 0.5), amber, 0.62], [mix(PALETTE.violet, "#4a1c96", 0.6), violet * 1.35, 0.44]])) {
        const gradient = veil.createRadialGradient(centre, centre, 0.15, centre, centre, 0.85);
        gradient.addColorStop(0, faded(colour, share * 0.11));
        gradient.addColorStop(1, faded(colour, share * 0.44));
        veil.fillStyle = gradient;
        if (share) veil.fillRect(0, 0, 1, 1);
      }
    }
    ctx.resetTransform();
    ctx.drawImage(this.#veil.canvas, 0, 0);
  }
}
