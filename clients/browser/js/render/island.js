/** A piece of terrain, cached in squares. Only those near the camera are kept. */

import { trace } from "./contours.js";
import { DRY, REACH_CELLS, grown, paintGround } from "./ground.js";
import { PALETTE } from "./palette.js";
import { fixed, newSurface } from "./pen.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Point} Point */
/** @typedef {Point & {outX: number, outY: number}} Lap A point of the coast, and which way the sea is. */
/** @typedef {Point & {baked: boolean, baking?: Generator, sprite?: import("./view.js").Sprite, surf?: Lap[][]}} Square */

const SQUARE_CELLS = 6;
/** @type {Record<string, Point>} */
export const HEADINGS = {
  east: { x: 1, y: 0 },
  south: { x: 0, y: 1 },
  west: { x: -1, y: 0 },
  north: { x: 0, y: -1 },
};

/**
 * Each point of the coast that is in the area, between its neighbours.
 * @type {(coast: Point[][], area: import("./contours.js").Area) => Lap[][]}
 */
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
  /**
   * Paints something into the soil, in world units.
   * @type {((pen: import("./pen.js").Pen, area: import("./contours.js").Area) => void) | undefined}
   */
  inlay;
  /**
   * Whether a cell is kept clear of decor.
   * @type {((x: number, y: number) => boolean) | undefined}
   */
  bare;
  /** How far the island is from its berth, and how clear of the mist. */
  drift = { x: 0, y: 0, alpha: 1 };
  inSight = false;
  /** @type {Square[]} */
  #squares = [];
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
    for (let y = -REACH_CELLS; y < map.terrain.length + REACH_CELLS; y += SQUARE_CELLS) {
      for (let x = -REACH_CELLS; x < map.terrain[0].length + REACH_CELLS; x += SQUARE_CELLS) {
        this.#squares.push({ x: map.x + x, y: map.y + y, baked: false });
      }
    }
  }

  /** @param {number} x @param {number} y */
  letter(x, y) {
    return this.map.terrain[y - this.map.y]?.[x - this.map.x] ?? "~";
  }

  /** Whether a thing in the sea here would be out of sight. @param {number} x @param {number} y */
  hides(x, y) {
    const { drift } = this;
    const letter = this.letter(Math.floor(x - drift.x), Math.floor(y - drift.y));
    return letter === "." && drift.alpha === 1;
  }

  /**
   * Whether a cell's neighbour has one of the letters.
   * @param {number} x @param {number} y @param {string} letters
   */
  touches(x, y, letters) {
    return Object.values(HEADINGS).some((step) =>
      letters.includes(this.letter(x + step.x, y + step.y)),
    );
  }

  /** @param {View} view */
  draw(view) {
    const { drift } = this;
    const shown = this.#gather(view);
    this.inSight = shown.length > 0;
    const [x, y] = [
      Math.round(drift.x * view.scale) / view.scale,
      Math.round(drift.y * view.scale) / view.scale,
    ];
    const ctx = view.frame(x, y + 0.15);
    ctx.beginPath();
    for (const square of shown)
      for (const laps of square.surf ?? []) addSurf(ctx, laps, view.ambient);
    view.stroke(PALETTE.foam, 0.08, 0.85 * drift.alpha);
    for (const square of shown) {
      if (square.sprite) view.stamp(square.sprite, square.x + x, square.y + y, drift.alpha);
    }
  }

  /**
   * The squares in sight. Those just out of it are baked a step a frame, and those left far behind
   * are dropped. Only ground that can be stood on is worth holding up a frame for.
   * @param {View} view
   */
  #gather(view) {
    if (view.scale !== this.#scale) this.#squares.forEach(forget);
    this.#scale = view.scale;
    const half = SQUARE_CELLS / 2;
    const { x, y } = this.drift;
    const shown = [];
    let hurried = x || y ? 1 : Infinity;
    let ahead = null;
    for (const square of this.#squares) {
      const [middleX, middleY] = [square.x + x + half, square.y + y + half];
      if (!view.sees(middleX, middleY, half + SQUARE_CELLS * 2)) forget(square);
      else if (view.sees(middleX, middleY, half + 0.5)) {
        if (!square.baked && hurried-- > 0) while (!square.baked) this.#bakeStep(square);
        if (square.baked) shown.push(square);
      } else if (!square.baked && view.sees(middleX, middleY, half + SQUARE_CELLS)) {
        if (!ahead || square.baking) ahead = square;
      }
    }
    if (ahead && hurried > 0) this.#bakeStep(ahead);
    return shown;
  }

  /** @param {Square} square */
  #bakeStep(square) {
    square.baking ??= this.#bake(square);
    square.baked = Boolean(square.baking.next().done);
  }

  /** @param {Square} square */
  *#bake(square) {
    const [{ x, y }, scale] = [square, this.#scale];
    const area = { left: x, top: y, right: x + SQUARE_CELLS, bottom: y + SQUARE_CELLS };
    const wide = grown(area, REACH_CELLS);
    if (!trace(wide, (cellX, cellY) => this.letter(cellX, cellY) !== "~").length) return;
    const coast = trace(wide, (cellX, cellY) => DRY.includes(this.letter(cellX, cellY)));
    square.surf = surfOf(coast, area);
    const ctx = newSurface(SQUARE_CELLS * scale, SQUARE_CELLS * scale);
    ctx.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    yield* paintGround(ctx, this, area, coast);
    square.sprite = { image: fixed(ctx), x: 0, y: 0 };
  }
}

/** @param {Square} square */
function forget(square) {
  square.baked = false;
  square.baking = square.sprite = square.surf = undefined;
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
