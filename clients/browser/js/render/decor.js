/**
 * What makes one land's ground unlike another's. Decor lies flat and has no outline, so that it is
 * never taken for something to harvest or walk round.
 */

import { PALETTE, faded, lit, mix, shaded } from "./palette.js";
import { box, oval, star } from "./pen.js";

/** @typedef {import("./scene.js").LandLook["palette"]} Colours */
/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {(pen: Pen, colours: Colours) => Pen | void} Prop */
/**
 * @typedef {object} Decor
 * @property {[share: number, paint: Prop][]} props Each is on that share of the ground's cells.
 * @property {Prop} cap What lies on top of rock.
 * @property {[vx: number, vy: number]} air How the motes over the land drift, in units a second.
 * @property {boolean} [paved] Props keep to the grid.
 */

/** @type {Prop} */
const tuft = (pen, { ground }) =>
  pen
    .line("M-3 0l-2-4M0 0v-6M3 0l2-4", shaded(ground, 0.2), 1.4)
    .line("M1.5 0l1-5", lit(ground, 0.25), 1.1);

/** @type {Prop} */
const pebbles = (pen, { rock }) =>
  pen
    .flat(oval(0, 1, 4, 2.4) + oval(6, 4, 2.4, 1.6), shaded(rock, 0.15))
    .flat(oval(-0.4, 0, 3.4, 2) + oval(5.8, 3.4, 2, 1.2), lit(rock, 0.2));

/** @type {(colour?: string) => Prop} */
const flowers =
  (colour) =>
  (pen, { ground, accent }) => {
    for (const [x, y] of [
      [-5, 1],
      [3, -4],
      [5, 5],
    ]) {
      pen.line(`M${x} ${y}v4`, shaded(ground, 0.25), 1.1);
      pen.line(star(x, y, 5, 1.9, 0.6), colour ?? accent, 1.6).flat(oval(x, y, 0.9), "#f9a23c");
    }
  };

/** @type {Prop} */
const moss = (pen, { ground }) =>
  pen
    .flat(oval(-2, 0, 7, 3.5) + oval(4, 2, 5, 3), shaded(ground, 0.08))
    .flat(oval(-3, -1, 4, 1.8), lit(ground, 0.15));

/** @type {Prop} */
const toadstools = (pen, { accent, shore }) => {
  pen.glow(0, -2, 15, accent, 0.4).line("M-3 2v-5M4 4v-3", lit(shore, 0.5), 1.8);
  pen
    .flat("M-8-3a5 4.5 0 0 1 10 0zM1 1a3 3 0 0 1 6 0z", accent)
    .flat(oval(-4, -5.2, 1) + oval(-1, -4.5, 0.7), "#fff");
};

/** @type {Prop} */
export const starfish = (pen, { accent }) =>
  pen
    .line(star(0, 0, 5, 4, 1.2), mix(accent, "#f2765c", 0.6), 1.8)
    .flat(oval(0, 0, 0.9), PALETTE.paper);

/** @type {Prop} */
const ripples = (pen, { ground }) => {
  const ridge = "M-20 2q10-7 20-2t20-3M-12 9q8-5 15-1t13-2";
  pen
    .at(0, 1.4, () => pen.line(ridge, mix(ground, "#8a4a20", 0.22), 2.2))
    .line(ridge, lit(ground, 0.35), 1.3);
};

/** @type {(light: number, crack?: string) => Prop} */
const slab =
  (light, crack) =>
  (pen, { ground }) => {
    pen
      .flat(box(-15, -14, 30, 30, 3), shaded(ground, 0.2))
      .flat(box(-15, -15, 30, 29, 3), lit(ground, light));
    if (crack) pen.line(crack, shaded(ground, 0.25));
  };

