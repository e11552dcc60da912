/** The lighthouse: its tower, its lenses, and the beams that they sweep over the island. */

import { TAU } from "./maths.js";
import { PALETTE, faded, lit, shaded } from "./palette.js";
import { UNIT, box, oval, star } from "./pen.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Point} Point */

/** Art pixels from the middle of the footprint to the top of the vane, and to the lamp. */
export const TOWER_RISE = 128;
const LAMP_RISE = 93;
const BEAM_UNITS = 34;
const TURN_PER_S = 0.22;
const WHITEWASH = "#f3ead8";
const STONE = "#8d8f98";
const IRON = "#3d4654";
const LIGHT = "#fff3c4";

/** Half the tower's width, which tapers from its foot to its gallery. @param {number} y */
const girth = (y) => 22 + (y - 16) * 0.1;

/** A band of the tower, bowed as a cylinder's is. @param {number} top @param {number} foot */
const drum = (top, foot) =>
  `M${-girth(top)} ${top}q${girth(top)} 7 ${2 * girth(top)} 0L${girth(foot)} ${foot}` +
  `q${-girth(foot)} 8 ${-2 * girth(foot)} 0z`;

/** @param {Pen} pen @param {{colour: string}} look @param {number} w @param {number} h */
export function paintTower(pen, { colour }, w, h) {
  pen
    .solid(box(1 - w, 4 - h, 2 * w - 2, 2 * h - 6, 9), STONE, 4)
    .line(`M${4 - w} ${h - 9}H${w - 5}M-18 ${h - 9}v6M17 ${h - 9}v6`, shaded(STONE, 0.3))
    .solid(drum(-78, 16), WHITEWASH, 6);
  for (const top of [-62, -26])
    pen.flat(drum(top, top + 18), colour).flat(
      `M${girth(top) - 4} ${top + 1}l4-1L${girth(top + 18)} ${top + 18}l-4 1.4z`,
      shaded(colour, 0.26),
    );
  pen
    .solid("M-6 20v-12a6 6 0 0 1 12 0v12z", "#7d5638", 1.5)
    .flat(oval(3, 13, 1), PALETTE.brass)
    .solid(box(-9, 20, 18, 5), lit(STONE, 0.2), 1)
    .solid(oval(0, -78, 20, 6), IRON, 1.5)
    .solid(box(-10, -104, 20, 25, 2), "#41607a", 2)
    .flat(oval(0, -LAMP_RISE, 4.5, 6), "#7891a6")
    .line("M-4-103v22M4-103v22", IRON, 1.2)
    .line("M-19-78v-8M-11-74v-8M0-72v-8M11-74v-8M19-78v-8M-19-86q19 11 38 0", PALETTE.brass, 1.3)
    .solid("M-14-103q2-13 14-16q12 3 14 16z", colour, 3)
    .rod("M0-119v-4", IRON, 1.4)
    .solid(oval(0, -124, 2), PALETTE.brass, 0);
}

/** A lens in its brass ring, about 28 art pixels across. @param {Pen} pen @param {string} colour @param {boolean} isSet */
export function lensIcon(pen, colour, isSet) {
  if (isSet) pen.glow(0, 0, 16, colour, 1);
  const glass = isSet ? colour : shaded(colour, 0.62);
  pen
    .solid(oval(0, 0, 11), isSet ? PALETTE.brass : STONE, 1.5)
    .solid(oval(0, 0, 8), glass, 2)
    .line(oval(0, 0, 5.2) + oval(0, 0, 2.4), lit(glass, 0.4), 0.9);
  if (isSet) pen.flat(star(-4, -4, 4, 5, 1.1), "#fff");
}

/** Whether the tower covers someone who stands there. @param {Point} middle @param {Point} spot */
export const hidesBehind = (middle, spot) =>
  Math.abs(spot.x - middle.x) < 1.1 && spot.y < middle.y && spot.y > middle.y - TOWER_RISE / UNIT;

/** The lenses that are set, which wind up the tower. @param {View} view @param {Point} middle @param {string[]} colours */
export function drawLenses(view, { x, y }, colours, alpha = 1) {
  colours.forEach((colour, i) => {
    const gem = view.sprite(`lens ${colour}`, [8, 8, 8], (pen) =>
      pen.at(0, 0, () => lensIcon(pen, colour, true), 0.46),
    );
    const rise = 5 + (i * 66) / Math.max(6, colours.length);
    view.stamp(gem, x + (i % 2 ? 7 : -7) / UNIT, y - rise / UNIT, alpha);
  });
}

/** @param {View} view @param {Point} lamp @param {number} turn @param {string} colour @param {number} reach @param {number} strength */
function drawBeam(view, lamp, turn, colour, reach, strength) {
  const ctx = view.frame(lamp.x, lamp.y, turn);
  const fade = ctx.createLinearGradient(0, 0, reach, 0);
  fade.addColorStop(0, faded(colour, strength));
  fade.addColorStop(0.7, faded(colour, strength * 0.45));
  fade.addColorStop(1, faded(colour, 0));
  ctx.fillStyle = fade;
  for (const spread of [2.2, 1.1]) {
    ctx.beginPath();
    ctx.moveTo(0, -0.1);
    ctx.lineTo(reach, -spread);
    ctx.lineTo(reach, spread);
    ctx.lineTo(0, 0.1);
    ctx.fill();
  }
}

/**
 * A beam for each lens. While the last warden is called, they all fall on its lair.
 * @param {View} view @param {Point} middle @param {import("./scene.js").SceneLighthouse} lighthouse
 */
export function drawBeams(view, { x, y }, { colours, lair, won }) {
  const lamp = { x, y: y - LAMP_RISE / UNIT };
  if (lair) {
    const [dx, dy] = [lair.x - lamp.x, lair.y - lamp.y];
    drawBeam(view, lamp, Math.atan2(dy, dx), LIGHT, Math.hypot(dx, dy), 0.3);
  } else if (view.sees(lamp.x, lamp.y, BEAM_UNITS * 0.8))
    colours.forEach((colour, i) => {
      const turn = view.ambient * TURN_PER_S + (i * TAU) / colours.length;
      drawBeam(view, lamp, turn + 0.5, lit(colour, 0.25), BEAM_UNITS, 0.3);
    });
  if (!colours.length || !view.sees(lamp.x, lamp.y, 4)) return;
  view.glow(lamp.x, lamp.y, 0.9 + colours.length * 0.2, LIGHT, 1);
  view.glow(lamp.x, lamp.y, 0.5, "#ffffff", 1);
  if (!won) return;
  const crown = view.sprite("lighthouse star", [34, 34, 34], (pen) =>
    pen.flat(star(0, 0, 8, 33, 5), "#ffe9a0b0").flat(star(0, 0, 4, 18, 4), "#ffffff"),
  );
  view.pose(crown, lamp.x, lamp.y, 1, 1, -view.ambient * TURN_PER_S);
}
