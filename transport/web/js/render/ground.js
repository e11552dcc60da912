/** Paints one square of an island, from the shallows up. The context is in world units. */

import { smooth, trace } from "./contours.js";
import { DECORS, starfish } from "./decor.js";
import { hash, noise } from "./maths.js";
import { PALETTE, faded, lit, mix, shaded } from "./palette.js";
import { Pen, UNIT, box, oval } from "./pen.js";

/** @typedef {import("./contours.js").Area} Area */
/** @typedef {import("./island.js").Island} Island */

/** Further than anything painted reaches from its cell. */
export const REACH_CELLS = 3;
export const DRY = ".,#";

/** @type {(area: Area, by: number) => Area} */
export const grown = ({ left, top, right, bottom }, by) => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

/**
 * Fills a path, swollen by `swell` and moved south by `drop`.
 * @param {CanvasRenderingContext2D} ctx @param {Path2D} path @param {string} colour
 */
function layer(ctx, path, colour, swell = 0, drop = 0) {
  ctx.translate(0, drop);
  ctx.fillStyle = ctx.strokeStyle = colour;
  ctx.lineWidth = swell * 2;
  if (swell) ctx.stroke(path);
  ctx.fill(path);
  ctx.translate(0, -drop);
}

/**
 * Calls `paint` in art pixels about the middle of each cell with one of `letters`, north first.
 * @param {Pen} pen @param {Island} island @param {Area} area @param {string} letters
 * @param {(x: number, y: number) => void} paint
 */
