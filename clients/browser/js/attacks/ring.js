// A shock all round the mark, but for a gap, which is picked out as the way to safety.

import { TAU } from "../render/maths.js";
import { PALETTE } from "../render/palette.js";
import { drawWedge, radians, traceWedge } from "./wedge.js";

/** @type {import("./table.js").AttackStyle} */
export const ring = {
  ground(view, blow) {
    const { radius, attack, striking } = blow;
    const [half, inner] = [radians(attack.arc_deg) / 2, attack.inner_radius];
    drawWedge(view, blow, { from: half, to: TAU - half, inner, radius });
    if (striking) return;
    const { ctx } = view;
    traceWedge(ctx, { from: -half, to: half, inner, radius });
    view.fill(PALETTE.foam, 0.22);
    ctx.beginPath();
    for (const at of [0.55, 0.75]) {
      ctx.moveTo(radius * at - 0.3, -0.4);
      ctx.lineTo(radius * at, 0);
      ctx.lineTo(radius * at - 0.3, 0.4);
    }
    view.edged(PALETTE.good, 0.12);
  },
};
