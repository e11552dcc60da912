/** Short-lived pictures of what just happened. Each is a function of its age, so none has state. */

import { badge, itemIcon } from "./icons.js";
import { TAU, easeOut, hash, hump, lerp } from "./maths.js";
import { PALETTE, playerStyle } from "./palette.js";
import { star } from "./pen.js";
import { SHOT_HEIGHT, circle } from "./sparks.js";

/** @typedef {import("./scene.js").Point} Point */

const MAX_PLAYING = 120;
const SLASH_SEGMENTS = 16;
const MARK_S = 5;
const TOGETHER_S = 0.15;

export class Flourishes {
  /** @type {{at: number, seconds: number, draw: (age: number) => void}[]} */
  #playing = [];
  #count = 0;
  /** Where the newest numbers began. @type {(Point & {at: number})[]} */
  #numbers = [];

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
  }

  draw() {
    const { now } = this.view;
    this.#playing = this.#playing.filter(({ at, seconds }) => now < at + seconds);
    for (const { at, seconds, draw } of this.#playing) draw((now - at) / seconds);
  }

  /** @param {number} seconds @param {(age: number) => void} draw `age` runs from 0 to 1. */
  play(seconds, draw) {
    if (this.#playing.push({ at: this.view.now, seconds, draw }) > MAX_PLAYING)
      this.#playing.shift();
  }

  /**
   * Chips fly out and fall; with a negative `weight` they are bubbles, and rise.
   * @param {Point} at @param {string} colour
   */
  burst({ x, y }, colour, count = 8, reach = 1, weight = 1) {
    const [{ view }, seed] = [this, this.#count++];
    this.play(weight > 0 ? 0.5 : 0.8, (age) => {
      const ctx = view.frame(x, y - 0.2);
      ctx.beginPath();
      for (let i = 0; i < count; i++) {
        const [angle, out] = [
          ((i + hash(i, seed)) * TAU) / count,
          (0.4 + hash(i, seed, 1) * 0.6) * reach * easeOut(age),
        ];
        const lift =
          weight > 0
            ? hump(age) * hash(i, seed, 2) * weight
            : age * weight * -(0.5 + hash(i, seed, 2));
        circle(
          ctx,
          (0.06 + hash(i, seed, 3) * 0.07) * (1 - age ** 3),
          Math.cos(angle) * out,
          Math.sin(angle) * out * 0.7 - lift,
        );
      }
      view.stroke(weight > 0 ? PALETTE.ink : PALETTE.foam, 0.05, 0.7 * (1 - age));
      view.fill(colour, weight > 0 ? 1 : 0.6);
    });
  }

  /** @param {Point} at @param {string} colour @param {number} from @param {number} to Radii. */
  ring({ x, y }, colour, from, to, seconds = 0.4) {
    const { view } = this;
    this.play(seconds, (age) => {
      const ctx = view.frame(x, y);
      ctx.beginPath();
      circle(ctx, lerp(from, to, easeOut(age)));
      view.stroke(colour, 0.18 * (1 - age) + 0.02, 1 - age * age);
    });
  }

  /** @param {Point} at @param {number} size */
  impact({ x, y }, size) {
    const [{ view }, turn] = [this, this.#count++];
    this.play(0.14, (age) => {
      const sprite = view.sprite("impact", [20, 20, 20], (pen) =>
        pen.flat(star(0, 0, 5, 19, 5), "#ffe9a0").flat(star(0, 0, 5, 12, 4), "#fff"),
      );
      view.pose(
        sprite,
        x,
        y - 0.25,
        size * (0.6 + age * 0.6),
        size * (0.6 + age * 0.6),
        turn,
        1.6 - age * 1.4,
      );
    });
  }

  /**
   * A number that pops up, with the picture of an item if it counts some.
   * @param {Point} at @param {string} text @param {string} colour @param {number} size
   * @param {import("./scene.js").ItemLook} [item]
   */
  number({ x, y }, text, colour, size, item) {
    const [{ view }, sway] = [this, ((this.#count++ * 0.618) % 1) - 0.5];
    // Those that land together stack up, or 24 and 14 would read as 214.
    this.#numbers = this.#numbers.filter(({ at }) => view.now - at < TOGETHER_S);
    const line = this.#numbers.filter((it) => Math.hypot(it.x - x, it.y - y) < 1).length;
    this.#numbers.push({ x, y, at: view.now });
    this.play(item ? 1.1 : 0.8, (age) => {
      const [left, top, alpha] = [
        x + sway * (0.7 + easeOut(age) * 0.9),
        y - 0.9 - (line % 4) * 0.45 - easeOut(age) * 0.8,
        (1 - age) * 4,
      ];
      const pop = 1 + hump(age * 5) * 0.35;
      if (item)
        view.stamp(
          view.sprite(`yield ${item.icon} ${item.colour}`, [12, 12, 12], (pen) =>
            pen.at(0, 0, () => itemIcon(pen, item), 0.7),
          ),
          left - 0.55,
          top - 0.14,
          alpha,
        );
      view.pose(
        view.lettering(text, colour, size),
        left + (item ? 0.1 : 0),
        top,
        pop,
        pop,
        0,
        alpha,
      );
    });
  }

  /**
   * The sweep of a strike, out to its true range.
   * @param {Point & {facing: number}} body @param {ReturnType<typeof import("./strikes.js").hitAt>} hit
   */
  slash(body, { range, arc_deg, colour, backhand, heavy }) {
    const [{ view }, { facing }, half] = [this, body, (arc_deg * TAU) / 720];
    this.play(heavy ? 0.32 : 0.2, (age) => {
      const ctx = view.frame(body.x, body.y - SHOT_HEIGHT, facing);
      if (Math.cos(facing) < 0 !== backhand) ctx.scale(1, -1);
      const [tail, head] = [
        lerp(-half, half * 0.6, age * age),
        lerp(half * 0.2, half, easeOut(age * 2)),
      ];
      const [outer, depth] = [range * 0.92, range * (heavy ? 0.42 : 0.3) * (1 - age * 0.8)];
      ctx.beginPath();
      ctx.arc(0, 0, outer, tail, head);
      for (let back = 1; back <= SLASH_SEGMENTS; back++) {
        const along = 1 - back / SLASH_SEGMENTS;
        const [angle, inner] = [lerp(tail, head, along), outer - depth * hump(along ** 2)];
        ctx.lineTo(Math.cos(angle) * inner, Math.sin(angle) * inner);
      }
      view.stroke(PALETTE.ink, heavy ? 0.09 : 0.05, (heavy ? 0.8 : 0.3) * (1 - age));
      view.fill(colour, 1.3 - age);
    });
  }

  /**
   * Streaks from where a body was to wherever it has got to.
   * @param {Point} body @param {string} colour
   */
  wake(body, colour, width = 0.08) {
    const [{ view }, { x, y }] = [this, body];
    this.play(0.34, (age) => {
      const length = Math.min(8, Math.hypot(body.x - x, body.y - y));
      const ctx = view.frame(x, y - SHOT_HEIGHT, Math.atan2(body.y - y, body.x - x));
      ctx.beginPath();
      for (const lane of [-0.28, 0, 0.28]) {
        ctx.moveTo(length * lerp(Math.abs(lane), 0.8, age * age), lane);
        ctx.lineTo(length * 0.8, lane);
      }
      view.stroke(colour, width * (1.3 - age), 1.2 * (1 - age));
    });
  }

  /** A pin with its owner's badge. @param {Point} at @param {number} slot */
  mark({ x, y }, slot) {
    const [{ view }, style] = [this, playerStyle(slot)];
    this.play(MARK_S, (age) => {
      const [seconds, alpha] = [age * MARK_S, (1 - age) * 8];
      const ctx = view.frame(x, y);
      ctx.beginPath();
      circle(ctx, 0.2 + easeOut(seconds % 1));
      view.edged(style.colour, 0.08, Math.min(alpha, 1 - (seconds % 1)));
      const pin = view.sprite(`pin ${style.colour}`, [13, 34, 3], (pen) => {
        pen
          .solid("M0 0q-10-11-10-20a10 10 0 0 1 20 0q0 9-10 20z", PALETTE.paper)
          .at(0, -20, () => badge(pen, style), 0.48);
      });
      view.stamp(pin, x, y - (1 - easeOut(seconds * 3)) * 1.5, alpha);
    });
  }
}
