// The tide as a player may know it: light, drift and coarse hints, never a countdown.

import { ClientClock, Tide, coarseHint } from "../tide.js";

/** @param {number} share */
const clamped = (share) => Math.max(0, Math.min(1, share));

export class TideWatch {
  #tide;
  #clock;
  #config;
  #gapS;
  #warningS;
  #snapshot;

  /** @param {any} content @param {any} snapshot @param {number} nowMs */
  constructor(content, snapshot, nowMs) {
    this.#config = content.tide;
    this.#warningS = content.client.leaving_warning_s;
    this.#snapshot = snapshot;
    this.#gapS = snapshot.tide.gap_s;
    this.#tide = new Tide(snapshot.seed, content.tide, snapshot.tide);
    this.#clock = new ClientClock(snapshot.t, nowMs / 1000);
  }

  /** @param {number} t @param {number} nowMs */
  sync(t, nowMs) {
    this.#clock.sync(t, nowMs / 1000);
  }

  /** A sandbox has moved the schedule. @param {number} activation_t */
  skip(activation_t) {
    const { seed, tide } = this.#snapshot;
    this.#tide = new Tide(seed, this.#config, { ...tide, activation_t });
  }

  /** Each socket. `level` falls while a land is docked, and rises while none is. @param {number} nowMs */
  read(nowMs) {
    const t = this.#clock.now(nowMs / 1000);
    return this.#tide.evaluate(t).sockets.map((socket) => {
      const untilS = socket.changes_at - t;
      const emptyForS = this.#gapS - untilS;
      return {
        amber: socket.amber,
        violet: socket.violet,
        hint: coarseHint(socket, t),
        closing: socket.docked && untilS <= this.#warningS,
        level: socket.progress === null ? emptyForS / this.#gapS : 1 - socket.progress,
        // The host's word on a land's stage may come just before or after this clock's edge.
        arriving: socket.docked ? 1 : clamped(1 - untilS / this.#config.preload_lead_s),
        leaving: socket.docked ? 0 : clamped(emptyForS / this.#config.eviction_grace_s),
      };
    });
  }
}
