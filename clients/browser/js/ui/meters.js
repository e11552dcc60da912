// The page's measurements of each second: for the debug overlay, and for the host as Telemetry.

const MOST_RULES_SHOWN = 6;

export class Meters {
  #frames = 0;
  #scriptMs = 0;
  #sinceMs = performance.now();
  /** The host's counts for this player, on this connection. @type {Map<string, number>} */
  #turnedAway = new Map();
  #overlay;
  #connection;
  #session;
  #before;

  /** @param {import("../net/connection.js").Connection} connection @param {import("../play/session.js").Session} session @param {HTMLElement} overlay */
  constructor(connection, session, overlay) {
    this.#overlay = overlay;
    this.#connection = connection;
    this.#session = session;
    this.#before = this.#totals();
  }

  /** @param {import("../net/codec.js").Message} record */
  hear({ type, action, kind, rule, count }) {
    if (type !== "TurnedAway") return;
    const what = `${action} ${kind}: ${rule}`;
    this.#turnedAway.set(what, (this.#turnedAway.get(what) ?? 0) + count);
  }

  /** @param {number} beganMs When this frame's script started. */
  frameDone(beganMs) {
    const nowMs = performance.now();
    this.#frames++;
    this.#scriptMs += nowMs - beganMs;
    if (nowMs - this.#sinceMs < 1000) return;
    this.#report((nowMs - this.#sinceMs) / 1000);
    this.#sinceMs = nowMs;
    this.#before = this.#totals();
    this.#frames = this.#scriptMs = this.#session.playback.largestJump = 0;
  }

  #totals() {
    return { ...this.#connection.totals, warps: this.#session.playback.warps };
  }

  /** @param {number} seconds */
  #report(seconds) {
    const [totals, before] = [this.#totals(), this.#before];
    const { timeline } = this.#session.mirror;
    const telemetry = {
      type: "Telemetry",
      rtt_ms: this.#connection.rttMs,
      buffer_ms: timeline.bufferMs,
      largest_jump_units: this.#session.playback.largestJump,
      frames_per_s: this.#frames / seconds,
      warps: totals.warps - before.warps,
      drops: totals.drops - before.drops,
    };
    this.#connection.send(telemetry);
    const counts = [...this.#turnedAway].sort(([, a], [, b]) => b - a);
    this.#overlay.textContent = [
      `round trip ${telemetry.rtt_ms.toFixed(0)} ms`,
      `jitter     ${timeline.jitterMs.toFixed(0)} ms`,
      `buffer     ${telemetry.buffer_ms.toFixed(0)} ms`,
      `warps      ${totals.warps}`,
      `top jump   ${telemetry.largest_jump_units.toFixed(2)} units`,
      `frames     ${telemetry.frames_per_s.toFixed(0)} /s`,
      `script     ${(this.#scriptMs / this.#frames).toFixed(1)} ms/frame`,
      `down       ${((totals.bytesDown - before.bytesDown) / seconds).toFixed(0)} B/s`,
      `up         ${((totals.bytesUp - before.bytesUp) / seconds).toFixed(0)} B/s`,
      `drops      ${totals.drops}`,
      `host drops ${counts.reduce((sum, [, count]) => sum + count, 0)}`,
      ...counts.slice(0, MOST_RULES_SHOWN).map(([what, count]) => `  ${count} ${what}`),
    ].join("\n");
  }
}