/** @type {Record<string, Decor>} */
export const DECORS = {
  grass: {
    props: [
      [0.3, tuft],
      [0.045, flowers()],
      [0.03, flowers(PALETTE.paper)],
      [0.015, pebbles],
    ],
    cap: moss,
    air: [0.5, 0.1],
  },
  marsh: {
    props: [
      [
        0.09,
        (pen, { ground, accent }) => {
          const pool = oval(0, 0, 16, 7) + oval(8, 5, 11, 5);
          pen
            .line(pool, shaded(ground, 0.22), 3)
            .flat(pool, mix(ground, "#3f9aa0", 0.55))
            .line("M-10-2h7M8 6h6", "#ffffff40");
          pen.flat("M4 0l4-1a4 2.4 0 1 0 0 2z", lit(ground, 0.3)).flat(oval(3, -1, 1.5), accent);
        },
      ],
      [
        0.2,
        (pen, { ground }) =>
          pen
            .line("M-3 0q0-6-4-9M0 0v-11M3 0q0-5 4-8", shaded(ground, 0.28), 1.2)
            .line("M0-8v-3", "#6a4a34", 2.2),
      ],
      [
        0.14,
        (pen, { ground }) =>
          pen.flat(
            oval(0, 0, 2, 1.2) + oval(5, 2, 1.5, 1) + oval(-3, 4, 1.5, 1),
            lit(ground, 0.25),
          ),
      ],
    ],
    cap: moss,
    air: [0.1, -0.1],
  },
  ash: {
    props: [
      [
        0.08,
        (pen, { accent, ground }) => {
          const crack = "M-15 2l7-4 6 4 7-5 9 2M-2 2l2 7 5 2";
          pen
            .glow(0, 1, 20, accent, 0.3)
            .line(crack, shaded(ground, 0.5), 3.4)
            .line(crack, accent, 1.3);
        },
      ],
      [0.14, (pen, { ground }) => pen.line("M-9 0l6-2 4 3 7-3M1 1l-1 5", shaded(ground, 0.3), 1.1)],
      [0.1, (pen, { ground }) => pen.flat("M-9 2q8-9 18 0q-9 3-18 0z", lit(ground, 0.13))],
      [0.05, pebbles],
    ],
    cap: (pen, { accent }) => pen.line("M-6-1l4 2 3-3 5 2", accent, 1.2),
    air: [0.2, -0.9],
  },
  dunes: {
    props: [
      [0.3, ripples],
      [
        0.015,
        (pen) =>
          pen
            .line("M-9 0H8M-5-4q2 4 0 8M-1-4q2 4 0 8M3-3q2 3 0 6", PALETTE.paper, 1.4)
            .flat("M7-3l6 3-6 3z", PALETTE.paper),
      ],
      [
        0.05,
        (pen, { ground }) =>
          pen.line("M0 0l-6-5M0 0l-2-8M0 0l3-7M0 0l7-4", mix(ground, "#5c6a30", 0.6)),
      ],
    ],
    cap: (pen, { rock }) => pen.line("M-8-1h13M-4 3h12", lit(rock, 0.35), 1.3),
    air: [2.4, 0.2],
  },
  snow: {
    props: [
      [
        0.13,
        (pen, { ground }) =>
          pen
            .flat("M-14 3q14 5 28 0q-14-7-28 0z", mix(ground, "#6f93cf", 0.25))
            .flat("M-14 3q9-12 19-5q5 0 9 5q-14 1-28 0z", "#fafdff"),
      ],
      [
        0.04,
        (pen, { accent }) =>
          pen
            .flat("M-14 0l7-6 14 0 8 6-9 6-14-1z", faded(mix(accent, "#8fd0f0", 0.6), 0.5))
            .line("M-6 2l5-5M1 3l5-5", "#ffffffc0"),
      ],
      [0.1, (pen) => pen.flat(star(0, 0, 4, 3, 0.8), "#fff")],
    ],
    cap: (pen) => pen.flat("M-10 0q1-6 10-6t10 6q-2 4-5 1q-4 5-8 1q-5 2-7-2z", "#f8fcff"),
    air: [-0.4, 1.1],
  },
  fungus: {
    props: [
      [0.08, toadstools],
      [
        0.14,
        (pen, { ground }) =>
          pen.line("M-12 3q6-8 12-3t12-4M0 0q-1 6 5 8M-6-2l-2-6", lit(ground, 0.16)),
      ],
      [
        0.14,
        (pen, { accent }) =>
          pen.flat(oval(0, 0, 1.3) + oval(6, 3, 0.9) + oval(-3, 5, 0.8), faded(accent, 0.6)),
      ],
    ],
    cap: toadstools,
    air: [0.1, -0.35],
  },
  coral: {
    props: [
      [
        0.13,
        (pen, { accent, ground }) => {
          pen.flat(
            oval(0, 0, 15, 8) + oval(9, 6, 10, 6) + oval(-8, 6, 7, 4),
            mix(accent, ground, 0.55),
          );
          pen.line(
            oval(-4, -1, 3.5, 2.2) +
              oval(6, 2, 2.6, 1.7) +
              oval(12, 7, 2, 1.3) +
              oval(-8, 6, 1.6, 1),
            accent,
            1.6,
          );
        },
      ],
      [
        0.09,
        (pen, { ground }) =>
          pen.line("M0 2v-5l-4-4M0-2l4-3v-3M-2-5v-4M4-5l3-1", mix("#2fb0a8", ground, 0.25), 2),
      ],
      [
        0.12,
        (pen, { ground }) =>
          pen.line(
            oval(0, 0, 4, 2.6) + oval(8, 3, 2.4, 1.6) + oval(-3, 6, 2, 1.3),
            lit(ground, 0.35),
            1.3,
          ),
      ],
      [
        0.06,
        (pen, { ground }) =>
          pen
            .line(oval(0, 0, 12, 6), lit(ground, 0.4), 3.5)
            .flat(oval(0, 0, 12, 6), "#72d2d0")
            .line("M-6-1h6", "#ffffff90"),
      ],
      [0.03, starfish],
    ],
    cap: (pen, { accent }) =>
      pen.line(oval(-3, 0, 3, 2) + oval(4, 2, 2, 1.4) + oval(3, -3, 1.6, 1.1), accent, 1.6),
    air: [0, -0.6],
  },
  tiles: {
    props: [
      [0.36, slab(0.06)],
      [0.22, slab(0.13)],
      [0.14, slab(0.03, "M-15-4l9 2 4 7 7 1 3 8M-6-2l5-6")],
      [
        0.035,
        (pen, colours) => {
          slab(0.1)(pen, colours);
          pen.line(star(0, 0, 2, 10, 10) + oval(0, 0, 3), faded(colours.accent, 0.7), 1.4);
        },
      ],
      [0.08, pebbles],
    ],
    cap: (pen, { rock, accent }) =>
      pen
        .flat(oval(-6, -4, 8, 4) + oval(-9, 2, 4, 5), mix(rock, "#6fae6a", 0.6))
        .line("M2 6v-6h8v6h-5v-3h2", faded(accent, 0.7), 1.1),
    air: [0.15, -0.15],
    paved: true,
  },
};
