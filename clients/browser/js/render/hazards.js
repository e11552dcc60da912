/** Geysers and barrels: how they stand, and how they go off. */

import { TAU, clamp, easeOut, hump } from "./maths.js";
import { PALETTE, lit, shaded } from "./palette.js";
import { UNIT, oval, star } from "./pen.js";
import { PHASE } from "./scene.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./flourishes.js").Flourishes} Flourishes */
/** @typedef {import("./scene.js").Point} Point */

const STONE = "#7d7f8c";
const FIRE = "#ff8c2e";

/** Painted as in `creatures.js`. @type {Record<string, (pen: Pen, colour: string, pose: {phase: number}) => void>} */
export const HAZARDS = {
  geyser(pen, colour, { phase }) {
    pen
      .flat(oval(0, -4, 21, 10), "#e9dc9a88")
      .solid("M-16-3q3-9 8-12h16q5 3 8 12q-16 9-32 0z", STONE, 3)
      .line("M-9-9l-3 6M1-8l1 8M9-9l3 5", shaded(STONE, 0.4), 1)
      .solid(oval(0, -14, 8.5, 4), phase === PHASE.telegraph ? lit(colour, 0.6) : colour, 0)
      .flat(oval(-2, -15, 3, 1.1), PALETTE.foam);
  },
  barrel(pen, colour, { phase }) {
    const staves = phase === PHASE.telegraph ? lit(colour, 0.35) : colour;
    pen
      .solid("M-10-1q-5-12 0-25h20q5 13 0 25q-10 4-20 0z", staves, 3)
      .line("M-11.5-6q11.5 4 23 0M-11.5-21q11.5 4 23 0", "#4a4650", 2.2)
      .solid(oval(0, -26, 10, 3.6), lit(staves, 0.2), 0)
      .flat("M0-17q6 5 3 9q-3 3-6 0q-2-3 1-5q0 2 1 2q2-2 1-6z", "#ffe34a")
      .rod("M0-26q0-6 5-7", PALETTE.paper, 1.2);
    if (phase === PHASE.telegraph) pen.solid(star(6, -34, 6, 6, 2.5), "#ffe34a", 0);
  },
};

/**
 * One that lies in the ground is there at rest too, when the host has it for dead.
 * @param {import("./view.js").View} view @param {import("./scene.js").EnemyLook} kind
 * @param {import("./scene.js").SceneEnemy} enemy @param {import("./motion.js").Motion} motion
 * @param {(pen: Pen, colour: string, pose: {step: number, phase: number}) => void} paint
 */
export function drawHazard(view, { look, colour, radius, buried }, enemy, motion, paint) {
  const [size, primed] = [(radius * UNIT * 1.08) / 13, enemy.phase === PHASE.telegraph];
  const [x, y] = [enemy.x, enemy.y + radius * 0.55];
  if (!buried && enemy.phase >= PHASE.attack) {
    const scorch = view.sprite("scorch", [26, 26, 26], (pen) =>
      pen.flat(star(0, 0, 9, 25, 14), "#1a141a88"),
    );
    const fading = enemy.phase === PHASE.dead ? view.now - motion.phaseAt : 0;
    return view.pose(scorch, x, enemy.y, 1, 0.6, 0, clamp(1.4 - fading));
  }
  const pose = { step: 0, phase: primed ? PHASE.telegraph : PHASE.idle };
  const sprite = view.sprite(`${look} ${colour} ${radius} ${primed}`, [24 * size, 42 * size, 8 * size], (pen) =>
    pen.at(0, 0, () => paint(pen, colour, pose), size),
  );
  const swell = primed ? enemy.progress * 0.16 : 0;
  const shake = primed && !view.calm ? Math.sin(view.now * 60) * 0.04 * enemy.progress : 0;
  view.pose(sprite, x + shake, y, 1 + swell, 1 + swell);
  if (buried) drawSteam(view, x, y - 0.5 * size, enemy.id, primed ? 4 : 1);
}

/** @param {import("./view.js").View} view @param {number} x @param {number} y @param {number} id @param {number} haste */
function drawSteam(view, x, y, id, haste) {
  for (let i = 0; i < 3; i++) {
    const age = (view.ambient * 0.35 * haste + i / 3 + id * 0.37) % 1;
    view.glow(x + Math.sin(age * TAU + i) * 0.12, y - age, 0.4, PALETTE.foam, hump(age));
  }
}

/** @param {Flourishes} flourishes @param {Point} at @param {string} colour @param {number} radius */
function spout(flourishes, { x, y }, colour, radius) {
  const { view } = flourishes;
  flourishes.play(0.7, (age) => {
    const column = view.sprite(`spout ${colour}`, [26, 104, 6], (pen) =>
      pen
        .solid("M-8 0q-2-40-5-66q-13-2-9-14q-3-14 11-13q4-11 12-7q10-5 12 7q13 0 9 13q4 12-9 14q-3 26-5 66q-8 4-16 0z", lit(colour, 0.55), 3)
        .line("M-2-6q-1-40-3-66M4-20l2-40M-14-82q2-8 10-6", PALETTE.foam, 2.4),
    );
    view.pose(column, x, y - 0.15, 0.7 + age * 0.6, easeOut(age * 4), 0, (1 - age) * 2.5);
  });
  flourishes.ring({ x, y }, PALETTE.foam, 0.3, radius, 0.5);
  flourishes.burst({ x, y }, colour, 14, radius, 2.2);
}

/** @param {Flourishes} flourishes @param {Point} at @param {string} colour @param {number} radius */
function explode(flourishes, { x, y }, colour, radius) {
  const { view } = flourishes;
  flourishes.play(0.4, (age) => {
    const ball = view.sprite("fireball", [66, 66, 66], (pen) =>
      pen
        .solid(star(0, 0, 11, 62, 44), FIRE, 5)
        .flat(star(0, 0, 9, 42, 28), "#ffe34a")
        .flat(star(0, 0, 7, 22, 15), "#fffdf0"),
    );
    const size = (radius / 2) * (0.4 + easeOut(age * 2) * 0.6);
    view.pose(ball, x, y - 0.2, size, size * 0.9, age * 0.4, (1 - age) * 2);
  });
  flourishes.burst({ x, y }, colour, 12, radius * 1.2, 1.6);
  flourishes.burst({ x, y }, "#3a3440", 9, radius * 0.6, -1.8);
}

/** @param {Flourishes} flourishes @param {import("./scene.js").EnemyLook} kind @param {Point} at */
export function showEruption(flourishes, { buried, colour, attacks }, at) {
  (buried ? spout : explode)(flourishes, at, colour, attacks[0].radius);
}
