/** Things to harvest. Each shrinks as it is worked, and leaves a stump. Rare ones twinkle. */

import { hash } from "./maths.js";
import { PALETTE, lit, mix, shaded } from "./palette.js";
import { oval, star } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {(pen: Pen, colour: string) => Pen | void} Paint */

const BARK = "#8a5c3c";
const HEARTWOOD = "#e6c48c";
const STONE = "#7d8290";
const BOULDER = "M-15 1l1-12 8-9 12-1 8 9 2 12-8 5-15 0z";
const SIZES = 6;

/** @type {Paint} */
const rubble = (pen, colour) =>
  pen
    .solid("M-10 2l2-5 5 0 2 5z", colour, 1)
    .solid("M2 4l2-4 5 1 0 3z", colour, 1)
    .solid("M1-3l2-3 3 3z", colour, 1);

/** @type {Paint} */
export const shard = (pen, colour) =>
  pen
    .solid("M-4 2l-1.5-20 5.5-8 5.5 8-1.5 20z", colour)
    .flat("M-3.5 0l-1.5-18 5-7v25z", lit(colour, 0.45));

/** @type {Paint} */
export const coral = (pen, colour) => {
  const branches = "M0 2v-12q-8-2-8-11M0-10q2-6 0-17M0-4q11-1 11-13M-1-3q-12 0-13-9M1-18q5-1 6-7";
  pen
    .rod(branches, colour, 4)
    .flat(
      oval(-8, -21, 1.6) +
        oval(0, -27, 1.6) +
        oval(11, -17, 1.6) +
        oval(-14, -12, 1.6) +
        oval(7, -25, 1.6),
      lit(colour, 0.6),
    );
};

/** @type {Record<string, {whole: Paint, stump: Paint, sways?: boolean}>} */
export const LOOKS = {
  tree: {
    sways: true,
    whole(pen, colour) {
      pen.solid("M-8 3q4-4 4-12v-14h8v14q0 8 4 12q-8 3-16 0z", BARK).line("M-1-2v-9", shaded(BARK));
      pen.solid(
        "M-15-17q-12-3-8-14q-2-11 9-13q4-11 15-9q11-1 13 9q12 3 9 14q3 11-9 13q-6 5-14 2q-8 3-15-2z",
        colour,
        6,
      );
      pen.flat("M-17-35q0-7 7-6q3-10 12-8q7 0 8 6q-8-2-11 4q-6-2-8 5q-4-3-8-1z", lit(colour, 0.24));
      pen.line(
        "M-13-26q3 3 6 0M3-31q3 3 6 0M11-25q2 2 5 0M-3-23q2 2 5 0",
        shaded(colour, 0.3),
        1.2,
      );
    },
    stump: (pen) =>
      pen
        .solid("M-8 3q3-3 3-9h10q0 6 3 9q-8 3-16 0z", BARK)
        .flat(oval(0, -6, 5, 2.6), HEARTWOOD)
        .line(oval(0, -6, 2, 1), BARK, 0.7),
  },
  log: {
    whole(pen, colour) {
      pen
        .rod("M-5-10l-4-8M-7-14l4-3", colour, 2.6)
        .solid("M-15-8l25-5v15l-25 3q-5-6 0-13z", colour, 3);
      pen
        .solid(oval(11, -5.5, 5.5, 7.5), mix(colour, HEARTWOOD, 0.7), 0)
        .line(oval(11, -5.5, 2.4, 3.6) + "M-12-4l11-2M-7 1l9-2", shaded(colour));
    },
    stump: (pen, colour) => pen.rod("M-8 2l6-2M3 3l5 1M2-3l4-1", colour, 1.8),
  },
  boulder: {
    whole(pen, colour) {
      pen
        .solid(BOULDER, colour, 4)
        .flat("M-12-11l7-7 10-1 4 6-10 4z", lit(colour, 0.35))
        .line("M-1-8l2 6 5 2", shaded(colour, 0.45));
      pen.solid("M8 6l2-6 6-1 3 6z", colour);
    },
    stump: rubble,
  },
  reeds: {
    sways: true,
    whole(pen, colour) {
      pen.solid(
        "M-7 3q-2-10-10-17q10 3 13 10q-1-12 3-19q3 9 3 18q5-9 14-11q-8 8-9 19q-7 2-14 0z",
        colour,
      );
      pen
        .rod("M-3 0l-5-22M1 0l2-27M4 0l7-19", colour, 1.2)
        .rod("M-8-22l-1.2-6M3-27l.5-6M11-19l2-5", mix(colour, "#8a4f2c", 0.7), 3.2);
    },
    stump: (pen, colour) => pen.rod("M-5 2l-1-4M0 3v-6M5 2l1-4", colour, 1.6),
  },
  ore: {
    whole(pen, colour) {
      pen.solid(BOULDER, shaded(STONE, 0.25), 4).flat("M-12-11l7-7 10-1 4 6-10 4z", STONE);
      for (const [x, y, size] of [
        [-7, -7, 1],
        [5, -15, 1.1],
        [7, -3, 0.85],
        [-2, 0, 0.55],
      ]) {
        pen.at(
          x,
          y,
          () =>
            pen.solid("M-4 1l2-5 5 0 2 4-4 3z", colour, 1.2).line("M-1.5-2h2.5", lit(colour, 0.7)),
          size,
        );
      }
    },
    stump: (pen) => rubble(pen, STONE),
  },
  coral: {
    sways: true,
    whole: coral,
    stump: (pen, colour) => pen.rod("M0 3v-5M0 2l-5-3M0 2l5-2", mix(colour, STONE, 0.4), 3),
  },
  crystal: {
    whole(pen, colour) {
      pen
        .glow(0, -12, 27, colour, 0.55)
        .at(-5, 1, () => shard(pen, colour), 0.72, -0.5)
        .at(0, 0, () => shard(pen, colour), 1.25);
      pen.at(5, 3, () => shard(pen, colour), 0.62, 0.6);
    },
    stump: rubble,
  },
  shell: {
    whole(pen, colour) {
      pen
        .solid("M-6-3q-13-8-8-15q2-5 7-5q7-6 14 0q5 0 7 5q5 7-8 15z", colour)
        .line("M-3-5l-7-13M0-5v-17M3-5l7-13", shaded(colour, 0.22));
      pen
        .solid("M-15-4q15-6 30 0q-2 9-15 9t-15-9z", colour)
        .flat(oval(0, -3, 11, 2.8), mix(colour, "#c8587c", 0.5));
    },
    stump: (pen, colour) => pen.solid("M-9-1q9-3 18 0q-2 5-9 5t-9-5z", mix(colour, STONE, 0.4)),
  },
};

