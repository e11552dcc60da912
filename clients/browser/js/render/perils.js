/** How a hazard going off, a block and a mending are shown. */

import { showEruption } from "./hazards.js";
import { hump } from "./maths.js";
import { PALETTE } from "./palette.js";

/** @typedef {import("./scene.js").Point} Point */

const FELT_UNITS = 6;

/**
 * A thread of light from a mender to its patient.
 * @param {import("./flourishes.js").Flourishes} flourishes
 * @param {Point} from @param {Point} to
 */
function showMending(flourishes, from, to) {
  const { view } = flourishes;
  flourishes.play(0.7, (age) => {
    const ctx = view.frame();
    ctx.beginPath();
    ctx.moveTo(from.x, from.y - 0.6);
    ctx.quadraticCurveTo((from.x + to.x) / 2, (from.y + to.y) / 2 - 1.6, to.x, to.y - 0.4);
    view.edged(PALETTE.good, 0.04 + hump(age) * 0.1, hump(age) * 2);
  });
  flourishes.ring(to, PALETTE.good, 1, 0.3, 0.6);
  flourishes.number(to, "✚", PALETTE.good, 14);
}

/** @param {import("./reactions.js").Stage} stage @param {import("./scene.js").Cue} cue */
export function showPeril({ scene, flourishes, shake }, cue) {
  if (cue.type === "tend") showMending(flourishes, cue, cue.to);
  if (cue.type === "block") flourishes.number(cue, "Blocked", PALETTE.steel, 11);
  if (cue.type === "spout" || cue.type === "blast")
    showEruption(flourishes, scene.content.enemies[cue.kind], cue);
  if (cue.type === "blast" && Math.hypot(cue.x - scene.focus.x, cue.y - scene.focus.y) < FELT_UNITS)
    shake(0.18);
}
