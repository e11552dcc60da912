// The strike and the dash. Both show at once; what they achieve is the host's to say.

import { unit } from "../rules/geometry.js";

export class Melee {
  dashReadyMs = -Infinity;
  strikeReadyMs = -Infinity;
  /** A held button keeps its rhythm, even when a rejection has given the cooldown back. */
  #repeatMs = -Infinity;
  /** When the swing under way lands. @type {number | null} */
  #landsMs = null;
  /** When each friend's swing lands, by body. @type {Map<number, number>} */
  #friendsLandMs = new Map();
  #swings = 0;
  #dashes = 0;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** The host tells of a friend's windup, but not of a miss. @param {any} cue @param {number} nowMs */
  watch({ type, body, spark, seconds }, nowMs) {
    if (type === "windup" && !spark) this.#friendsLandMs.set(body, nowMs + seconds * 1000);
    if (type === "dash" || type === "downed") this.#friendsLandMs.delete(body);
  }

  /** @param {number} nowMs */
  advance(nowMs) {
    for (const [body, landsMs] of this.#friendsLandMs) {
      if (nowMs < landsMs) continue;
      this.#friendsLandMs.delete(body);
      this.#session.cue({ type: "swing", body });
    }
    if (this.#landsMs === null || nowMs < this.#landsMs) return;
    this.#landsMs = null;
    if (this.#session.alive) this.#session.cueSelf({ type: "swing" });
  }

  /** @param {number} nowMs @param {boolean} pressed Just now, and not merely held. */
  strike(nowMs, pressed) {
    if (nowMs < (pressed ? this.strikeReadyMs : this.#repeatMs) || this.#landsMs !== null) return;
    const { mirror, facing, referent } = this.#session;
    const { windup_s, cooldown_s } = mirror.content.player.strike;
    const { NOTHING, HOSTILE, NODE } = mirror.enums.Target;
    const harvest = referent?.type === "node";
    this.#landsMs = nowMs + this.#session.wholeTicksMs(windup_s);
    this.strikeReadyMs = this.#repeatMs = nowMs + this.#session.wholeTicksMs(cooldown_s);
    const swing = ++this.#swings;
    const command = {
      type: "StrikeResolve",
      swing,
      aim_x: facing.x,
      aim_y: facing.y,
      target: harvest ? NODE : referent ? HOSTILE : NOTHING,
      node: harvest ? referent.id : 0,
    };
    this.#session.submit(command, (accepted) => {
      if (accepted || swing !== this.#swings) return;
      [this.#landsMs, this.strikeReadyMs] = [null, -Infinity]; // the host charged nothing for it
    });
    this.#session.cueSelf({ type: "windup", spark: null, seconds: windup_s, harvest });
  }

  /** The way one is walking, or else facing. @param {import("../rules/geometry.js").Point} move @param {number} nowMs */
  dash(move, nowMs) {
    if (nowMs < this.dashReadyMs) return;
    const { body, frame, facing } = this.#session;
    if (this.#landsMs !== null) this.#session.submit({ type: "StrikeRevoke", swing: this.#swings });
    this.#landsMs = null;
    this.dashReadyMs = nowMs + this.#session.wholeTicksMs(frame.dash_cooldown_s);
    body.dash(move.x || move.y ? unit(move.x, move.y) : facing, frame.dash_speed, frame.dash_s);
    this.#session.submit({ type: "DashStarted", dash: ++this.#dashes });
    this.#session.cueSelf({ type: "dash" });
  }
}
