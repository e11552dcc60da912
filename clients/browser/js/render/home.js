/** What makes home homely. It all lies flat, or stands where nobody can walk or build. */

import { Island } from "./island.js";
import { hash, noise } from "./maths.js";
import { PALETTE, lit, mix, shaded } from "./palette.js";
import { UNIT, box, oval, star } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./contours.js").Area} Area */
/** @typedef {import("./scene.js").Home} Home */
/** @typedef {import("./scene.js").Point & {look: keyof typeof LANDMARKS}} Landmark */

export const HOME_LOOK = {
  decor: "grass",
  palette: { ground: "#7db862", shore: "#f0dca4", rock: "#8f8474", accent: "#ff9fb0" },
};
const PAVING = "#d5cdb0";
const ROSE_UNITS = 1.5;

/** @param {Pen} pen */
function compassRose(pen) {
  const r = ROSE_UNITS * UNIT;
  pen.flat(oval(0, 2, r, r * 0.86), shaded(HOME_LOOK.palette.ground, 0.25)).ctx.scale(1, 0.86);
  pen.flat(oval(0, 0, r), PAVING).line(oval(0, 0, r - 10), shaded(PAVING, 0.16), 1.2);
  for (let i = 0; i < 14; i++)
    pen.at(0, 0, () => pen.line(`M${r - 10} 0h9`, shaded(PAVING, 0.16), 1.2), 1, i * 0.449);
  pen
    .at(0, 0, () => pen.flat(star(0, 0, 4, 24, 7), "#d9a860"), 1, Math.PI / 4)
    .flat(star(0, 0, 4, 35, 8), "#6fa8ac");
  for (let i = 0; i < 4; i++)
    pen.at(0, 0, () => pen.flat("M0 0v-35l5.7 29.3z", "#4c858f"), 1, (i * Math.PI) / 2);
  pen.flat(oval(0, 0, 3.5), PALETTE.paper);
}

const BLOOMS = ["#ffffff", "#ffd95e", "#ff9fb0", "#b9a8ff"];

/** Drifts of clover in flower. @param {Pen} pen @param {Area} area @param {Island} island */
function paintMeadows(pen, area, island) {
  const { ground } = HOME_LOOK.palette;
  for (let y = area.top - 1; y <= area.bottom; y++) {
    for (let x = area.left - 1; x <= area.right; x++) {
      if (noise(x / 2.6, y / 2.2, 12) < 0.66 || island.bare?.(x, y)) continue;
      const bloom = BLOOMS[Math.floor(noise(x / 5, y / 5, 13) * 7) % BLOOMS.length];
      for (let i = 0; i < 4; i++) {
        const paint = () => {
          pen.flat(oval(-3, 3, 3.6, 2.2) + oval(3, 3.5, 3.2, 2), shaded(ground, 0.14));
          if (i) pen.line(star(0, 0, 5, 2.2, 0.8), bloom, 2).flat(oval(0, 0, 1.1), "#f09a38");
        };
        pen.at(x + hash(x, y, 20 + i), y + hash(x, y, 30 + i), paint, (0.7 + i * 0.13) / UNIT);
      }
    }
  }
}

const LANDMARKS = {
  /** @param {Pen} pen */
  lighthouse(pen) {
    const red = "#e0584c";
    pen
      .solid("M-15 0l5-58h20l5 58q-15 7-30 0z", PALETTE.paper, 4)
      .solid("M-13.7-15l1.1-13q12.6 5 25.2 0l1.1 13q-13.7 6-27.4 0z", red, 2)
      .solid("M-11.5-41l1-11q10.5 4 21 0l1 11q-11.5 5-23 0z", red, 2);
    pen.solid("M-4 3v-8a4 4 0 0 1 8 0v8z", "#7d5638", 0).flat(box(-2, -36, 4, 6, 2), "#35566c");
    pen
      .solid(box(-8, -75, 16, 15), "#ffe9a0", 0)
      .flat(oval(0, -68, 4), "#fff")
      .line("M-4-75v14M4-75v14", "#4d5866")
      .solid(box(-14, -62, 28, 4), "#4d5866", 1);
    pen.solid("M-12-75q5-9 12-11q7 2 12 11z", red).solid(oval(0, -88, 1.8), PALETTE.brass, 0);
  },
  /** @param {Pen} pen */
  palm(pen) {
    pen
      .rod("M0 0q-3-22 7-42", "#a8784c", 5)
      .line("M-3-8h5M-3-17l5 1M0-26l5 1M2-34l5 2", "#7d5638", 1.2);
    for (const [size, turn] of [
      [1, 0.55],
      [-1, 0.5],
      [1.05, -0.15],
      [-1.05, -0.2],
      [0.8, -0.95],
      [-0.75, -0.9],
    ]) {
      pen.at(
        7,
        -44,
        () => pen.solid("M0 0q14-13 29 4l-7-3-1 3-5-4-2 3-4-4z", turn > 0 ? "#3f8f58" : "#58ac60"),
        size,
        turn,
      );
    }
    pen.solid(oval(4, -41, 2.8), "#7d5638", 1).solid(oval(10, -40, 2.8), "#7d5638", 1);
  },
  /** @param {Pen} pen */
  boat(pen) {
    pen
      .line(oval(0, -1, 33, 12), "#ffffff70", 1.6)
      .solid("M-27-10q24-10 56-2q-6 17-26 18h-16q-12-3-14-16z", "#d8614e", 3);
    pen
      .solid("M-27-11q24-13 56-1q-26 16-52 7z", PALETTE.paper, 0)
      .flat("M-23-10q20-10 45-2q-20 11-42 5z", "#8a5c3c")
      .line("M-10-14l1 10M6-15v10", "#d8b07a", 4)
      .rod("M-4-9l-16 17", "#d8b07a", 1.6);
  },
};

