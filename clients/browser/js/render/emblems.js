/** A mutation's picture: its emblem, on a dark medallion. Each fits a circle of radius 10. */

import { PALETTE, lit, mix } from "./palette.js";
import { oval, star } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {{emblem: string, colour: string}} MutationLook */

/** An arrow that points north. @param {Pen} pen @param {string} colour @param {number} length */
const arrow = (pen, colour, length) =>
  pen.line(`M0 0V${3 - length}`, colour, 1.7).flat(`M0 ${-length}l3 4.6h-6z`, lit(colour, 0.4));

/** @type {Record<string, (pen: Pen, colour: string) => unknown>} */
export const EMBLEMS = {
  fork: (pen, colour) =>
    [-0.55, 0, 0.55].map((turn) => pen.at(0, 8, () => arrow(pen, colour, turn ? 16 : 18), 1, turn)),
  scatter: (pen, colour) =>
    [-1.1, -0.55, 0, 0.55, 1.1].map((turn) =>
      pen.at(0, 6, () => pen.line("M0-3v-3.5", colour, 1.5).flat(oval(0, -10, 1.9), colour), 1, turn),
    ),
  pierce: (pen, colour) =>
    pen
      .line(oval(-4, 0, 1.8, 6) + oval(1.5, 0, 1.8, 6), PALETTE.danger, 1.4)
      .at(-10, 0, () => arrow(pen, colour, 21), 1, Math.PI / 2),
  chain: (pen, colour) =>
    pen
      .line("M-7 5l2-6 3 2 2-7 2 7 3-2 2 6", colour, 1.6)
      .flat(oval(-7, 5, 2.4) + oval(0, -7, 2.4) + oval(7, 5, 2.4), lit(colour, 0.6)),
  echo: (pen, colour) =>
    pen
      .flat(oval(-6, 0, 2.6), lit(colour, 0.5))
      .line("M-2-5q4 5 0 10", colour, 2.2)
      .line("M3-8q7 8 0 16", mix(colour, PALETTE.ink, 0.3), 1.8),
  pool: (pen, colour) =>
    pen
      .flat(oval(0, 5, 8.5, 3.4), colour)
      .flat("M0-10q4 5 4 7a4 4 0 0 1-8 0q0-2 4-7z", lit(colour, 0.5)),
  whirl: (pen, colour) =>
    pen.line("M0 0a1.6 1.6 0 0 1 3.2 0a3.6 3.6 0 0 1-7.2 0a5.6 5.6 0 0 1 11.2 0a8 8 0 0 1-15 3", colour, 1.8),
  mirage: (pen, colour) =>
    pen
      .flat("M-6 8v-10a6 7 0 0 1 12 0v10l-3-2.5-3 2.5-3-2.5z", colour)
      .flat(oval(-2.3, -2, 1.1, 1.8) + oval(2.3, -2, 1.1, 1.8), PALETTE.ink),
  burst: (pen, colour) => pen.flat(star(0, 0, 8, 10.5, 5), colour).flat(star(0, 0, 8, 5, 2.6), "#fff3c0"),
  heart: (pen, colour) =>
    pen
      .flat("M0 9C-14-1-5-12 0-4C5-12 14-1 0 9z", colour)
      .line("M-5.5-2q0-2.5 2-2.5", lit(colour, 0.7), 1.3),
  fangs: (pen, colour) =>
    [-5, 0, 5].map((x) => pen.at(x, 0, () => pen.flat("M0-9q4 9 0 18q1-9-1.5-14z", colour), x ? 0.8 : 1.05, 0.4)),
  inward: (pen, colour) =>
    [0, 1, 2].map((third) =>
      pen.at(0, 0, () => pen.at(0, 10.5, () => arrow(pen, colour, 8.5)), 1, third * 2.094),
    ),
  halo: (pen, colour) =>
    pen
      .line(oval(0, 4, 9, 3.8), colour, 1.8)
      .flat(`${oval(0, -6, 2.8)}M-3.5 5q0-8 3.5-8t3.5 8z`, lit(colour, 0.7)),
  shield: (pen, colour) =>
    pen
      .flat("M0-9q4 3 8 2.5q0 12-8 16q-8-4-8-16q4 .5 8-2.5z", colour)
      .flat("M0-9q4 3 8 2.5q0 12-8 16z", mix(colour, PALETTE.ink, 0.25)),
  swell: (pen, colour) =>
    pen
      .flat(oval(0, 0, 2.4), lit(colour, 0.6))
      .line(oval(0, 0, 5.4), colour, 1.7)
      .line(oval(0, 0, 9), colour, 1.1),
  haste: (pen, colour) => pen.flat("M3-10l-9 11.5h5l-2 8.5l9-11.5h-5z", colour),
};

/** It fills a square of 32. @param {Pen} pen @param {MutationLook} mutation */
export function mutationIcon(pen, { emblem, colour }) {
  pen
    .solid(oval(0, 0, 14), mix(colour, PALETTE.ink, 0.86), 0)
    .line(oval(0, 0, 13.4), mix(colour, PALETTE.ink, 0.3), 1.2);
  EMBLEMS[emblem](pen, colour);
}
