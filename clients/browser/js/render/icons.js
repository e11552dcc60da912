/** Pictures of items and Sparks, about 28 art pixels across and centred on the origin. */

import { coral, shard } from "./nodes.js";
import { archetypeOf } from "../archetypes/table.js";
import { PALETTE, lit, shaded } from "./palette.js";
import { box, oval, star } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {(pen: Pen, colour: string) => Pen | void} Paint */

const HAFT = "#a8744a";

/** What can be held points east from a grip at the origin. @type {Record<string, Paint>} */
export const HELD = {
  blade: (pen, c) =>
    pen
      .rod("M-3 0h7", HAFT, 2.6)
      .solid("M5-2.5h13q6 0 10-3q-1 9-11 9H5z", c, 1.4)
      .rod("M5-5v10", PALETTE.brass, 1.8),
  spear: (pen, c) =>
    pen
      .rod("M-5 0h24", HAFT, 2)
      .solid("M29 0l-13-5 3 5-3 5z", c, 1.4)
      .line("M12-1.5v3M14-1.5v3", PALETTE.paper),
  glaive: (pen, c) =>
    pen
      .rod("M-5 0h20", "#5c4a6e", 2.2)
      .solid("M12 3q0-8 6-7q7 1 12-3q0 11-11 11z", c, 1.4)
      .line("M9-1.5v3M11-1.5v3", "#e79a86", 1.4),
  hammer: (pen, c) =>
    pen
      .rod("M-3 0h20", HAFT, 2.6)
      .solid(box(14, -8, 11, 16, 2), c)
      .line("M15-4h9M15 4h9", shaded(c, 0.35)),
  pick: (pen, c) =>
    pen.rod("M-3 0h26", HAFT, 2.4).solid("M16-13q9 5 9 13t-9 13q4-7 3.5-13t-3.5-13z", c, 1.4),
  axe: (pen, c) =>
    pen
      .rod("M-3 0h27", HAFT, 2.4)
      .solid("M16-3h6v5l4 8q-7 4-14 0l4-8z", c, 1.4)
      .line("M14 9.5q5 2 10 0", lit(c, 0.6), 1.2),
};

const TORSO = "M-5-11q5 5 10 0l6 2q-2 6-1 9v11q-10 3-20 0V0q1-3-1-9z";

