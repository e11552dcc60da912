// Hits all that is in an arc before the caster.

import { TAU, easeOut, lerp } from "../render/maths.js";
import { lit } from "../render/palette.js";

/** @type {import("./table.js").Archetype} */
export const cone = {
  sound: [
    ["sine", 140, 40, 0.4, 0.65],
    ["noise", 900, 160, 0.38, 0.8],
  ],
  icon: (pen, { colour }) =>
    pen
      .solid("M-12 0l7-4v8z", lit(colour, 0.4), 0)
      .rod("M-1-5q3 5 0 10M4-8q5 8 0 16M9-11q6 11 0 22", colour, 2.2),
  outline(ctx, { range, arc_deg }) {
    ctx.moveTo(0, 0);
    ctx.arc(0, 0, range, (-arc_deg * TAU) / 720, (arc_deg * TAU) / 720);
    ctx.closePath();
  },
  fired(flourishes, { colour, range, arc_deg }, { from, to }) {
    const [{ view }, half] = [flourishes, (arc_deg * TAU) / 720];
    flourishes.play(0.35, (age) => {
      const ctx = view.frame(from.x, from.y, Math.atan2(to.y - from.y, to.x - from.x));
      const reach = range * lerp(0.4, 1, easeOut(age * 1.5));
      ctx.beginPath();
      ctx.moveTo(0, 0);
      ctx.arc(0, 0, reach, -half, half);
      view.fill(colour, 0.55 * (1 - age));
      for (const share of [1, 0.75, 0.5]) {
        ctx.beginPath();
        ctx.arc(0, 0, reach * share, -half, half);
        view.stroke(lit(colour, share * 0.7), 0.26 * share * (1 - age), 1.5 - age);
      }
    });
  },
};
