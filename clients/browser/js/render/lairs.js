/** What shows of a warden besides its body: its lair, the cache left there, and its fury. */

import { TAU } from "./maths.js";
import { PALETTE, lit, shaded } from "./palette.js";
import { box, oval, star } from "./pen.js";

/** @typedef {import("./view.js").View} View */

/**
 * @typedef {object} SceneLair
 * @property {number} socket
 * @property {number} x
 * @property {number} y
 * @property {string} warden Who keeps it, or kept it.
 * @property {"kept" | "stocked" | "empty"} state
 */

/** A worn circle of runes, which glow until the warden falls. @param {View} view @param {SceneLair} lair @param {string} colour */
export function drawLair(view, { x, y, state }, colour) {
  const rune = state === "kept" ? lit(colour, 0.35) : "#ffffff40";
  const floor = view.sprite(`lair ${rune}`, [78, 78, 78], (pen) => {
    pen.flat(oval(0, 0, 72), "#101a3030").line(oval(0, 0, 72) + oval(0, 0, 54), "#101a3050", 2.5);
    pen.line(star(0, 0, 8, 52, 30), "#101a3038", 2);
    const glyphs = ["M-4-59l4-9 4 9", "M-4-67h8l-8 8h8", "M0-68v10M-4-65l8 4"];
    for (let i = 0; i < 12; i++)
      pen.at(0, 0, () => pen.line(glyphs[i % 3], rune, 2), 1, (i * TAU) / 12);
  });
  view.stamp(floor, x, y);
}

/** A great clam, agape while there is anything in it. @param {View} view @param {SceneLair} lair @param {string} colour */
export function drawCache(view, { x, y, state }, colour) {
  const stocked = state === "stocked";
  const clam = view.sprite(`cache ${colour} ${stocked}`, [30, 44, 14], (pen) => {
    const shell = stocked ? lit(colour, 0.25) : "#a9a7a6";
    pen.shadow(26, 3);
    pen
      .solid("M-16-8q-14-12-6-20q2-8 10-7q5-7 12-3q7-4 12 3q8-1 10 7q8 8-6 20z", shell, 3)
      .line("M-8-10l-9-17M-3-10l-5-22M3-10l5-22M8-10l9-17", shaded(shell, 0.35), 1.2)
      .solid(oval(0, -7, 22, 7), "#3a2440", 0);
    if (stocked)
      pen
        .solid("M-15-6l3-13 6 12z", "#f3e9cf", 1)
        .solid(box(5, -15, 11, 10, 4), "#8474ec", 1)
        .solid(oval(-1, -12, 7), PALETTE.brass)
        .flat(star(-3, -15, 4, 5, 1.2), "#fff");
    pen.solid("M-23-7q23 9 46 0q-3 14-23 14t-23-14z", shell, 3);
  });
  if (stocked) view.glow(x, y - 0.3, 1.8, PALETTE.amber, 0.8 + 0.2 * Math.sin(view.ambient * 3));
  view.stamp(clam, x, y);
}

/**
 * Spurs that circle a warden: one ring of them for each form past its first.
 * @param {View} view @param {import("./scene.js").SceneEnemy} enemy
 * @param {{radius: number, colour: string}} kind
 */
export function drawFury(view, { x, y, form = 0 }, { radius, colour }) {
  for (let ring = 0; ring < form; ring++) {
    const turn = view.ambient * (ring % 2 ? -1.2 : 1.2);
    const ctx = view.frame(x, y + radius * 0.3, turn);
    for (let i = 0; i < 6; i++) {
      ctx.beginPath();
      ctx.arc(0, 0, radius * 1.45 + ring * 0.3, (i * TAU) / 6, ((i + 0.55) * TAU) / 6);
      view.edged(lit(colour, 0.4), 0.1);
    }
  }
}
