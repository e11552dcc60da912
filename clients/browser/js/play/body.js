// One's own body. The client moves it, in fixed steps at the tick rate, and tells the host.

import { fits, nearestFreeSpot, roundCorner, slide } from "../rules/collision.js";
import { along, approach, between } from "../rules/geometry.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {Point & {ticks: number}} Burst A move of (x, y) on each of the next `ticks`.
 * @typedef {{at: Point, velocity: Point, dash: Burst, blink: Burst, push: Burst}} Motion
 * @typedef {{speed: number, acceleration: number}} Gait
 */

export const STILL = { x: 0, y: 0 };
const SPENT = { ...STILL, ticks: 0 };
const MAX_CATCH_UP_MS = 250;

/** @param {Point} at @returns {Motion} */
const atRest = ({ x, y }) => ({
  at: { x, y },
  velocity: STILL,
  dash: SPENT,
  blink: SPENT,
  push: SPENT,
});

/** @param {Burst} burst */
const aged = (burst) => (burst.ticks > 1 ? { ...burst, ticks: burst.ticks - 1 } : SPENT);

export class OwnBody {
  #motion = atRest(STILL);
  /** Where it is drawn: part of the way through the step to come, so that input shows at once. */
  shown = this.#motion.at;
  #unspentMs = 0;
  /** How far the newest blink has carried the body. @type {Point} */
  #blinked = { ...STILL };
  #ground;
  #content;
  #tickS;

  /** @param {import("../rules/collision.js").Floor} ground @param {any} content @param {number} tickMs */
  constructor(ground, content, tickMs) {
    this.#ground = ground;
    this.#content = content;
    this.#tickS = tickMs / 1000;
  }

  get at() {
    return this.#motion.at;
  }

  /** @param {Point} at */
  place(at) {
    this.#motion = atRest(at);
    this.shown = this.at;
    this.#blinked = { ...STILL };
  }

  /** @param {Point} direction @param {number} speed @param {number} seconds */
  dash(direction, speed, seconds) {
    this.#motion.dash = this.#burst(direction, speed * seconds, seconds);
  }

  /**
   * @param {Point} direction @param {number} speed @param {number} range
   * @returns {() => void} Goes back by as much as it moved, unless the body was put elsewhere since.
   */
  blink(direction, speed, range) {
    const moved = (this.#blinked = { ...STILL });
    this.#motion.blink = this.#burst(direction, range, range / speed);
    return () => {
      if (moved === this.#blinked)
        this.#motion.blink = this.#burst(moved, -1, this.#content.client.blink_return_s);
    };
  }

  /** A hit's shove, added to what is left of the last one. @param {Point} by */
  push(by) {
    const { push } = this.#motion;
    this.#motion.push = this.#burst(along(by, push, push.ticks), 1, this.#content.client.push_s);
  }

  /**
   * @param {number} elapsedMs
   * @param {Point} move At most 1 long.
   * @param {Gait} gait
   * @returns {boolean} Whether a step was taken.
   */
  advance(elapsedMs, move, gait) {
    const tickMs = this.#tickS * 1000;
    this.#unspentMs += Math.min(elapsedMs, MAX_CATCH_UP_MS);
    const stepped = this.#unspentMs >= tickMs;
    for (; this.#unspentMs >= tickMs; this.#unspentMs -= tickMs) {
      const { at, dash, blink } = this.#motion;
      this.#motion = this.#next(move, gait);
      if (blink.ticks && !dash.ticks) {
        this.#blinked.x += this.at.x - at.x;
        this.#blinked.y += this.at.y - at.y;
      }
    }
    this.shown = between(this.at, this.#next(move, gait).at, this.#unspentMs / tickMs);
    return stepped;
  }

  /** @param {Point} direction @param {number} length @param {number} seconds @returns {Burst} */
  #burst(direction, length, seconds) {
    const ticks = Math.max(1, Math.round(seconds / this.#tickS));
    return { ...along(STILL, direction, length / ticks), ticks };
  }

  /** @param {Point} move @param {Gait} gait @returns {Motion} */
  #next(move, gait) {
    const { at, dash, blink, push } = this.#motion;
    const { client, home } = this.#content;
    const { radius } = this.#content.player;
    if (!fits(this.#ground, at.x, at.y, radius)) {
      const [x, y] = home.respawn;
      const free = nearestFreeSpot(this.#ground, at, client.free_cell_search) ?? { x, y };
      return atRest(approach(at, free, client.ease_out_speed * this.#tickS));
    }
    const wanted = along(STILL, move, gait.speed);
    const velocity = approach(this.#motion.velocity, wanted, gait.acceleration * this.#tickS);
    const stride = along(STILL, velocity, this.#tickS);
    const walk = roundCorner(this.#ground, at, stride, move, radius, client);
    const step = dash.ticks ? dash : blink.ticks ? blink : walk;
    const to = slide(this.#ground, at, step.x + push.x, step.y + push.y, radius);
    return { at: to, velocity, dash: aged(dash), blink: aged(blink), push: aged(push) };
  }
}
