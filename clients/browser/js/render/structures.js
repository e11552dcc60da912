/** What players build. Each is painted about the middle of its footprint. */

import { TOWER_RISE, paintTower } from "./lighthouse.js";
import { PALETTE, lit, mix, shaded } from "./palette.js";
import { UNIT, box, oval } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./scene.js").StructureLook} StructureLook */
/** @typedef {{north: boolean, east: boolean, south: boolean, west: boolean, open: boolean}} Setting The sides that join a neighbour. */

export const ALONE = { north: false, east: false, south: false, west: false, open: false };
/** @type {StructureLook} */
export const RELIC = {
  kind: "relic",
  colour: "#9aa3a0",
  width: 1,
  height: 1,
  tier: 0,
  light_radius: 0,
};
const WALL_HEIGHT = 20;
const STONE = "#8d8f98";
const IRON = "#4d5866";

/** @typedef {(pen: Pen, look: StructureLook, w: number, h: number, setting: Setting) => Pen | void} Paint `w` and `h` are half the footprint. */

/** The slab under a wall or door, which shows all that it blocks. @type {Paint} */
function footing(pen, { colour }, w, h) {
  const stone = mix(colour, STONE, 0.7);
  pen
    .flat(box(-w - 0.4, -h, 2 * w + 0.8, 2 * h + 2, 0), shaded(stone, 0.5))
    .flat(box(-w - 0.4, -h - 0.4, 2 * w + 0.8, 2 * h, 0), shaded(stone, 0.15));
}

/**
 * An upright block, given by the ground that it covers.
 * @param {Pen} pen @param {string} colour @param {number[]} ground @param {number} height
 */
function block(pen, colour, [left, top, right, foot], height) {
  const [width, eave] = [right - left, foot - height];
  pen.solid(box(left, top - height, width, foot - top + height), shaded(colour, 0.18), 0);
  for (let y = foot, row = 0; y > eave + 3; y -= 7, row++) {
    if (row) pen.line(`M${left} ${y}h${width}`, shaded(colour, 0.45), 0.9);
    for (let x = left + 4 + (row % 2) * 5; x < right - 1; x += 11)
      pen.line(`M${x} ${y}V${Math.max(eave, y - 7)}`, shaded(colour, 0.45), 0.9);
  }
  pen
    .flat(box(left, top - height, width, foot - top), lit(colour, 0.2))
    .line(`M${left + 1} ${eave}H${right - 1}`, lit(colour, 0.5), 1.2);
}

/**
 * A pillar, with an arm to each neighbour. Arms are cut off at the footprint, so their ends have no
 * outline.
 * @type {Paint}
 */
function wall(pen, look, w, h, setting) {
  const { north, east, south, west } = setting;
  const { colour } = look;
  const straight = north === south && east === west && north !== east;
  const [x, y] = [w - 7, h - 8];
  footing(pen, look, w, h, setting);
  pen.ctx.save();
  pen.ctx.clip(
    new Path2D(box(-w - 0.4, -h - WALL_HEIGHT - 0.4, 2 * w + 0.8, 2 * h + WALL_HEIGHT + 0.8, 0)),
  );
  if (north) block(pen, colour, [-x, -h - 9, x, straight ? h + 24 : 0], WALL_HEIGHT);
  if (east || west)
    block(pen, colour, [west ? -w - 6 : 0, -y, east ? w + 6 : 0, y + 4], WALL_HEIGHT);
  if (!straight) block(pen, colour, [3 - w, 5 - h, w - 3, h - 2], WALL_HEIGHT + 3);
  if (south && !straight) block(pen, colour, [-x, h + 1, x, h + 24], WALL_HEIGHT);
  pen.ctx.restore();
}

/** @type {Paint} */
function floor(pen, { colour }, w, h) {
  pen.flat(box(-w - 0.4, -h - 0.4, 2 * w + 0.8, 2 * h + 1.6, 0), shaded(colour, 0.4));
  for (let y = -h, row = 0; y < h; y += 8, row++) {
    const joint = -w + [7, 22, 13, 27][row % 4];
    pen.flat(box(-w - 0.4, y + 0.4, 2 * w + 0.8, 7.2, 0), row % 2 ? colour : lit(colour, 0.09));
    pen.line(`M${joint} ${y + 1}v6`, shaded(colour, 0.3), 0.8);
  }
}

