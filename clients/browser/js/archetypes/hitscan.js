// A beam through everything in line.

import { lit } from "../render/palette.js";
import { star } from "../render/pen.js";
import { SHOT_HEIGHT } from "../render/sparks.js";

/** @type {import("./table.js").Archetype} */
export const hitscan = {
  sound: [
    ["sawtooth", 1500, 320, 0.28, 0.08],
    ["sine", 1760, 880, 0.34, 0.16],
    ["sine", 110, 80, 0.25, 0.25],
  ],
  icon: (pen, { colour }) =>
    pen
      .rod("M-7 7L11-11", colour, 4.5)
      .line("M-7 7L11-11", "#fff", 1.5)
      .solid(star(-6, 6, 6, 7.5, 3.2), lit(colour, 0.5), 0),
  assisted: true,
  predict() {}, // its flash is all that there is to show
  outline: (ctx, { range, radius }, done) =>
    ctx.rect(0.4, -radius * (1 - done * 0.7), range - 0.4, radius * (2 - done * 1.4)),
  fired(flourishes, { colour, radius }, { from, to }) {
    const { view } = flourishes;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    flourishes.play(0.32, (age) => {
      const ctx = view.frame(from.x, from.y - SHOT_HEIGHT, Math.atan2(dy, dx));
      ctx.beginPath();
      ctx.moveTo(0.7, 0);
      ctx.lineTo(Math.hypot(dx, dy), 0);
      const width = radius * 2 * (1 - age * age);
      view.stroke(colour, width * 1.6, 0.25);
      view.stroke(colour, width * 0.9, 0.85);
      view.stroke("#fff", width * 0.4);
    });
  },
};
