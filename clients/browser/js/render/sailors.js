/** The players. Each is painted facing east, with the origin between the feet. */

import { HELD } from "./icons.js";
import { TAU, clamp, easeOut, hump, lerp } from "./maths.js";
import { PALETTE, lit, playerStyle, shaded } from "./palette.js";
import { box, oval } from "./pen.js";
import { blanch } from "./view.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./view.js").View} View */
/** @typedef {import("./motion.js").Motion} Motion */
/** @typedef {import("./scene.js").ScenePlayer} ScenePlayer */
/** @typedef {{colour: string, step: number, away: boolean, out: boolean, armour?: string}} Dress `step` is -1 to 1; `out` is out cold. */

const SKIN = "#f0bf94";
const BOOTS = "#3c4258";
const STEPS = 6;
const SWING_S = 0.26;
export const FEET = 0.22;

/** @param {Pen} pen @param {number} step @param {string} colour */
function legs(pen, step, colour, width = 4) {
  for (const side of [1, -1]) {
    const [x, lift] = [side * 3.2 + step * side * 4.5, Math.max(0, step * side) * 2.5];
    pen.rod(`M${side * 3} -9L${x} ${-2 - lift}h1.5`, colour, width);
  }
}

/**
 * @param {Pen} pen @param {number} x @param {number} y @param {boolean} out @param {string} colour
 */
function eyes(pen, x, y, out, colour) {
  if (out)
    pen.line(
      `M${x - 4} ${y - 1.3}l2.6 2.6m0-2.6l-2.6 2.6M${x + 1.4} ${y - 1.3}l2.6 2.6m0-2.6l-2.6 2.6`,
      colour,
    );
  else pen.flat(oval(x - 2.6, y, 1.15, 1.8) + oval(x + 2.6, y, 1.15, 1.8), colour);
}

/** @type {Record<string, (pen: Pen, dress: Dress) => void>} */
export const FRAMES = {
  harpooner(pen, { colour, step, away, out, armour }) {
    legs(pen, step, BOOTS);
    pen.solid(`M-4-21q-5 ${step * 2} -10 ${2 + step * 2}l2 4q5-1 9-3z`, PALETTE.paper, 1);
    pen.solid("M-6-21h12q3 6 3 14q-9 3-18 0q0-8 3-14z", colour, 2.5);
    if (armour) pen.solid(box(-6, -20, 12, 9, 3), armour);
    pen.line("M-8-11q8 2 16 0", "#5c4030", 2);
    if (!away) pen.flat(box(0.5, -12, 3.6, 3.6, 0.6), PALETTE.brass);
    pen
      .rod("M-5-20q5 2 10 0", PALETTE.paper, 2.4)
      .solid(oval(0.5, -27, 8, 7), away ? "#7a4a30" : SKIN, 1.4);
    if (away) pen.solid(oval(0, -15, 4.5), "#c9b27c", 1).line(oval(0, -15, 2), "#7a5c3c");
    else {
      pen
        .flat("M-7.5-30h4q0 5-2.5 7q-2-3-1.5-7z", "#7a4a30")
        .flat(oval(-1.6, -23.6, 1.6, 1) + oval(7, -23.8, 1.1, 1), "#f0907c");
      eyes(pen, 2.8, -26.4, out, PALETTE.ink);
    }
    pen
      .solid("M-7-33q0-8 7.5-8t7.5 8z", lit(colour, 0.12))
      .solid("M-13-27q2-7 8-7h11q5 0 7 3q-12-2-19 1q-3 3-7 3z", colour, 1);
    pen.line("M-5.5-35.5h12", PALETTE.paper, 1.4);
  },
  lamplighter(pen, { colour, step, away, out, armour }) {
    const lamp = (/** @type {number} */ x) =>
      pen
        .rod(`M${x + 5}-14v-26q0-3-5-2`, "#7d5638", 1.4)
        .solid(box(x - 2.6 + step * 0.6, -40, 5.2, 7, 2), "#ffe680", 0)
        .flat(oval(x + step * 0.6, -36.4, 1.2, 1.8), "#fffdf0");
    legs(pen, step, BOOTS, 3.4);
    if (!away) lamp(-13);
    pen.solid(`M-5-22h10q4 8 5 17q-10 3-${21 + step} 0q2-9 ${6 + step}-17z`, colour, 2.5);
    if (armour) pen.solid(box(-5.5, -20, 11, 9, 3), armour);
    if (!away) pen.line("M2-11v6", shaded(colour, 0.45)).flat(oval(2, -19, 1.6), PALETTE.brass);
    pen.solid("M-8-26q-1-9 3-11l-2-6q16 2 16 16q0 6-8 6t-9-5z", lit(colour, 0.12), 2);
    if (away) return void lamp(-5);
    pen.solid(oval(2.6, -27.4, 5.4, 4.8), "#2a2438", 0);
    eyes(pen, 3, -27.4, out, "#ffe680");
  },
  bathynaut(pen, { colour, step, away, out, armour }) {
    const tank = (/** @type {number} */ x) =>
      pen.solid(box(x, -24, 8, 16, 4), PALETTE.steel).line(`M${x} -14h8`, PALETTE.danger, 1.8);
    legs(pen, step * 0.8, shaded(PALETTE.brass, 0.4), 5.5);
    if (!away) tank(-15);
    pen.solid("M-8-22h16q5 8 2 15q-10 3-20 0q-3-7 2-15z", colour, 2.5);
    if (armour) pen.solid(box(-7.5, -20, 15, 9, 3), armour);
    pen
      .line("M-10-10.5q10 2 20 0", BOOTS, 2.4)
      .rod("M-7-20q7 3 14 0", shaded(PALETTE.brass, 0.15), 3);
    pen
      .rod("M0-39v-3h3", colour, 2.2)
      .solid(oval(0, -29.5, 10.5, 10), PALETTE.brass, 3)
      .line("M-7-33q1-3.5 5-4.5", lit(PALETTE.brass, 0.7), 1.6);
    if (away) return void (tank(-8.5), tank(0.5));
    pen
      .solid(oval(3, -28.5, 6.6), lit(PALETTE.brass, 0.35), 0)
      .flat(oval(3, -28.5, 5.2), "#17394e")
      .solid(oval(-8, -28, 1.4, 2.6), "#7fd8e0", 0);
    eyes(pen, 3.4, -28.3, out, "#a8f6ff");
  },
};

