// A shell that flies to the mark: a crosshair.

import { clamp, hump, lerp } from "../render/maths.js";
import { lit } from "../render/palette.js";
import { oval } from "../render/pen.js";
import { drawDisc, drawSpokes } from "../render/telegraphs.js";

/** @type {import("./table.js").AttackStyle} */
export const lob = {
  ground(view, { enemy, radius, striking, flight }) {
    // It lands after its flight, so its telegraph fills only part of the way.
    drawDisc(view, enemy, radius, striking ? lerp(0.6, 1, flight) : enemy.progress * 0.6);
    drawSpokes(view, radius, 4, 0.35);
  },
  air(view, { enemy, kind, radius, flight }) {
    const shell = view.sprite(`lob ${kind.colour}`, [10, 10, 10], (pen) =>
      pen.solid(oval(0, 0, 7), lit(kind.colour, 0.2)).flat(oval(-2, -3, 2.4, 1.6), "#fff"),
    );
    for (const lag of [0.12, 0.06, 0]) {
      const at = clamp(flight - lag);
      const [x, y] = [lerp(enemy.x, enemy.markX, at), lerp(enemy.y, enemy.markY, at)];
      const size = (0.5 + radius * 0.45) * (1 - lag * 5.5);
      if (!lag) view.shadow(x, y, 0.25);
      view.pose(shell, x, y - hump(at) * 2.2 - (1 - at) * kind.radius, size, size);
    }
  },
};
