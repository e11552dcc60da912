// Relates the host's ticks to this page's clock, and plays them back smoothly, a little late.

const WINDOW_TICKS = 250; // how many arrivals the estimates rest on
const MAX_TRACK_SAMPLES = 128;
const MAX_SLEW = 0.1; // playback runs at most this much fast or slow while it seeks its place
const SLEW_PER_TICK_BEHIND = 0.05;

export class Timeline {
  latestTick = 0;
  /** The fractional tick at which remote bodies are shown. */
  shownTick = 0;
  jitterMs = 0;

  /** Each recent tick's arrival time, less its own time. @type {number[]} */
  #offsetsMs = [];
  #offsetMs = 0;
  #tuning;

  /** @param {number} tickRate @param {any} tuning The content's `client` table. */
  constructor(tickRate, tuning) {
    this.tickMs = 1000 / tickRate;
    this.#tuning = tuning;
  }

  get bufferMs() {
    const { min_buffer_ms, max_buffer_ms, jitter_multiple } = this.#tuning;
    return Math.min(
      max_buffer_ms,
      Math.max(min_buffer_ms, this.tickMs + this.jitterMs * jitter_multiple),
    );
  }

  /** @param {number} tick @param {number} nowMs */
  arrived(tick, nowMs) {
    const offsets = this.#offsetsMs;
    if (offsets.push(nowMs - tick * this.tickMs) > WINDOW_TICKS) offsets.shift();
    // A host that stalled has dropped ticks for good, so older arrivals no longer count.
    const recent = offsets.slice(-3);
    if (recent.every((offset) => offset - this.#offsetMs > this.#tuning.max_buffer_ms)) {
      offsets.splice(0, offsets.length - 1);
    }
    this.#offsetMs = Math.min(...offsets);
    this.jitterMs =
      offsets.reduce((sum, offset) => sum + offset - this.#offsetMs, 0) / offsets.length;
    // The host says nothing of ticks in which nothing happened, so playback may skip them.
    if (this.shownTick >= this.latestTick) {
      this.shownTick = Math.max(this.shownTick, Math.min(tick - 1, this.#wantedTick(nowMs)));
    }
    this.latestTick = tick;
  }

  /** The newest tick that a link with no jitter would have delivered. @param {number} nowMs */
  tickAt(nowMs) {
    return (nowMs - this.#offsetMs) / this.tickMs;
  }

  /** @param {number} nowMs @param {number} elapsedMs */
  advance(nowMs, elapsedMs) {
    const step = elapsedMs / this.tickMs;
    const behind =
      Math.min(this.#wantedTick(nowMs), this.latestTick + step) - this.shownTick - step;
    const tooFar = behind * this.tickMs > this.#tuning.max_buffer_ms * 2;
    const slew = Math.max(-MAX_SLEW, Math.min(MAX_SLEW, behind * SLEW_PER_TICK_BEHIND));
    this.shownTick = Math.min(
      this.latestTick,
      this.shownTick + step + (tooFar ? behind : step * slew),
    );
  }

  /** @param {number} nowMs */
  #wantedTick(nowMs) {
    return this.tickAt(nowMs - this.bufferMs);
  }
}

/** Where one body has been, tick by tick. */
export class Track {
  /** @type {{tick: number, x: number, y: number}[]} */
  #samples = [];
  /** Where it was last drawn. @type {import("../rules/geometry.js").Point | null} */
  shown = null;

  /** @param {number} tick @param {number} x @param {number} y */
  add(tick, x, y) {
    const samples = this.#samples;
    const last = samples.at(-1);
    if (last && last.tick < tick - 1) samples.push({ ...last, tick: tick - 1 }); // it stood still
    samples.push({ tick, x, y });
    samples.splice(0, samples.length - MAX_TRACK_SAMPLES);
  }

  /** Forget the way here, so that a teleport is not drawn as a sprint. */
  cut() {
    this.#samples.splice(0, this.#samples.length - 1);
    this.shown = null;
  }

  /** @param {number} tick @returns {import("../rules/geometry.js").Point} */
  at(tick) {
    const index = Math.max(
      0,
      this.#samples.findLastIndex((sample) => sample.tick <= tick),
    );
    const from = this.#samples[index];
    const to = this.#samples[index + 1];
    if (!to || tick <= from.tick) return { x: from.x, y: from.y };
    const share = (tick - from.tick) / (to.tick - from.tick);
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }
}