/** @type {Record<string, Paint>} */
export const ITEMS = {
  log: (pen, c) =>
    pen
      .solid("M-12 0l16-10 8 12-16 10z", c)
      .solid(oval(-7, 6, 6, 6.5), lit(c, 0.5), 0)
      .line(oval(-7, 6, 2.5) + "M0-3l6-4M3 3l5-3", shaded(c)),
  plank: (pen, c) =>
    pen
      .solid("M-13 6l21-9 5 6-21 9z", shaded(c, 0.12))
      .solid("M-13-2l21-10 5 7-21 10z", c)
      .line("M-7-1l9-4.5M3-3l5-2.5", shaded(c)),
  stone: (pen, c) =>
    pen.solid("M-12 4l3-10 9-5 9 4 3 11-7 6-11 0z", c, 3).flat("M-8-5l8-4 6 3-7 4z", lit(c, 0.4)),
  brick: (pen, c) =>
    pen
      .solid(box(-13, 1, 12, 9), c)
      .solid(box(1, 1, 12, 9), c)
      .solid(box(-7, -10, 14, 9), lit(c, 0.15)),
  fibre: (pen, c) =>
    pen
      .rod("M-7 11Q2 0-9-9M-2 12Q1 0-3-12M3 12Q-1 0 4-12M8 10Q-2 0 10-8", c, 2)
      .rod("M-4 2h8", HAFT, 2.4),
  rope: (pen, c) =>
    pen
      .rod(oval(0, -2, 10, 8), c, 3)
      .rod(oval(0, -2, 5, 3.5), c, 2.6)
      .rod("M4 5q0 7 8 6", c, 3)
      .line("M-11-3l3 1M-5-10l1 3M5-10l-1 3M-4 7l1-3", shaded(c, 0.4)),
  cloth: (pen, c) =>
    pen
      .solid("M-11-4h22v14q-6-3-11 0t-11 0z", shaded(c, 0.1))
      .solid(box(-12, -10, 24, 9, 4), c)
      .line("M-8 4h16", lit(c, 0.6), 1.5)
      .line(oval(8, -5.5, 1.6), shaded(c, 0.4)),
  ore: (pen, c) =>
    pen
      .solid("M-12 3l4-11 11-3 9 8-2 11-13 3z", "#686c7c", 3)
      .solid("M-7-2l4-4 3 4-3 3z", c, 1)
      .solid("M3-3l5 0 0 5-4 1z", c, 1)
      .solid("M-2 5l4 0-1 3z", c, 0),
  ingot: (pen, c) =>
    pen.solid("M-13 4l3-7 15-6 6 3 2 7-18 9z", c, 3).flat("M-10-3l15-6 6 3-16 7z", lit(c, 0.45)),
  coral: (pen, c) => pen.at(1, 10, () => coral(pen, c), 0.78),
  shell: (pen, c) =>
    pen
      .solid("M-5 11l1-4q-12-7-8-12q2-4 6-4q6-5 12 0q4 0 6 4q4 5-8 12l1 4z", c)
      .line("M-2 6l-5-12M0 6V-8M2 6l5-12", shaded(c)),
  pearl: (pen, c) =>
    pen
      .solid(oval(0, 0, 9), c, 3)
      .flat(oval(-3, -4, 3, 2.2), "#fff")
      .flat(star(9, -9, 4, 4.5, 1.1), "#fff"),
  crystal: (pen, c) =>
    pen.at(-3, 11, () => shard(pen, c), 0.55, -0.5).at(0, 10, () => shard(pen, c), 0.9, 0.2),
  amber: (pen, c) =>
    pen
      .solid("M1-12q11 11 9 17q-2 7-10 7t-10-7q-1-7 11-17z", c, 3)
      .line("M-6 2q0-4 4-8", lit(c, 0.7), 1.8)
      .line("M1 2v5M-1 3l4 3M3 3l-4 3", shaded(c, 0.55)),
  glass: (pen, c) =>
    pen.solid("M-8-11h19l-3 22h-19z", c, 1.5).line("M-6 2l9-9M-4 7l10-10", "#ffffffd0", 1.6),
  sinew: (pen, c) =>
    pen
      .solid("M-12 7q1-11 9-13t13-5l2 4q-3 4-5 9t-17 9z", c)
      .line("M-8 6q3-8 16-13M-4 7q6-2 11-10", lit(c, 0.55), 1.2)
      .solid(oval(-11, 9, 3) + oval(11, -9, 3), PALETTE.paper, 1),
  carapace: (pen, c) =>
    pen
      .solid("M-12 7q-1-17 12-17t12 17l-5-1-3 4-4-3-4 3-3-4z", c, 3)
      .line("M-11 0q11-6 22 0M-8-6q8-3 16 0M0-9V6", shaded(c, 0.45), 1.2)
      .line("M-8 2l4-1", lit(c, 0.6), 1.5),
  vial: (pen, c) =>
    pen
      .solid("M-3-9h6v5q7 3 7 9q0 7-10 7t-10-7q0-6 7-9z", "#cfe6e6", 1)
      .flat("M-8 2q4-2 8 0t8 0q3 9-8 9t-8-9z", c)
      .flat(oval(-3, 6, 1.5) + oval(3, 4.5, 1), lit(c, 0.75))
      .solid(box(-4, -13, 8, 5), HAFT, 1),
  fang: (pen, c) =>
    pen
      .solid("M-9-8q7-5 14-2q6 13-8 23q3-11-6-21z", c, 2.5)
      .solid("M-10-8q7-6 16-3l1 4q-8-3-14 3z", "#b9745a", 1)
      .flat(star(9, 5, 4, 4, 1), "#fff"),
  scale: (pen, c) =>
    pen
      .solid("M-11-9q11-5 22 0q2 14-11 22q-13-8-11-22z", c, 3)
      .line("M-7-5q1 8 7 12q6-4 7-12M0-8V2", lit(c, 0.5), 1.4)
      .flat(star(9, -9, 4, 4.5, 1.1), "#fff"),
  ambergris: (pen, c) =>
    pen
      .solid("M-11 4q-3-8 5-9q2-7 9-4q8 0 7 8q5 8-4 10q-6 4-10 0q-7 1-7-5z", c, 3)
      .line("M-7 2q4-5 8-1t6-3M-3 6q3-2 6 0", PALETTE.brass, 1.6)
      .flat(star(-9, -9, 4, 4.5, 1.1), "#fff"),
  balm: (pen, c) =>
    pen
      .solid("M0 11q-12-8-11-15q1-6 6-6q4 0 5 4q1-4 5-4q5 0 6 6q1 7-11 15z", c, 2.5)
      .line("M-7-4q0-3 2.5-3", lit(c, 0.75), 1.8),
  vest: (pen, c) =>
    pen.solid(TORSO, c).line("M0-7v19M-2.5-3l5 3M2.5-3l-5 3M-2.5 3l5 3M2.5 3l-5 3", shaded(c, 0.5)),
  plate: (pen, c) =>
    pen
      .solid(TORSO, c)
      .line("M-9 3q9 4 18 0M-9 7q9 4 18 0", shaded(c, 0.45))
      .solid(oval(-9, -7, 4.5, 4) + oval(9, -7, 4.5, 4), lit(c, 0.3), 1)
      .flat(oval(0, -2, 2), PALETTE.brass),
};

/** @type {Paint} */
const sack = (pen, c) =>
  pen
    .solid("M-4-6l-3-6q7 3 14 0l-3 6q9 6 7 14q-1 4-11 4t-11-4q-2-8 7-14z", c, 3)
    .rod("M-4-6h8", HAFT, 1.6);

/** @param {Pen} pen @param {import("./scene.js").ItemLook | undefined} item */
export function itemIcon(pen, item) {
  if (!item) {
    pen
      .solid(box(-11, -11, 22, 22, 4), "#7b8496")
      .line("M-4-3q0-4 4-4t4 3q0 2-4 4v2M0 6.5v.1", PALETTE.paper, 2.6);
  } else if (Object.hasOwn(HELD, item.icon)) {
    pen.at(-9, 8, () => HELD[item.icon](pen, item.colour), 0.95, -Math.PI / 4);
  } else {
    (Object.hasOwn(ITEMS, item.icon) ? ITEMS[item.icon] : sack)(pen, item.colour);
  }
}

/** @param {Pen} pen @param {import("./scene.js").SparkLook} spark */
export const sparkIcon = (pen, spark) => archetypeOf(spark).icon(pen, spark);

/** @type {Record<string, string>} */
const BADGES = {
  circle: oval(0, 0, 10),
  triangle: "M0-11l12 20h-24z",
  square: box(-9, -9, 18, 18),
  diamond: star(0, 0, 2, 12, 11),
  star: star(0, 1, 5, 13, 6),
};

/** @param {Pen} pen @param {{colour: string, shape: string}} style */
export function badge(pen, { colour, shape }) {
  pen.line(BADGES[shape], PALETTE.ink, 6).flat(BADGES[shape], colour);
}
