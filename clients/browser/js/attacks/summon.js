// A slam, with a stirring at each place on its rim where something is about to rise.

import { TAU } from "../render/maths.js";
import { PALETTE } from "../render/palette.js";
import { oval, star } from "../render/pen.js";
import { slam } from "./slam.js";

/** @type {import("./table.js").AttackStyle} */
export const summon = {
  ground(view, blow) {
    const { enemy, attack, radius, striking } = blow;
    slam.ground(view, blow);
    if (striking) return;
    const burrow = view.sprite("summoning", [22, 22, 22], (pen) =>
      pen
        .solid(star(0, 0, 8, 18, 12), "#6a2840", 0)
        .flat(oval(0, 0, 10), PALETTE.ink)
        .flat(oval(-4, -1, 2, 2.6) + oval(4, -1, 2, 2.6), "#ffe34a"),
    );
    for (let i = 0; i < attack.count; i++) {
      const [angle, size] = [(i * TAU) / attack.count, 0.4 + enemy.progress * 0.6];
      const [x, y] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
      view.pose(burrow, enemy.markX + x, enemy.markY + y, size, size * 0.8);
    }
  },
};