function eachCell(pen, island, area, letters, paint) {
  for (let y = area.top - 1; y <= area.bottom; y++) {
    for (let x = area.left - 1; x <= area.right; x++) {
      if (letters.includes(island.letter(x, y))) pen.at(x + 0.5, y + 0.5, () => paint(x, y), 1 / UNIT);
    }
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Path2D} coast @param {string} sand */
function paintCoast(ctx, coast, sand) {
  for (const [reach, alpha] of [[2.1, 0.13], [1.35, 0.22], [0.75, 0.36]]) {
    ctx.strokeStyle = faded(PALETTE.shallows, alpha);
    ctx.lineWidth = reach * 2;
    ctx.stroke(coast);
  }
  layer(ctx, coast, PALETTE.foam, 0.24, 0.2);
  layer(ctx, coast, shaded(sand, 0.55), 0.13, 0.23);
  layer(ctx, coast, mix(shaded(sand, 0.25), "#9a6040", 0.25), 0.11, 0.17);
  layer(ctx, coast, lit(sand, 0.3), 0.11);
  layer(ctx, coast, sand);
}

/** @param {Pen} pen @param {Island} island @param {Area} area */
function paintSoil(pen, island, area) {
  const { ctx } = pen;
  const { ground } = island.look.palette;
  const wide = grown(area, REACH_CELLS);
  /** @type {(x: number, y: number) => boolean} */
  const soil = (x, y) => island.letter(x, y) === "." || (island.letter(x, y) === "#" && !island.touches(x, y, "~"));
  const outline = smooth(trace(wide, soil));
  layer(ctx, outline, shaded(ground, 0.28), 0.07, 0.08);
  layer(ctx, outline, lit(ground, 0.16), 0.07);
  layer(ctx, outline, ground);
  ctx.save();
  ctx.clip(outline);
  layer(ctx, smooth(trace(wide, (x, y) => noise(x / 4, y / 3, 1) > 0.58)), lit(ground, 0.07));
  layer(ctx, smooth(trace(wide, (x, y) => noise(x / 3.3, y / 2.6, 2) > 0.66)), shaded(ground, 0.06));
  island.inlay?.(pen);
  ctx.restore();
}

/** @param {Pen} pen @param {Island} island @param {Area} area */
function paintDecor(pen, island, area) {
  const { palette, decor } = island.look;
  const { props, paved } = DECORS[decor];
  /** @type {(x: number, y: number, paint: () => void) => void} */
  const strewn = (x, y, paint) =>
    pen.at(hash(x, y, 6) * 16 - 8, hash(x, y, 7) * 16 - 8, paint, (hash(x, y, 8) < 0.5 ? -1 : 1) * (0.8 + hash(x, y, 9) * 0.35));
  eachCell(pen, island, area, ",", (x, y) => {
    const luck = hash(x, y, 5);
    const grains = oval(0, 0, 1) + oval(6, 3, 0.8) + oval(-4, 5, 0.7);
    if (luck < 0.025) strewn(x, y, () => starfish(pen, palette));
    else if (luck < 0.5) strewn(x, y, () => pen.flat(grains, shaded(palette.shore, 0.16)));
  });
  eachCell(pen, island, area, ".", (x, y) => {
    let luck = hash(x, y, 5);
    const prop = props.find(([share]) => (luck -= share) < 0)?.[1];
    if (!prop || island.bare?.(x, y) || (decor !== "grass" && island.touches(x, y, ",~"))) return;
    if (paved) prop(pen, palette);
    else strewn(x, y, () => prop(pen, palette));
  });
}

const CRAGS = [
  "M-15 6l1-12 8-8 13 0 8 9 0 11-9 5-13 0z",
  "M-15 7l3-15 9-10 10 4 8 12-1 9-14 4z",
  "M-16 5l4-11 13-5 11 3 4 12-6 7-18 0z",
];

/** @param {Pen} pen @param {Island} island @param {Area} area */
function paintRock(pen, island, area) {
  const { palette, decor } = island.look;
  const { rock } = palette;
  const outline = smooth(trace(grown(area, REACH_CELLS), (x, y) => island.letter(x, y) === "#"));
  layer(pen.ctx, outline, "#101a3030", 0, 0.42);
  for (const drop of [0.1, -0.1, -0.3]) layer(pen.ctx, outline, mix(rock, PALETTE.ink, 0.82), 0.15, drop);
  for (const drop of [0.1, -0.1]) layer(pen.ctx, outline, shaded(rock, 0.42 + drop * 0.6), 0.11, drop);
  layer(pen.ctx, outline, lit(rock, 0.22), 0.11, -0.3);
  layer(pen.ctx, outline, rock, 0.05, -0.31);
  eachCell(pen, island, area, "#", (x, y) => {
    const luck = hash(x, y, 5);
    if (island.letter(x, y + 1) !== "#") pen.line(`M${luck * 8 - 7} 10v6M${luck * 4 + 2} 10v4`, shaded(rock, 0.62), 1.2);
    pen.at(hash(x, y, 6) * 8 - 4, hash(x, y, 7) * 6 - 15, () => {
      if (luck < 0.42) {
        pen.solid(CRAGS[Math.floor(luck * 100) % 3], lit(rock, 0.1), 6).line("M-10-4l6-6 7 1", lit(rock, 0.4), 1.5);
      }
      if (hash(x, y, 8) < 0.45) pen.at(0, luck < 0.42 ? -5 : 3, () => DECORS[decor].cap(pen, palette));
    }, 0.65 + hash(x, y, 9) * 0.3);
  });
}

/** Boards lie across the way that the causeway runs. @param {Pen} pen @param {Island} island @param {Area} area */
function paintCauseway(pen, island, area) {
  /** @type {(x: number, y: number) => boolean} */
  const open = (x, y) => island.letter(x, y) !== "=";
  eachCell(pen, island, area, "=", () => pen.flat(box(-17, -10, 34, 34), "#0a2c4450"));
  eachCell(pen, island, area, "=", () => pen.flat(box(-17, -17, 34, 37), "#3d2c26"));
  eachCell(pen, island, area, "=", (x, y) => {
    const eastward = island.heading.x !== 0;
    const [before, after] = eastward ? [open(x, y - 1), open(x, y + 1)] : [open(x + 1, y), open(x - 1, y)];
    pen.at(0, 0, () => {
      for (let i = 0; i < 3; i++) {
        const board = (eastward ? x : y) * 3 + i;
        const [from, to] = [before ? -17 - hash(board, 1) * 2 : -17, after ? 16 + hash(board, 2) * 2 : 17];
        const left = -15.4 + i * 10.67;
        pen.flat(box(left, from, 9.4, to - from, 0.4), mix("#c99a62", "#9c6c44", hash(board, 3)));
        pen.line(`M${left + 2 + hash(x, y, i) * 5} ${hash(y, x, i) * 16 - 14}v10`, "#6b483050");
        if (before) pen.flat(oval(left + 4.7, -12, 0.9), "#4a3830");
        if (after) pen.flat(oval(left + 4.7, 11, 0.9), "#4a3830");
      }
    }, 1, eastward ? 0 : Math.PI / 2);
  });
  eachCell(pen, island, area, "=", (x, y) => {
    const [dx, dy] = island.heading.x ? [0, 1] : [1, 0];
    for (const side of [-1, 1]) {
      if ((x * dy + y * dx) % 2 || island.letter(x + dx * side, y + dy * side) !== "~") continue;
      pen.at(dx * side * 18, dy * side * 19, () => {
        pen.solid(box(-3, -9, 6, 13, 2), "#7d5638").flat(oval(0, -7.5, 3, 1.7), "#d8b07a").line("M-3-2h6", PALETTE.paper, 1.4);
      });
    }
  });
}

/**
 * @param {CanvasRenderingContext2D} ctx @param {Island} island @param {Area} area
 * @param {import("./scene.js").Point[][]} coast
 */
export function paintGround(ctx, island, area, coast) {
  const pen = new Pen(ctx);
  paintCoast(ctx, smooth(coast), island.look.palette.shore);
  paintSoil(pen, island, area);
  paintDecor(pen, island, area);
  paintCauseway(pen, island, area);
  paintRock(pen, island, area);
}
