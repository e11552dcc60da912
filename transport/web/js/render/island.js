/** A piece of terrain, cached in squares. Only the squares near the camera exist at any time. */

import { trace } from "./contours.js";
import { DRY, REACH_CELLS, grown, paintGround } from "./ground.js";
import { PALETTE } from "./palette.js";
import { newSurface } from "./pen.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Point} Point */
/** @typedef {Point & {outX: number, outY: number}} Lap A point of the coast, and which way the sea is. */
/** @typedef {Point & {sprite: import("./view.js").Sprite | null, surf: Lap[][]}} Square */

const SQUARE_CELLS = 6;
/** @type {Record<string, Point>} */
export const HEADINGS = {
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
  north: { x: 0, y: -1 },
};

/** Each point of the coast that is in the area, between its neighbours. @type {(coast: Point[][], area: import("./contours.js").Area) => Lap[][]} */
const surfOf = (coast, { left, top, right, bottom }) =>
  coast.flatMap((loop) => {
    const laps = loop.map(({ x, y }, i) => {
      const [before, after] = [
        loop[(i + loop.length - 1) % loop.length],
        loop[(i + 1) % loop.length],
      ];
      const length = Math.hypot(after.x - before.x, after.y - before.y);
      return { x, y, outX: (after.y - before.y) / length, outY: (before.x - after.x) / length };
    });
    return laps
      .map((lap, i) => [
        laps[(i + laps.length - 1) % laps.length],
        lap,
        laps[(i + 1) % laps.length],
      ])
      .filter(([, { x, y }]) => x >= left && x < right && y >= top && y < bottom);
  });

export class Island {
  /** Paints something into the soil, in world units. @type {((pen: import("./pen.js").Pen) => void) | undefined} */
  inlay;
  /** Whether a cell is kept clear of decor. @type {((x: number, y: number) => boolean) | undefined} */
  bare;
  /** How far the island is from its berth, and how clear of the mist. */
  drift = { x: 0, y: 0, alpha: 1 };
  /** @type {Map<number, Square>} */
  #squares = new Map();
  #scale = 0;

  /**
   * @param {{x: number, y: number, terrain: string[]}} map
   * @param {import("./scene.js").LandLook} look
   * @param {Point} heading The way out to sea.
   */
  constructor(map, look, heading) {
    this.map = map;
    this.look = look;
    this.heading = heading;
  }

  /** @param {number} x @param {number} y */
  letter(x, y) {
    return this.map.terrain[y - this.map.y]?.[x - this.map.x] ?? "~";
  }

  /** Whether a cell's neighbour has one of the letters. @param {number} x @param {number} y @param {string} letters */
  touches(x, y, letters) {
    return Object.values(HEADINGS).some((step) =>
      letters.includes(this.letter(x + step.x, y + step.y)),
    );
  }

  /** @param {View} view */
  draw(view) {
    const { drift } = this;
    const shown = this.#gather(view);
    const [x, y] = [
      Math.round(drift.x * view.scale) / view.scale,
      Math.round(drift.y * view.scale) / view.scale,
    ];
    const ctx = view.frame(x, y + 0.15);
    ctx.beginPath();
    for (const square of shown) for (const laps of square.surf) addSurf(ctx, laps, view.ambient);
    view.stroke(PALETTE.foam, 0.08, 0.85 * drift.alpha);
    for (const square of shown) {
      if (square.sprite) view.stamp(square.sprite, square.x + x, square.y + y, drift.alpha);
    }
  }

  /**
   * The squares in sight. One square a frame is baked ahead of need, and those left far behind are
   * dropped. Only ground that can be stood on is worth holding up a frame for.
   * @param {View} view
   */
  #gather(view) {
    const { drift, map } = this;
    if (view.scale !== this.#scale) this.#squares.clear();
    this.#scale = view.scale;
    /** @type {(at: Point, margin: number) => boolean} */
    const near = ({ x, y }, margin) =>
      view.sees(
        x + drift.x + SQUARE_CELLS / 2,
        y + drift.y + SQUARE_CELLS / 2,
        SQUARE_CELLS / 2 + margin,
      );
    const shown = [];
    let wanted = null;
    let key = 0;
    for (
      let y = map.y - REACH_CELLS;
      y < map.y + map.terrain.length + REACH_CELLS;
      y += SQUARE_CELLS
    ) {
      for (
        let x = map.x - REACH_CELLS;
        x < map.x + map.terrain[0].length + REACH_CELLS;
        x += SQUARE_CELLS
      ) {
        const place = { x, y, key: key++ };
        const square = this.#squares.get(place.key);
        if (!near(place, 0.5)) {
          if (!square && near(place, SQUARE_CELLS)) wanted ??= place;
          else if (square && !near(place, SQUARE_CELLS * 2)) this.#squares.delete(place.key);
        } else if (square) shown.push(square);
        else if (drift.x || drift.y) wanted = place;
        else shown.push(this.#bake(place));
      }
    }
    if (wanted) this.#bake(wanted);
    return shown;
  }

  /** @param {Point & {key: number}} place */
  #bake({ x, y, key }) {
    const scale = this.#scale;
    const area = { left: x, top: y, right: x + SQUARE_CELLS, bottom: y + SQUARE_CELLS };
    const wide = grown(area, REACH_CELLS);
    const coast = trace(wide, (cellX, cellY) => DRY.includes(this.letter(cellX, cellY)));
    /** @type {Square} */
    const square = { x, y, sprite: null, surf: surfOf(coast, area) };
    if (trace(wide, (cellX, cellY) => this.letter(cellX, cellY) !== "~").length) {
      const ctx = newSurface(SQUARE_CELLS * scale, SQUARE_CELLS * scale);
      ctx.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
      paintGround(ctx, this, area, coast);
      square.sprite = { image: ctx.canvas, x: 0, y: 0 };
    }
    this.#squares.set(key, square);
    return square;
  }
}

/**
 * One stretch of the line of foam that runs up to the shore and back, broken here and there.
 * @param {CanvasRenderingContext2D} ctx @param {Lap[]} laps @param {number} time
 */
function addSurf(ctx, laps, time) {
  if (Math.sin(laps[1].x * 1.3 + laps[1].y * 1.7 + time * 0.25) > 0.6) return;
  const [before, at, after] = laps.map(({ x, y, outX, outY }) => {
    const out = 0.5 + 0.24 * Math.sin(time * 1.2 + x * 0.45 + y * 0.35);
    return { x: x + outX * out, y: y + outY * out };
  });
  ctx.moveTo((before.x + at.x) / 2, (before.y + at.y) / 2);
  ctx.quadraticCurveTo(at.x, at.y, (at.x + after.x) / 2, (at.y + after.y) / 2);
}
