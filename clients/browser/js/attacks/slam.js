// A blow at the mark as the telegraph ends: a ring of teeth, and then a flash.

import { PALETTE } from "../render/palette.js";
import { circle } from "../render/sparks.js";
import { drawDisc, drawSpokes } from "../render/telegraphs.js";

/** @type {import("./table.js").AttackStyle} */
export const slam = {
  ground(view, { enemy, radius, striking, flight }) {
    if (striking) {
      const ctx = view.frame(enemy.markX, enemy.markY);
      ctx.beginPath();
      circle(ctx, radius);
      view.fill(PALETTE.paper, 0.7 * (1 - flight));
      view.edged(PALETTE.paper, 0.14, 1 - flight);
    } else {
      drawDisc(view, enemy, radius, enemy.progress);
      drawSpokes(view, radius, 12, 0.8);
    }
  },
};