/**
 * @param {import("./view.js").View} view
 * @param {import("./scene.js").NodeLook} node
 * @param {import("./scene.js").Point & {id: number}} spot The middle of its cell.
 * @param {number} swings @param {number} shake Radians. @param {number} alpha
 */
export function drawNode(view, node, { x, y, id }, swings, shake, alpha) {
  const { whole, stump, sways } = LOOKS[node.look];
  const step = Math.ceil(Math.min(1, swings / node.swings) * SIZES);
  const rare = node.regrow_s === null;
  const mirror = hash(id, 1) < 0.5 ? -1 : 1;
  /** @type {import("./view.js").Extent} */
  const extent = node.look === "tree" ? [30, 60, 11] : [28, 42, 16];
  const sprite = view.sprite(
    `node ${node.look} ${node.colour} ${step} ${mirror} ${rare}`,
    extent,
    (pen) => {
      const paint = () => {
        whole(pen.shadow(17, 2), node.colour);
        if (rare && node.look === "shell") pen.solid(oval(0, -6, 4), PALETTE.foam, 1.2);
      };
      if (step) pen.at(0, 0, paint, mirror * (0.5 + (0.55 * step) / SIZES));
      else stump(pen.shadow(11, 2), node.colour);
    },
  );
  const turn = shake + (sways && step ? Math.sin(view.ambient * 1.4 + id) * 0.025 : 0);
  if (turn) view.pose(sprite, x, y + 0.2, 1, 1, turn, alpha);
  else view.stamp(sprite, x, y + 0.2, alpha);
  if (rare && step) {
    const twinkle = view.sprite("twinkle", [7, 7, 7], (pen) =>
      pen.flat(star(0, 0, 4, 6.5, 1.4), "#fffbe0"),
    );
    for (const side of [-1, 1])
      view.stamp(
        twinkle,
        x + side * 0.45,
        y - 0.5 + side * 0.25,
        alpha * (0.5 + side * Math.sin(view.ambient * 3 + id)),
      );
  }
}