export class HomeIsland extends Island {
  /** @param {Home} home */
  constructor(home) {
    super({ x: home.origin[0], y: home.origin[1], terrain: home.terrain }, HOME_LOOK, {
      x: 1,
      y: 0,
    });
    const [x, y] = home.respawn;
    const ways = home.sockets.filter(
      ({ position }) => Math.abs(position[0] + 0.5 - x) < 1 || Math.abs(position[1] + 0.5 - y) < 1,
    );
    const stones = ways.flatMap(({ position }) =>
      steppingStones({ x, y }, { x: position[0] + 0.5, y: position[1] + 0.5 }),
    );
    this.inlay = (/** @type {Pen} */ pen, /** @type {Area} */ area) => {
      paintMeadows(pen, area, this);
      const worn = mix(HOME_LOOK.palette.ground, PAVING, 0.62);
      for (const stone of stones) {
        pen.flat(
          oval(stone.x, stone.y + 0.05, stone.size, stone.size * 0.72),
          shaded(HOME_LOOK.palette.ground, 0.18),
        );
        pen.flat(
          oval(stone.x, stone.y, stone.size, stone.size * 0.72),
          lit(worn, stone.size - 0.2),
        );
      }
      pen.at(x, y, () => compassRose(pen), 1 / UNIT);
    };
    this.bare = (/** @type {number} */ cellX, /** @type {number} */ cellY) =>
      Math.hypot(cellX + 0.5 - x, cellY + 0.5 - y) < ROSE_UNITS + 0.7 ||
      stones.some((stone) => Math.hypot(cellX + 0.5 - stone.x, cellY + 0.5 - stone.y) < 0.7);
    this.landmarks = this.#place(home);
  }

  /**
   * The first rock has the lighthouse, and each other outcrop a palm.
   * @param {Home} home
   * @returns {Landmark[]}
   */
  #place({ origin: [left, top], terrain }) {
    /** @type {Landmark[]} */
    const marks = [];
    terrain.forEach((row, j) => {
      for (let i = row.indexOf("#"); i >= 0; i = row.indexOf("#", i + 1)) {
        const [x, y] = [left + i + 0.5, top + j + 0.25];
        if (marks.every((mark) => Math.hypot(mark.x - x, mark.y - y) > 2))
          marks.push({ x, y, look: marks.length ? "palm" : "lighthouse" });
      }
    });
    const row = Math.floor(terrain.length * 0.9);
    return [
      ...marks,
      { x: left + terrain[row].search(/[^~]/) - 1.6, y: top + row + 1.3, look: "boat" },
    ];
  }
}

/** @type {(from: import("./scene.js").Point, to: import("./scene.js").Point) => {x: number, y: number, size: number}[]} */
const steppingStones = (from, to) => {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return Array.from({ length: Math.max(0, Math.floor((length - ROSE_UNITS) / 0.85)) }, (_, i) => {
    const [along, aside] = [
      ROSE_UNITS + 0.5 + i * 0.85,
      Math.sin(i * 0.6) * 0.35 + (i % 2) * 0.22 - 0.11,
    ];
    return {
      x: from.x + dx * along - dy * aside,
      y: from.y + dy * along + dx * aside,
      size: 0.22 + hash(i, Math.round(dx * 2 + dy)) * 0.12,
    };
  });
};

/** @param {import("./view.js").View} view @param {Landmark} landmark */
export function drawLandmark(view, { x, y, look }) {
  const sprite = view.sprite(look, [42, 92, 14], LANDMARKS[look]);
  const sway = Math.sin(view.ambient * 1.1 + x);
  if (look === "lighthouse") {
    view.stamp(sprite, x, y);
    view.glow(x, y - 2.1, 1.5, "#ffe9a0", 0.75 + sway * 0.2);
  } else view.pose(sprite, x, y + (look === "boat" ? sway * 0.04 : 0), 1, 1, sway * 0.035);
}