/** @param {Pen} pen @param {string} look @param {Dress} dress */
export function paintSailor(pen, look, dress) {
  FRAMES[look](pen, dress);
}

/**
 * What a frame holds before any gear is made.
 * @type {Record<string, {icon: string, colour: string}>}
 */
const BARE_HANDS = {
  harpooner: { icon: "spear", colour: "#e9e2cc" },
  lamplighter: { icon: "axe", colour: PALETTE.brass },
  bathynaut: { icon: "hammer", colour: "#8793a0" },
};

/**
 * @param {Pen} pen @param {string} look @param {{icon: string, colour: string} | undefined} [item]
 */
export function paintHeld(pen, look, item) {
  const { icon, colour } = item && Object.hasOwn(HELD, item.icon) ? item : BARE_HANDS[look];
  HELD[icon](pen, colour);
  pen.solid(oval(0, 0, 2.6), look === "bathynaut" ? BOOTS : SKIN, 0.8);
}

/**
 * How far the weapon is turned from the aim: drawn back, swept through, then at rest.
 * @param {Motion} motion @param {number} now
 */
function weaponTurn({ windup, swingAt, hit }, now) {
  const rest = -0.55;
  const [back, through] = hit?.heavy ? [-2.8, 1.9] : hit?.backhand ? [1.3, -1.7] : [-1.9, 1.1];
  if (windup)
    return lerp(rest, windup.spark ? 0 : back, easeOut((now - windup.at) / windup.seconds));
  const swung = (now - swingAt) / SWING_S;
  return swung < 0.3
    ? lerp(back, through, easeOut(swung / 0.3))
    : lerp(through, rest, clamp((swung - 0.3) / 0.7) ** 2);
}

/**
 * @param {View} view @param {import("./scene.js").Content} content @param {ScenePlayer} player
 * @param {Motion} motion
 */
export function drawSailor(view, content, player, motion) {
  const { now } = view;
  const { look } = content.frames[player.frame];
  const { colour } = playerStyle(player.slot);
  const out = player.life === "downed";
  const side = Math.cos(player.facing) < 0 ? -1 : 1;
  const away = !out && Math.sin(player.facing) < -0.72;
  const flash = now - motion.hitAt < 0.1;
  const picture = out || flash ? -1 : motion.step(STEPS, 2.1);
  const step = picture < 0 ? 0 : Math.sin(((picture + 0.5) / STEPS) * TAU);
  const armour = content.items[player.armour ?? ""]?.colour;
  const body = view.bodySprite(
    motion,
    `${look} ${colour} ${step.toFixed(1)} ${away} ${out} ${armour} ${flash}`,
    [18, 46, 4],
    (pen) => {
      paintSailor(pen, look, { colour, step, away, out, armour });
      if (flash) blanch(pen);
    },
  );
  const [x, feet] = [player.x, player.y + FEET];
  if (out)
    return view.pose(
      body,
      x + side * 0.55,
      feet - 0.2,
      side,
      1,
      -side * lerp(1.5, 0.9, (player.revive ?? 0) ** 3),
    );

  if (motion.windup && now > motion.windup.at + motion.windup.seconds + 0.15) motion.windup = null;
  const dash = hump((now - motion.dashAt) / 0.28);
  const hop = picture < 0 ? 0 : Math.abs(Math.sin((motion.stride / 2.1) * TAU)) * 0.08;
  const breath = Math.sin(view.ambient * 2.6 + player.id) * 0.018;
  const lean =
    side * (hump((now - motion.swingAt) / SWING_S) * 0.2 - hump((now - motion.hitAt) / 0.25) * 0.3);
  const held = (now - motion.harvestAt < 1.2 ? player.tool : player.weapon) ?? "";
  const weapon = view.sprite(`held ${look} ${held}`, [32, 16, 16], (pen) =>
    paintHeld(pen, look, content.items[held]),
  );
  const turn = player.facing + side * weaponTurn(motion, now);
  const hand = {
    x: x + side * 0.14 + Math.cos(turn) * 0.22,
    y: feet - 0.4 - hop + Math.sin(turn) * 0.16,
  };
  const drawWeapon = () => view.pose(weapon, hand.x, hand.y, 0.85, 0.85 * side, turn);
  if (away) drawWeapon();
  view.pose(
    body,
    x,
    feet - hop,
    side * (1 + dash * 0.2),
    1 + breath - dash * 0.18,
    lean,
    1 - dash * 0.3,
  );
  if (!away) drawWeapon();
}
