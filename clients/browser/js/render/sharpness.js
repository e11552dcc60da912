/** Trades pixels for frames, on a dense screen that cannot keep up. */

const WINDOW = { ms: 1000, frames: 8 };
/** A longer gap is a hidden tab, or a stall that fewer pixels would not have helped. */
const MAX_FRAME_MS = 400;
/** Just slower than 30 frames a second, which is all that a phone gives while it saves power. */
const SLOW_MS = 34.5;
const QUICK_MS = 18;
const STEP = Math.SQRT2;
const FIRST_PATIENCE_WINDOWS = 20;

export class Sharpness {
  /** The most device pixels to draw to a CSS pixel. It never goes under 1. */
  limit = Infinity;
  #frames = 0;
  #ms = 0;
  /** Each change repaints every cache, so the window after it says nothing. */
  #settling = true;
  #quickWindows = 0;
  #patience = FIRST_PATIENCE_WINDOWS;

  /** @param {number} frameMs @param {number} density The one in use. */
  note(frameMs, density) {
    if (frameMs > MAX_FRAME_MS) return;
    this.#ms += frameMs;
    if (++this.#frames < WINDOW.frames || this.#ms < WINDOW.ms) return;
    const [meanMs, before] = [this.#ms / this.#frames, this.limit];
    this.#frames = this.#ms = 0;
    if (!this.#settling) this.#judge(meanMs, density);
    this.#settling = this.limit !== before;
  }

  /** @param {number} meanMs @param {number} density */
  #judge(meanMs, density) {
    this.#quickWindows = meanMs < QUICK_MS ? this.#quickWindows + 1 : 0;
    if (meanMs > SLOW_MS) {
      this.limit = Math.max(1, density / Math.max(STEP, Math.sqrt(meanMs / SLOW_MS)));
    } else if (this.#quickWindows >= this.#patience) {
      this.limit *= STEP;
      this.#quickWindows = 0;
      this.#patience *= 2; // so that a screen on the edge does not flicker between the two
    }
  }
}