/** @type {Paint} */
function door(pen, look, w, h, setting) {
  const { north, south, east, west, open } = setting;
  const { colour } = look;
  const post = shaded(colour, 0.25);
  footing(pen, look, w, h, setting);
  if ((north || south) && !east && !west) {
    pen.solid(box(-9, -h - 22, 18, 22), post, 0).flat(box(-9, -h - 22, 18, 5), lit(colour, 0.2));
    pen.solid(open ? box(4, -h - 14, 18, 20) : box(-5, -h - 12, 10, 2 * h + 4), lit(colour, 0.15));
    if (!open) pen.line(`M0 ${-h - 11}v${2 * h}`, post);
    pen.solid(
      open ? oval(18, -h - 3, 1.5) : oval(-7, -15, 1.7) + oval(7, -15, 1.7),
      PALETTE.brass,
      0,
    );
    return pen
      .solid(box(-9, h - 25, 18, 22), post, 0)
      .flat(box(-9, h - 25, 18, 5), lit(colour, 0.2));
  }
  const leaf = open ? 6 : 2 * w - 8;
  pen.solid(box(4 - w, h - 33, leaf, 29), colour);
  if (!open) {
    pen
      .line(`M-4 ${h - 32}v27M4 ${h - 32}v27`, post)
      .line(`M${5 - w} ${h - 26}h9M${5 - w} ${h - 10}h9`, IRON, 2)
      .solid(oval(w - 9, h - 17, 1.5), PALETTE.brass, 0);
  }
  return pen
    .solid(box(1 - w, h - 36, 4, 34), post, 0)
    .solid(box(w - 5, h - 36, 4, 34), post, 0)
    .solid(
      `M${1 - w} ${h - 33}v-5q${w - 1} -7 ${2 * w - 2} 0v5q${1 - w} -5 ${2 - 2 * w} 0z`,
      lit(colour, 0.1),
      1,
    );
}

/** @type {Paint} */
function chest(pen, { colour }, w, h) {
  const [left, width] = [3 - w, 2 * w - 6];
  pen
    .shadow(w, h - 6)
    .solid(box(left, -4, width, h - 1), shaded(colour, 0.12))
    .solid(`M${left} -3v-5q0-8 7-8h${width - 14}q7 0 7 8v5z`, lit(colour, 0.1));
  pen
    .line(`M${left + 5} -15V${h - 6}M${-left - 5} -15V${h - 6}`, PALETTE.brass, 2.4)
    .line(`M${left + 8} -12H${-left - 8}`, lit(colour, 0.45), 1.2);
  pen.solid(box(-2.5, -6, 5, 7), PALETTE.brass, 1).flat(oval(0, -2.5, 0.9, 1.4), PALETTE.ink);
}

/** @type {Paint} */
function lantern(pen, { colour }) {
  pen.shadow(9, 8).solid("M-6 9l2-5h8l2 5z", IRON, 1).rod("M0 4v-18", "#7d5638", 3);
  pen.solid("M-5-14l-2-13h14l-2 13z", lit(colour, 0.2), 0).flat(oval(0, -20, 3, 4.2), "#fffdf0");
  pen.solid("M-9-27l9-7 9 7z", IRON, 1).rod("M-5-14h10", IRON, 1.4);
}

/** @type {Paint} */
function workbench(pen, { colour }, w, h) {
  pen.rod(`M${6 - w} 0V${h - 5}M${w - 6} 0V${h - 5}M${6 - w} ${h - 9}H${w - 6}`, shaded(colour), 3);
  pen
    .solid(box(1 - w, -h - 1, 2 * w - 2, 2 * h - 10, 2), colour, 4)
    .line(`M${4 - w} ${6 - h}H${w - 5}M${4 - w} ${h - 19}H${w - 5}`, shaded(colour, 0.18));
  pen.at(-w / 2.2, -9, () =>
    pen.rod("M-4 4l7-7", "#e0b880", 1.6).rod("M0-6l6 5", PALETTE.steel, 3.4),
  );
  pen.at(w / 2.4, -10, () =>
    pen.solid(box(-6, -5, 11, 9, 1), PALETTE.paper, 0).line("M-4-2h6M-4 1h4", "#5d88b0"),
  );
}

