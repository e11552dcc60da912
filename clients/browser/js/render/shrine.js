/** A land's shrine: two horns of old stone, and between them a light that goes out once it is taken. */

import { TAU } from "./maths.js";
import { PALETTE, lit, shaded } from "./palette.js";
import { box, oval, star } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */

export const SHRINE_LIGHT = "#e59bff";
const STONE = "#9aa3b5";
const MOSS = "#6fae78";

/** @param {Pen} pen @param {boolean} isLit */
function paintStones(pen, isLit) {
  const runes = isLit ? SHRINE_LIGHT : shaded(STONE, 0.4);
  pen.shadow(32, 5).solid("M-29-1v5a29 12 0 0 0 58 0v-5z", shaded(STONE, 0.3), 0);
  pen.solid(oval(0, -1, 29, 12), STONE, 1).line(oval(0, -1, 21, 8), runes, 1.2);
  for (const side of [-1, 1]) {
    const horn = () =>
      pen
        .solid("M14-3q9-18 1-36q-3-7-8-13q15 7 19 22q3 14 0 26q-6 3-12 1z", lit(STONE, 0.12), 2.5)
        .line("M22-11v-4m1-4l-2-3 2-3m-2-4l-1-3", runes, 1.4)
        .flat("M14-3q2-6 5-4t7-1v4q-6 3-12 1z", MOSS);
    pen.at(0, 0, horn, side);
  }
  pen.solid(box(-4.5, -12, 9, 12), STONE).solid("M-11-17q11 3 22 0q-1 8-11 8t-11-8z", lit(STONE, 0.2));
  pen.flat(oval(0, -16.5, 8.5, 1.8), runes);
}

/** @param {Pen} pen */
const paintLight = (pen) =>
  pen
    .solid("M0-11l7 11-7 11-7-11z", SHRINE_LIGHT)
    .flat("M0-11l-7 11h7z", lit(SHRINE_LIGHT, 0.6))
    .flat(star(0, 0, 4, 5, 1.4), PALETTE.paper);

/**
 * @param {import("./view.js").View} view @param {import("./scene.js").SceneLand} land
 * @param {{x: number, y: number, alpha: number} | undefined} drift
 * @returns {{y: number, draw: () => void}[]}
 */
export function shrineOn(view, { layout, shrineIsLit = false }, drift) {
  if (!layout.shrine || !drift) return [];
  const [x, y] = [layout.shrine[0] + 0.5 + drift.x, layout.shrine[1] + 0.5 + drift.y];
  const draw = () => {
    const stones = view.sprite(`shrine ${shrineIsLit}`, [35, 56, 22], (pen) =>
      paintStones(pen, shrineIsLit),
    );
    view.stamp(stones, x, y, drift.alpha);
    if (!shrineIsLit) return;
    const top = y - 1.1 + Math.sin(view.ambient * 2) * 0.07;
    view.glow(x, top, 2, SHRINE_LIGHT, drift.alpha);
    view.stamp(view.sprite("shrine light", [10, 14, 14], paintLight), x, top, drift.alpha);
    for (let mote = 0; mote < 5; mote++) {
      const age = (view.ambient * 0.3 + mote / 5) % 1;
      const sway = Math.sin((age + mote * 0.4) * TAU) * 0.5;
      view.glow(x + sway, y - 0.4 - age * 2.4, 0.22, PALETTE.paper, (1 - age) * drift.alpha);
    }
  };
  return view.sees(x, y) ? [{ y: y - 0.2, draw }] : [];
}
