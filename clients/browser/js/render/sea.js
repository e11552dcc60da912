/** The open water, and what lives and drifts in it. */

import { TAU, hash, hump } from "./maths.js";
import { PALETTE, mix } from "./palette.js";
import { UNIT, box, oval, star } from "./pen.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {(x: number, y: number) => boolean} Hidden */

const TILE_UNITS = 20;
const TILE = TILE_UNITS * UNIT;

/** Murk and swell, repeated past each edge so that tiles join. @param {Pen} pen */
function paintWater(pen) {
  pen.flat(box(-TILE, -TILE, 2 * TILE, 2 * TILE), PALETTE.sea);
  /** @type {(i: number, reach: number, paint: () => void) => void} */
  const wrapped = (i, reach, paint) => {
    const places = (/** @type {number} */ salt) =>
      [-1, 0, 1]
        .map((n) => (hash(i, salt) - 0.5 + n) * TILE)
        .filter((at) => Math.abs(at) < TILE / 2 + reach);
    for (const x of places(1)) for (const y of places(2)) pen.at(x, y, paint);
  };
  for (let i = 0; i < 26; i++) {
    wrapped(i, 150, () =>
      pen.glow(0, 0, 70 + 80 * hash(i, 3), i % 2 ? PALETTE.deep : "#218496", 0.3),
    );
  }
  for (let i = 30; i < 120; i++) {
    const w = 14 + 22 * hash(i, 3);
    const swell = `M${-w} 0q${w / 2} -4 ${w} -1t${w} -1q${-w / 2} 7 ${-w} 4t${-w} -2z`;
    wrapped(i, 40, () => pen.flat(swell, i % 3 ? "#5fd0d012" : "#08284022"));
  }
}

/** @type {((pen: Pen) => void)[]} */
const DEBRIS = [
  (pen) => pen.solid("M-12-3H10l2 2-3 1 3 3H-12z", "#86694c").line("M-8 0H4", "#5c4636"),
  (pen) => pen.line("M-12 2q5-7 10-2t12-3M-6 6q6-4 13 0M-3-1q0-6 5-7", "#3f8a6c", 2.5),
  (pen) =>
    pen
      .solid("M-7-3H2l3 2h4v2H5L2 3H-7z", "#7cc9a8", 1)
      .flat(box(-5, -1, 6, 2, 0.5), PALETTE.paper),
  (pen) => pen.solid(box(-8, -6, 16, 11, 4), "#8a6644").line("M-4-6V5M4-6V5", "#46505c", 1.5),
];

/**
 * Visits the things of a sparse, endless field that is carried along at (vx, vy) units a second.
 * @param {View} view @param {number} spacing @param {number} vx @param {number} vy
 * @param {(x: number, y: number, luck: number) => void} visit
 */
export function scatter(view, spacing, vx, vy, visit) {
  const { left, top, right, bottom } = view.bounds(2.5);
  const [dx, dy] = [vx * view.ambient, vy * view.ambient];
  const salt = Math.round(spacing * 10);
  for (let j = Math.floor((top - dy) / spacing); j * spacing + dy < bottom; j++) {
    for (let i = Math.floor((left - dx) / spacing); i * spacing + dx < right; i++) {
      const x = (i + hash(i, j, salt)) * spacing + dx;
      visit(x, (j + hash(i, j, salt + 1)) * spacing + dy, hash(i, j, salt + 2));
    }
  }
}

/** @param {View} view @param {Hidden} hidden */
function drawFish(view, hidden) {
  const fish = view.sprite("fish", [14, 6, 6], (pen) =>
    pen.flat("M12 0Q4-7-6-1l-6-4 2 5-2 5 6-4Q4 7 12 0z", "#0a2c4466"),
  );
  scatter(view, 12, 0.5, -0.12, (x, y, luck) => {
    for (let i = 0; i < 1 + luck * 5; i++) {
      const sway = view.ambient * 0.9 + luck * 40 + i * 0.5;
      const size = luck < 0.15 ? 2.4 - i * 1.4 : 0.6 + hash(i, 4) * 0.4;
      const turn = Math.cos(sway) * 0.5 - 0.2 + Math.sin(sway * 7) * 0.08;
      const [atX, atY] = [x - i * 0.45, y + hash(i, 5) * 1.3 + Math.sin(sway) * 0.35];
      if (!hidden(atX, atY)) view.pose(fish, atX, atY, size, size, turn);
    }
  });
}

/** @param {View} view @param {import("./island.js").Island[]} islands Drawn over it later. */
export function drawSea(view, islands) {
  /** @type {Hidden} */
  const hidden = (x, y) => !view.sees(x, y, 1.2) || islands.some((island) => island.hides(x, y));
  const time = view.ambient;
  const water = view.sprite("water", [TILE / 2, TILE / 2, TILE / 2], paintWater);
  const { left, top, right, bottom } = view.bounds(TILE_UNITS / 2);
  const shift = Math.round(time * 0.12 * view.scale) / view.scale;
  for (let y = Math.ceil(top / TILE_UNITS) * TILE_UNITS; y < bottom; y += TILE_UNITS) {
    const first = Math.ceil((left - shift) / TILE_UNITS) * TILE_UNITS + shift;
    for (let x = first; x < right; x += TILE_UNITS) view.stamp(water, x, y);
  }
  drawFish(view, hidden);
  const crest = view.sprite("crest", [17, 6, 5], (pen) =>
    pen.line(
      "M-14 1q4 1 7-3q3 4 7 3q4 1 7-3q3 4 7 3",
      mix(PALETTE.shallows, PALETTE.foam, 0.35),
      1.4,
    ),
  );
  const glint = view.sprite("glint", [5, 5, 5], (pen) =>
    pen.flat(star(0, 0, 4, 4.5, 1), PALETTE.foam),
  );
  scatter(view, 3, -0.1, 0, (x, y, luck) => {
    if (hidden(x, y)) return;
    const age = (time * 0.2 + luck * 17) % 1;
    if (luck < 0.7) view.stamp(crest, x + age * 0.7, y - hump(age) * 0.12, hump(age) * 0.5);
    else if (age < 0.3) view.stamp(glint, x, y, hump(age / 0.3) * 0.9);
  });
  scatter(view, 10, 0.22, 0.06, (x, y, luck) => {
    if (hidden(x, y)) return;
    const kind = Math.floor(luck * DEBRIS.length);
    const debris = view.sprite(`debris ${kind}`, [19, 12, 12], (pen) => {
      DEBRIS[kind](pen.line(oval(0, 2, 16, 7), "#bff3ec30", 1.2));
    });
    const bob = Math.sin(time * 1.3 + luck * TAU * 9);
    view.pose(debris, x, y + bob * 0.05, 1, 1, bob * 0.12, 0.85);
  });
}