/** @type {Paint} */
function forge(pen, { colour, tier }, w, h) {
  const size = Math.min(w, h) > 20 ? 1.4 : 1;
  const x = w > 20 ? 16 * size + 1 - w : 0;
  pen
    .solid(box(2 - w, -h + 4, 2 * w - 4, 2 * h - 7, 6), STONE, 4)
    .line(
      `M${4 - w} ${h - 15}H${w - 5}M-12 ${h - 15}v8M10 ${h - 15}v8M${4 - w} ${16 - h}H${w - 5}M16 ${16 - h}v-10`,
      shaded(STONE, 0.25),
    );
  pen.at(
    x,
    h > 20 ? 8 : 4,
    () => {
      pen
        .solid("M-14 6v-17q0-9 8-12v-13h12v13q8 3 8 12v17z", colour, 3)
        .solid(box(-8, -39, 16, 5), shaded(colour), 1);
      pen
        .line("M-13-12h6M5-15h6M-4-22h7M-5-29h5", shaded(colour, 0.4))
        .solid("M-8 5v-8a8 8 0 0 1 16 0v8z", "#5a2420", 0);
      pen
        .flat("M-6 5q-2-6 2-9l2 3 2-7q8 6 6 13z", "#ff8a34")
        .flat("M-3 5q0-4 3-7q4 4 3 7z", "#ffe680");
      for (let i = 0; i < tier; i++)
        pen.flat(oval((i - (tier - 1) / 2) * 4, -17, 1.3), PALETTE.brass);
    },
    size,
  );
  if (x)
    pen.at(w - 13, h - 11, () =>
      pen
        .solid("M-12-12H9v5q-6 0-6 4l4 4H-7l4-4q0-4-4-4q-4-1-5-5z", IRON)
        .line("M-8-11H7", PALETTE.steel, 1.3),
    );
}

/** @type {Paint} */
const station = (pen, look, ...rest) => (look.tier > 1 ? forge : workbench)(pen, look, ...rest);

/** @type {Paint} */
function relic(pen, { colour }, w, h) {
  pen
    .line(box(3 - w, 3 - h, 2 * w - 6, 2 * h - 6, 3), `${colour}a0`, 2)
    .solid("M-9 7l1-13 5-3 3 4 7-2 2 14z", colour);
  pen.line("M-3-1q3-4 5 0q0 2-2 3", shaded(colour, 0.5), 1.2).flat(oval(-6, 6, 5, 2.2), "#5f9a58");
}

/** @type {Record<string, Paint>} */
export const KINDS = { wall, floor, door, chest, lantern, station, lighthouse: paintTower, relic };

/** Art pixels by which it stands above others of its footprint. @param {StructureLook} look */
export const riseOf = ({ kind, height }) =>
  kind === "lighthouse" ? Math.max(0, TOWER_RISE - (height * UNIT) / 2 - 14) : 0;

/** @param {Pen} pen @param {StructureLook} look @param {Setting} setting */
export function paintBuilding(pen, look, setting) {
  KINDS[look.kind](pen, look, (look.width * UNIT) / 2, (look.height * UNIT) / 2, setting);
}

/**
 * @param {import("./view.js").View} view @param {StructureLook} look
 * @param {import("./scene.js").Point} cell The first. @param {Setting} setting
 */
export function drawStructure(view, look, cell, setting, alpha = 1) {
  const { kind, colour, width, height, tier } = look;
  const { north, east, south, west, open } = setting;
  const key = `${kind} ${colour} ${width} ${height} ${tier} ${+north}${+east}${+south}${+west}${+open}`;
  const [w, h] = [(width * UNIT) / 2, (height * UNIT) / 2];
  const sprite = view.sprite(
    key,
    kind === "floor" ? [w + 1, h + 1, h + 2] : [w + 8, h + 28 + riseOf(look), h + 6],
    (pen) => paintBuilding(pen, look, setting),
  );
  view.stamp(sprite, cell.x + width / 2, cell.y + height / 2, alpha);
}

/**
 * Tells how each wall and door meets the others.
 * @param {import("./scene.js").Scene} scene
 * @returns {(structure: import("./scene.js").SceneStructure) => Setting}
 */
export function joinery({ structures, content }) {
  /** @type {(kind: string | null) => boolean} */
  const joins = (kind) => kind !== null && ["wall", "door"].includes(content.structures[kind].kind);
  /** @type {(x: number, y: number) => number} */
  const key = (x, y) => y * 4096 + x;
  const cells = new Set();
  for (const { kind, x, y, width, height } of structures) {
    if (joins(kind))
      for (let i = 0; i < width * height; i++)
        cells.add(key(x + (i % width), y + Math.floor(i / width)));
  }
  return ({ kind, x, y, width, height, open }) =>
    joins(kind)
      ? {
          north: cells.has(key(x, y - 1)),
          east: cells.has(key(x + width, y)),
          south: cells.has(key(x, y + height)),
          west: cells.has(key(x - 1, y)),
          open,
        }
      : ALONE;
}
