/** How what mutations do is shown. */

import { TAU, clamp, easeOut, hash, hump, lerp } from "./maths.js";
import { PALETTE, lit } from "./palette.js";
import { SHOT_HEIGHT, circle } from "./sparks.js";

/**
 * @typedef {import("./scene.js").Point} Point
 * @typedef {import("./flourishes.js").Flourishes} Flourishes
 * @typedef {{type: "mutate", body: number, colour: string}
 *   | {type: "leap", x: number, y: number, to: Point, colour: string}
 *   | {type: "burst", x: number, y: number, radius: number, colour: string}
 *   | {type: "siphon", body: number, x: number, y: number, hp: number}
 *   | {type: "ward", body: number, seconds: number}
 *   | {type: "frenzy", body: number, stacks: number}} MutationCue
 */

const BLOOD = "#ff7d96";
const FURY = "#ff6f5f";
const WARD = "#fff3a8";

/** @param {Flourishes} flourishes @param {Point} from @param {Point} to @param {string} colour */
function bolt(flourishes, from, to, colour) {
  const [{ view }, dx, dy] = [flourishes, to.x - from.x, to.y - from.y];
  flourishes.play(0.3, (age) => {
    const ctx = view.frame(from.x, from.y - SHOT_HEIGHT, Math.atan2(dy, dx));
    ctx.beginPath();
    for (let i = 0; i <= 7; i++) {
      const jag = (i % 2 ? 1 : -1) * hash(i, view.calm ? 0 : Math.floor(age * 4)) * 0.4;
      ctx.lineTo((Math.hypot(dx, dy) * i) / 7, jag * hump(i / 7));
    }
    view.stroke(colour, 0.26 * (1 - age), 0.7);
    view.stroke("#fff", 0.09 * (1 - age));
  });
}

/** @param {Flourishes} flourishes @param {Point} at @param {number} radius @param {string} colour */
function explosion(flourishes, at, radius, colour) {
  const { view } = flourishes;
  flourishes.play(0.35, (age) => {
    const ctx = view.frame(at.x, at.y);
    ctx.beginPath();
    circle(ctx, radius * easeOut(Math.min(1, 0.2 + age * 2)));
    view.fill(lit(colour, 0.3), 0.5 * (1 - age));
  });
  flourishes.ring(at, colour, 0.4, radius);
  flourishes.burst(at, colour, 14, radius);
}

/** Drops that fly from a kill to whoever it heals. @param {Flourishes} flourishes @param {Point} from @param {Point} body */
function drawIn(flourishes, from, body) {
  const { view } = flourishes;
  flourishes.play(0.55, (age) => {
    const ctx = view.frame(0, -SHOT_HEIGHT);
    ctx.beginPath();
    for (let i = 0; i < 5; i++) {
      const along = clamp(age * 1.4 - i * 0.1);
      const arc = hump(along) * (0.3 + hash(i, 3));
      circle(ctx, 0.11, lerp(from.x, body.x, along), lerp(from.y, body.y, along) - arc);
    }
    view.fill(BLOOD, (1 - age) * 4);
  });
}

/** @param {Flourishes} flourishes @param {Point} body @param {number} seconds */
function bubble(flourishes, body, seconds) {
  const { view } = flourishes;
  flourishes.play(seconds, (age) => {
    const ctx = view.frame(body.x, body.y - 0.35, view.ambient * 2);
    ctx.beginPath();
    for (let i = 0; i <= 6; i++)
      ctx.lineTo(Math.cos((i * TAU) / 6) * 0.95, Math.sin((i * TAU) / 6) * 0.95);
    view.fill(WARD, 0.25 * Math.min(1, (1 - age) * 4));
    view.stroke(WARD, 0.08, (1 - age) * 4);
  });
}

/**
 * @param {import("./reactions.js").Stage} stage @param {import("./scene.js").Cue} cue
 * @returns {boolean} Whether it was a mutation's.
 */
export function showMutation({ flourishes, motions }, cue) {
  const above = (/** @type {Point} */ { x, y }) => ({ x, y: y - 0.6 });
  if (cue.type === "leap") bolt(flourishes, cue, cue.to, cue.colour);
  else if (cue.type === "burst") explosion(flourishes, cue, cue.radius, cue.colour);
  else if (cue.type === "ward") bubble(flourishes, motions.of(cue.body), cue.seconds);
  else if (cue.type === "siphon") {
    drawIn(flourishes, cue, motions.of(cue.body));
    flourishes.number(above(motions.of(cue.body)), `+${cue.hp}`, PALETTE.good, 15);
  } else if (cue.type === "frenzy") {
    flourishes.ring(motions.of(cue.body), FURY, 1.4, 0.4);
    flourishes.number(above(motions.of(cue.body)), `Frenzy ×${cue.stacks}`, FURY, 12);
  } else if (cue.type === "mutate") {
    flourishes.ring(motions.of(cue.body), cue.colour, 2.6, 0.3, 0.8);
    flourishes.burst(motions.of(cue.body), cue.colour, 18, 1.3, -2);
  } else return false;
  return true;
}
