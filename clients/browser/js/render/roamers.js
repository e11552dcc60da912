/** The enemies that each ask for an answer of their own, painted as in `creatures.js`. */

import { eye } from "./eye.js";
import { TAU } from "./maths.js";
import { PALETTE, lit, mix, shaded } from "./palette.js";
import { box, oval, star } from "./pen.js";
import { PHASE } from "./scene.js";

/** @typedef {import("./pen.js").Pen} Pen */

const BONE = "#f4ead0";
const EARTH = "#8a6a4c";

/** @type {Record<string, (pen: Pen, colour: string, pose: {step: number, phase: number}) => void>} */
export const ROAMERS = {
  /** A hermit crab behind a great scallop shell. */
  bulwark(pen, colour, { step, phase }) {
    [-10, -4, 2].forEach((x, i) =>
      pen.rod(`M${x} -8l${step * (i % 2 ? -2 : 2) - 3} 3l1 4`, shaded(colour, 0.3), 2.2),
    );
    pen
      .solid("M-18-10q-3-9 5-13q8-3 13 2l1 14q-13 4-19-3z", "#f2a9a0", 3)
      .line("M-13-20q-3 6 0 12M-8-22q-3 7 0 14", "#c9707a", 1.1)
      .solid(oval(0, -14, 9, 9), colour, 3)
      .rod("M-2-21l-1-8M4-21l1-8", shaded(colour, 0.15), 1.6);
    eye(pen, -3, -31, 2.6, phase);
    eye(pen, 5, -31, 2.6, phase);
    const [x, y, turn] =
      phase >= PHASE.staggered
        ? [15, -3, 1.35]
        : phase === PHASE.telegraph
          ? [8, -17, -0.25]
          : [phase === PHASE.attack ? 18 : 12, -14 + step, 0.05];
    pen.at(
      x,
      y,
      () =>
        pen
          .solid("M-3-15q5-4 7 0q5 0 4 5q4 2 2 7q3 4-1 7q1 5-4 6q-2 5-8 3q-4-14 0-28z", BONE, 2.5)
          .line("M-3-1L4-13M-3-1L8-8M-3-1H10M-3-1L8 6M-3-1L4 11", "#b9a27c", 1)
          .solid(oval(-2, -1, 2.6, 3.4), PALETTE.brass, 1),
      1,
      turn,
    );
  },
  /** A jellyfish with a green cross in its bell. */
  mender(pen, colour, { step, phase }) {
    const r = phase === PHASE.telegraph ? 13.5 : 12;
    [-7, -2.5, 2.5, 7].forEach((x, i) => {
      const sway = (i % 2 ? -3 : 3) + step * 2;
      pen.rod(`M${x} -17q${sway} 4 0 8t${-step * 2} 7`, lit(colour, 0.35), 1.3);
    });
    pen
      .glow(0, -24, 18, "#b6ffd0", 0.5)
      .solid(`M${-r} -18q-1-19 ${r}-19t${r} 19q-4 4-${r * 0.67} 0q-4 4-${r * 0.67} 0q-4 4-${r * 0.66} 0z`, colour, 3)
      .line("M-8-29q1-4 5-5", lit(colour, 0.7), 1.6)
      .solid("M-1-39h4v3h3v4h-3v3h-4v-3h-3v-4h3z", "#f4fff0", 0);
    eye(pen, -1, -23, 2.4, phase);
    eye(pen, 6, -23, 2.4, phase);
  },
  /** A sand worm. Until it strikes, only its mound and its fin show. */
  burrower(pen, colour, { step, phase }) {
    if (phase >= PHASE.attack) {
      const [x, y] = phase === PHASE.attack ? [1, -31] : [9, -19];
      const spine = `M-2-3Q-7 ${y} ${x} ${y}`;
      pen.rod(spine, colour, 12).line(spine, lit(colour, 0.3), 4);
      pen.line("M-9-9l12 1M-9-14l12 2", shaded(colour, 0.35), 1.1);
      pen.at(
        x,
        y,
        () => {
          pen
            .solid(star(5, 0, 7, 9, 5.5), BONE, 0)
            .solid(oval(0, 0, 8.5, 8), colour, 2.5)
            .solid(oval(5.5, 1, 3, 4.6), "#6a2840", 0);
          eye(pen, -1.5, -3, 2.7, phase);
        },
        1,
        phase === PHASE.attack ? -1.1 : 0.45,
      );
    } else {
      const high = [13, 18, 23][phase];
      pen.solid(`M-6-6q0-${high - 8} ${-3 + step}-${high - 4}q11 3 15 ${high - 4}z`, colour, 1.5);
    }
    pen
      .solid(`M-16 0q2-7 8-6q3-4 8-2q6-3 8 2q7 0 8 6q-16 5-32 0z`, EARTH, 2)
      .flat(oval(-7, -3, 1.6, 1) + oval(4, -4, 2, 1.1) + oval(10, -1, 1.2, 0.8), lit(EARTH, 0.35));
    for (const side of [-1, 1])
      pen.solid(box(side * 18 - 1.5, -4 - step * side * 3, 3, 3, 1), mix(EARTH, colour, 0.2), 0);
  },
};

/**
 * A body faces only east or west, so the ground shows which way its shield truly points.
 * @param {import("./view.js").View} view @param {import("./scene.js").EnemyLook} kind
 * @param {import("./scene.js").SceneEnemy} enemy
 */
export function drawShield(view, { radius, shield_deg }, { x, y, facing, phase }) {
  if (!shield_deg || phase >= PHASE.staggered) return;
  const [ctx, half] = [view.frame(x, y, facing), (shield_deg * TAU) / 720];
  ctx.beginPath();
  ctx.arc(0, 0, radius + 0.45, -half, half);
  view.edged(PALETTE.steel, 0.13, 0.9);
}
