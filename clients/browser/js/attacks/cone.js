// A breath or a cleave: a slice with ripples.

import { EDGE } from "../render/telegraphs.js";
import { drawWedge, radians } from "./wedge.js";

/** @type {import("./table.js").AttackStyle} */
export const cone = {
  ground(view, blow) {
    const { radius, attack, striking } = blow;
    const half = radians(attack.arc_deg) / 2;
    drawWedge(view, blow, { from: -half, to: half, inner: 0, radius });
    for (let at = radius - 0.8; !striking && at > 1; at -= 1.4) {
      view.ctx.beginPath();
      view.ctx.arc(0, 0, at, -half * 0.55, half * 0.55);
      view.stroke(EDGE, 0.08, 0.9);
    }
  },
};
