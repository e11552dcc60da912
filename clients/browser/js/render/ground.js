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
      if (letters.includes(island.letter(x, y)))
        pen.at(x + 0.5, y + 0.5, () => paint(x, y), 1 / UNIT);
    }
  }
}

/** @param {CanvasRenderingContext2D} ctx @param {Path2D} coast @param {string} sand */
function paintCoast(ctx, coast, sand) {
  for (const [reach, alpha] of [
    [2.1, 0.13],
    [1.35, 0.22],
    [0.75, 0.36],
  ]) {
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
  const soil = (x, y) => ".#".includes(island.letter(x, y)) && !island.touches(x, y, "~=");
  const outline = smooth(trace(wide, soil, 0.45));
  layer(ctx, outline, shaded(ground, 0.28), 0.07, 0.08);
  layer(ctx, outline, lit(ground, 0.16), 0.07);
  layer(ctx, outline, ground);
  ctx.save();
  ctx.clip(outline);
  layer(ctx, smooth(trace(wide, (x, y) => noise(x / 4, y / 3, 1) > 0.58, 0.8)), lit(ground, 0.07));
  layer(
    ctx,
    smooth(trace(wide, (x, y) => noise(x / 3.3, y / 2.6, 2) > 0.66, 0.8)),
    shaded(ground, 0.06),
  );
  island.inlay?.(pen, area);
  paintDecor(pen, island, area);
  ctx.restore();
}

/**
 * Paints off-centre, and at a size, that the cell decides.
 * @param {Pen} pen @param {number} x @param {number} y @param {() => void} paint
 */
function strew(pen, x, y, paint) {
  const size = (hash(x, y, 8) < 0.5 ? -1 : 1) * (0.85 + hash(x, y, 9) * 0.45);
  pen.at(hash(x, y, 6) * 16 - 8, hash(x, y, 7) * 16 - 8, paint, size);
}

/** @param {Pen} pen @param {Island} island @param {Area} area */
function paintBeach(pen, island, area) {
  const { palette } = island.look;
  const grains = oval(0, 0, 1) + oval(6, 3, 0.8) + oval(-4, 5, 0.7);
  eachCell(pen, island, area, ",", (x, y) => {
    const luck = hash(x, y, 5);
    if (luck < 0.025) strew(pen, x, y, () => starfish(pen, palette));
    else if (luck < 0.5) strew(pen, x, y, () => pen.flat(grains, shaded(palette.shore, 0.16)));
  });
}

/** @param {Pen} pen @param {Island} island @param {Area} area */
function paintDecor(pen, island, area) {
  const { palette, decor } = island.look;
  const { props, paved } = DECORS[decor];
  eachCell(pen, island, area, ".", (x, y) => {
    let luck = hash(x, y, 5);
    const prop = props.find(([share]) => (luck -= share) < 0)?.[1];
    if (!prop || island.bare?.(x, y)) return;
    if (paved) prop(pen, palette);
    else strew(pen, x, y, () => prop(pen, palette));
  });
}

/** Each is a crag's outline, and the facet on top that catches the light. */
const CRAGS = [
  ["M-19 10l1-20 8-12 17-2 11 11 2 22-11 8-18 0z", "M-18-10l8-12 17-2 11 11-10 10-17 1z"],
  ["M-20 11l3-22 11-16 14 3 10 17 1 18-17 7z", "M-17-11l11-16 14 3 10 17-16 4z"],
  ["M-20 8l3-18 15-8 16 3 6 15-3 13-13 5-17-2z", "M-17-10l15-8 16 3 4 11-12 7-15-2z"],
];
/** A block of old masonry. @param {number} height */
const masonry = (height) => [
  box(-16, -13 - height, 32, 29 + height, 4),
  box(-15.5, -13 - height, 31, 26, 4),
];

/**
 * Crags stand along the edge of rock, and the inside of a mass is a darker plateau.
 * @param {Pen} pen @param {Island} island @param {Area} area
 */
function paintRock(pen, island, area) {
  const { palette, decor } = island.look;
  const { cap, paved } = DECORS[decor];
  const outline = smooth(trace(grown(area, REACH_CELLS), (x, y) => island.letter(x, y) === "#"));
  layer(pen.ctx, outline, "#101a3020", 0.16, 0.2);
  layer(pen.ctx, outline, shaded(palette.rock, 0.2));
  eachCell(pen, island, area, "#", (x, y) => {
    const luck = hash(x, y, 5);
    const colour = lit(palette.rock, 0.04 + hash(x, y, 4) * 0.1);
    const edge = island.touches(x, y, ".,~=");
    if (!edge && !paved && luck < 0.6) return;
    const [body, top] = paved
      ? masonry(9 + Math.floor(luck * 3) * 5)
      : CRAGS[Math.floor(luck * 100) % CRAGS.length];
    const paint = () => {
      pen.solid(body, shaded(colour, 0.16), 3).flat(top, lit(colour, 0.13));
      pen.line(
        paved ? "M-15 9h30M-5 3v6M6 9v6" : `M${luck * 12 - 8} 3l2 6-2 5`,
        shaded(colour, 0.5),
        1.2,
      );
      if (hash(x, y, 8) < 0.35) pen.at(0, -13, () => cap(pen, palette), luck < 0.5 ? 1 : -1);
    };
    if (paved) paint();
    else
      pen.at(
        hash(x, y, 6) * 6 - 3,
        hash(x, y, 7) * 6 - 4,
        paint,
        (edge ? 0.9 : 0.55) + hash(x, y, 9) * 0.2,
      );
  });
}

/**
 * Boards lie across the way that the causeway runs.
 * @param {Pen} pen @param {Island} island @param {Area} area
 */
function paintCauseway(pen, island, area) {
  /** @type {(x: number, y: number) => boolean} */
  const open = (x, y) => island.letter(x, y) !== "=";
  eachCell(pen, island, area, "=", () => pen.flat(box(-17, -10, 34, 34), "#0a2c4450"));
  eachCell(pen, island, area, "=", () => pen.flat(box(-17, -17, 34, 37), "#3d2c26"));
  eachCell(pen, island, area, "=", (x, y) => {
    const eastward = island.heading.x !== 0;
    const [before, after] = eastward
      ? [open(x, y - 1), open(x, y + 1)]
      : [open(x + 1, y), open(x - 1, y)];
    pen.at(
      0,
      0,
      () => {
        for (let i = 0; i < 3; i++) {
          const board = (eastward ? x : y) * 3 + i;
          const [from, to] = [
            before ? -17 - hash(board, 1) * 2 : -17,
            after ? 16 + hash(board, 2) * 2 : 17,
          ];
          const left = -15.4 + i * 10.67;
          pen.flat(box(left, from, 9.4, to - from, 0.4), mix("#c99a62", "#9c6c44", hash(board, 3)));
          pen.line(`M${left + 2 + hash(x, y, i) * 5} ${hash(y, x, i) * 16 - 14}v10`, "#6b483050");
          if (before) pen.flat(oval(left + 4.7, -12, 0.9), "#4a3830");
          if (after) pen.flat(oval(left + 4.7, 11, 0.9), "#4a3830");
        }
      },
      1,
      eastward ? 0 : Math.PI / 2,
    );
  });
  eachCell(pen, island, area, "=", (x, y) => {
    const [dx, dy] = island.heading.x ? [0, 1] : [1, 0];
    for (const side of [-1, 1]) {
      if ((x * dy + y * dx) % 2 || island.letter(x + dx * side, y + dy * side) !== "~") continue;
      pen.at(dx * side * 18, dy * side * 19, () => {
        pen
          .solid(box(-3, -9, 6, 13, 2), "#7d5638")
          .flat(oval(0, -7.5, 3, 1.7), "#d8b07a")
          .line("M-3-2h6", PALETTE.paper, 1.4);
      });
    }
  });
}

/**
 * Yields between layers, so that the work can be spread over frames.
 * @param {CanvasRenderingContext2D} ctx @param {Island} island @param {Area} area
 * @param {import("./scene.js").Point[][]} coast
 */
export function* paintGround(ctx, island, area, coast) {
  const pen = new Pen(ctx);
  paintCoast(ctx, smooth(coast), island.look.palette.shore);
  paintBeach(pen, island, area);
  yield;
  paintSoil(pen, island, area);
  yield;
  paintCauseway(pen, island, area);
  paintRock(pen, island, area);
}
