// A charge to the mark: a lane with chevrons.

import { EDGE, drawArea } from "../render/telegraphs.js";

/** @type {import("./table.js").AttackStyle} */
export const lunge = {
  ground(view, { enemy: { x, y, markX, markY, progress }, radius, striking }) {
    const length = Math.hypot(markX - x, markY - y);
    const ctx = view.frame(x, y, Math.atan2(markY - y, markX - x));
    drawArea(view, { length, radius }, { length: length * (striking ? 1 : progress), radius });
    ctx.beginPath();
    for (let at = radius + 0.3; at < length + radius * 0.5; at += radius + 0.3) {
      ctx.moveTo(at - radius * 0.45, -radius * 0.5);
      ctx.lineTo(at, 0);
      ctx.lineTo(at - radius * 0.45, radius * 0.5);
    }
    view.stroke(EDGE, 0.08, 0.9);
  },
};
