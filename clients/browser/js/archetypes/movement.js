// Carries its caster, whose own client does the moving.

import { lit, shaded } from "../render/palette.js";
import { star } from "../render/pen.js";

/** @type {import("./table.js").Archetype} */
export const movement = {
  sound: [
    ["sine", 380, 1700, 0.16, 0.18],
    ["noise", 1200, 4500, 0.18, 0.3],
  ],
  icon: (pen, { colour }) =>
    pen
      .rod("M-11-6l5 6-5 6", shaded(colour, 0.2), 2)
      .rod("M-4-8l7 8-7 8", colour, 2.4)
      .solid(star(8, 0, 4, 7, 2.2), lit(colour, 0.6), 0),
  predict: ({ body, direction, stats }) => body.blink(direction, stats.speed, stats.range),
  fired: (flourishes, { colour }, { body }) => flourishes.wake(body, colour, 0.2),
};
