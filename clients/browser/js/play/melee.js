// The strike and the dash. Both show at once; what they achieve is the host's to say.

import { NOTHING as NO_SPARK } from "../mirror/mirror.js";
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
  /** The next swing's place in its chain, if it comes soon enough. */
  #chained = 0;
  /** The place that the host gave the latest windup of anyone's, and of this player's. */
  #told = { next: 0, latest: 0, own: 0 };
  #swings = 0;
  #dashes = 0;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {any} event An outcome or a row. */
  hear({ type, place, owner, spark }) {
    const told = this.#told;
    if (type === "StrikeChained") told.next = place;
    if (type !== "WindupStarted" || spark !== NO_SPARK) return;
    [told.latest, told.next] = [told.next, 0];
    if (owner === this.#session.mirror.slot) told.own = told.latest;
  }

  /**
   * The host tells of a friend's windup, but not of a miss. Gives the cue to show.
   * @param {any} cue @param {number} nowMs
   */
  watch(cue, nowMs) {
    const { type, body, spark, seconds } = cue;
    if (type === "windup" && !spark) this.#friendsLandMs.set(body, nowMs + seconds * 1000);
    if (type === "dash" || type === "downed") this.#friendsLandMs.delete(body);
    return type === "windup" && !spark ? { ...cue, place: this.#told.latest } : cue;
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
    const { strike, combo = [], combo_pause_s = 0 } = mirror.content.player;
    const { NOTHING, HOSTILE, NODE } = mirror.enums.Target;
    const harvest = referent?.type === "node";
    const windup_s = (harvest ? strike.harvest_windup_s : null) ?? strike.windup_s;
    const isSoon = nowMs <= this.#repeatMs + this.#session.wholeTicksMs(combo_pause_s);
    const place = isSoon && !harvest ? this.#chained : 0;
    /** @param {number} last */
    const chainOn = (last) => (this.#chained = harvest ? 0 : (last + 1) % (combo.length + 1));
    chainOn(place);
    this.#landsMs = nowMs + this.#session.wholeTicksMs(windup_s);
    this.strikeReadyMs = this.#repeatMs = nowMs + this.#session.wholeTicksMs(strike.cooldown_s);
    const [swing, dashes] = [++this.#swings, this.#dashes];
    const command = {
      type: "StrikeResolve",
      swing,
      aim_x: facing.x,
      aim_y: facing.y,
      target: harvest ? NODE : referent ? HOSTILE : NOTHING,
      node: harvest ? referent.id : 0,
    };
    this.#session.submit(command, (accepted) => {
      if (swing !== this.#swings) return;
      // The host's count is the true one, if it had a windup to tell it by.
      if (dashes === this.#dashes) {
        if (!accepted) this.#chained = place;
        else if (this.#session.wholeTicksMs(windup_s)) chainOn(this.#told.own);
      }
      if (accepted) return;
      [this.#landsMs, this.strikeReadyMs] = [null, -Infinity]; // the host charged nothing for it
    });
    this.#session.cueSelf({ type: "windup", spark: null, seconds: windup_s, harvest, place });
  }

  /** The way one is walking, or else facing. @param {import("../rules/geometry.js").Point} move @param {number} nowMs */
  dash(move, nowMs) {
    if (nowMs < this.dashReadyMs) return;
    const { body, frame, facing } = this.#session;
    if (this.#landsMs !== null) this.#session.submit({ type: "StrikeRevoke", swing: this.#swings });
    this.#landsMs = null;
    this.#chained = 0;
    this.dashReadyMs = nowMs + this.#session.wholeTicksMs(frame.dash_cooldown_s);
    body.dash(move.x || move.y ? unit(move.x, move.y) : facing, frame.dash_speed, frame.dash_s);
    this.#session.submit({ type: "DashStarted", dash: ++this.#dashes });
    this.#session.cueSelf({ type: "dash" });
  }
}
