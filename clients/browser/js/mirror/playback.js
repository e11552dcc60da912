// Moves each remote body to where it is drawn this frame, and measures how smooth that was.

import { approach, between, distance } from "../rules/geometry.js";

/** @typedef {import("../rules/geometry.js").Point} Point */

// What no buffer at this end can undo: a player's poses reach the host in bunches, and an enemy's
// knockback starts with a jolt.
const SMOOTHING_MS = { player: 60, enemy: 30 };
// A body that is a little behind catches up just slower than a warp. One far behind does warp.
const CATCH_UP = { shareOfAWarp: 0.9, withinUnits: 4 };
const NOMINAL_FRAME_MS = 1000 / 60;
// Down to this rate, a long frame moves a body no further than a short one does.
const SLOWEST_SMOOTH_FRAME_MS = 1000 / 30;
const FRAMES_AVERAGED = 32;

export class Playback {
  warps = 0;
  /** The longest move in one frame, since someone last reset it. A slow frame counts as 1/60 s. */
  largestJump = 0;
  #usualFrameMs = NOMINAL_FRAME_MS;
  #mirror;

  /** @param {import("./mirror.js").Mirror} mirror */
  constructor(mirror) {
    this.#mirror = mirror;
  }

  /** @param {number} nowMs @param {number} elapsedMs */
  advance(nowMs, elapsedMs) {
    const { timeline, tracks, rows } = this.#mirror;
    const ownBody = this.#mirror.own("PlayerRow")?.body;
    timeline.advance(nowMs, elapsedMs);
    this.#usualFrameMs +=
      (Math.min(elapsedMs, 4 * this.#usualFrameMs) - this.#usualFrameMs) / FRAMES_AVERAGED;
    for (const [id, track] of tracks) {
      const target = track.at(timeline.shownTick);
      const from = track.shown ?? target;
      const isEffect = rows.EffectRow.has(id);
      const smoothingMs = SMOOTHING_MS[rows.EnemyRow.has(id) ? "enemy" : "player"];
      track.shown = isEffect ? target : this.#follow(from, target, elapsedMs, smoothingMs);
      if (!isEffect && id !== ownBody) this.#measure(distance(from, track.shown), elapsedMs);
    }
  }

  /** @param {Point} from @param {Point} target @param {number} elapsedMs @param {number} smoothingMs */
  #follow(from, target, elapsedMs, smoothingMs) {
    const eased = between(from, target, 1 - Math.exp(-elapsedMs / smoothingMs));
    if (distance(from, target) > CATCH_UP.withinUnits) return eased;
    const perFrame = this.#mirror.content.client.warp_units * CATCH_UP.shareOfAWarp;
    // On a page that is always slower than that, bodies must stride further or be left behind.
    const mostFrames = Math.max(1, this.#usualFrameMs / SLOWEST_SMOOTH_FRAME_MS);
    return approach(from, eased, perFrame * Math.min(mostFrames, elapsedMs / NOMINAL_FRAME_MS));
  }

  /** @param {number} moved @param {number} elapsedMs */
  #measure(moved, elapsedMs) {
    const jump = moved * Math.min(1, NOMINAL_FRAME_MS / elapsedMs);
    this.largestJump = Math.max(this.largestJump, jump);
    if (jump > this.#mirror.content.client.warp_units) this.warps++;
  }
}
