// A beam that crosses a slice clockwise. Arrows show which way, and what it has passed is safe.

import { lerp } from "../render/maths.js";
import { PALETTE, lit } from "../render/palette.js";
import { EDGE, fillDanger, fillDue } from "../render/telegraphs.js";
import { radians, traceWedge } from "./wedge.js";

/** Where the beam is, and where it will end. @param {import("./table.js").Blow} blow */
function beamOf({ attack, radius, striking, flight }) {
  const arc = radians(attack.arc_deg);
  const width = Math.min(radians(attack.beam_deg), arc);
  const from = lerp(-arc / 2, arc / 2 - width, striking ? flight : 0);
  return { from, to: from + width, end: arc / 2, inner: 0, radius };
}

/** @type {import("./table.js").AttackStyle} */
export const sweep = {
  ground(view, blow) {
    const { enemy, radius, striking } = blow;
    const beam = beamOf(blow);
    const ctx = view.frame(enemy.markX, enemy.markY, enemy.facing);
    traceWedge(ctx, { ...beam, to: beam.end });
    fillDanger(view);
    traceWedge(ctx, beam);
    fillDanger(view);
    traceWedge(ctx, { ...beam, radius: radius * (striking ? 1 : enemy.progress) });
    fillDue(view);
    for (let angle = beam.end - 0.25; angle > beam.to; angle -= 0.45) {
      view.frame(enemy.markX, enemy.markY, enemy.facing + angle).beginPath();
      ctx.moveTo(radius * 0.72 - 0.4, -0.35);
      ctx.lineTo(radius * 0.72, 0);
      ctx.lineTo(radius * 0.72 + 0.4, -0.35);
      view.stroke(EDGE, 0.08, 0.9);
    }
  },
  air(view, blow) {
    const { enemy, kind } = blow;
    const beam = beamOf(blow);
    const ctx = view.frame(enemy.markX, enemy.markY, enemy.facing);
    const inner = Math.min(kind.radius * 0.6, beam.radius);
    traceWedge(ctx, { ...beam, inner });
    view.fill(lit(kind.colour, 0.5), 0.85);
    traceWedge(ctx, {
      ...beam,
      inner,
      from: lerp(beam.from, beam.to, 0.35),
      to: lerp(beam.from, beam.to, 0.75),
    });
    view.fill(PALETTE.paper);
  },
};
