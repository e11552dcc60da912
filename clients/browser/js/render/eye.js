/** The eye that all creatures share. */

import { PALETTE } from "./palette.js";
import { oval } from "./pen.js";
import { PHASE } from "./scene.js";

/**
 * An eye tells the phase: calm, cross, blazing, tired or out.
 * @param {import("./pen.js").Pen} pen @param {number} x @param {number} y @param {number} r @param {number} phase
 */
export function eye(pen, x, y, r, phase) {
  const fierce = phase === PHASE.telegraph || phase === PHASE.attack;
  pen.at(
    x,
    y,
    () => {
      pen.line(oval(0, 0, 3), PALETTE.ink, 1.6).flat(oval(0, 0, 3), fierce ? "#ffe34a" : "#fffdf0");
      if (phase >= PHASE.staggered) pen.line("M-1.6-1.6l3.2 3.2m0-3.2l-3.2 3.2", PALETTE.ink, 1.2);
      else if (phase === PHASE.recover) pen.line("M-2.5 0q2.5 2 5 0", PALETTE.ink, 1.3);
      else pen.flat(oval(0.8, 0.2, fierce ? 0.9 : 1.5, 1.9), PALETTE.ink);
      if (fierce || phase === PHASE.chase) pen.line("M-3.5-4.2L3.5-1.8", PALETTE.ink, 1.8);
    },
    r / 3,
  );
}
