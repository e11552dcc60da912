// One step for each notch of a mouse's wheel, and one for a whole gesture on a trackpad.

const GESTURE_GAP_MS = 150;
const MIN_NOTCH_PIXELS = 40;

export class Wheel {
  #lastMs = -Infinity;
  /** A wheel turns by whole notches of one size; fingers move by any amount. 0 once they have. */
  #notch = 0;

  /** @param {{deltaY: number, timeStamp: number}} event @returns {number} -1, 0 or 1. */
  step({ deltaY, timeStamp }) {
    if (!deltaY) return 0;
    const begins = timeStamp - this.#lastMs > GESTURE_GAP_MS;
    this.#lastMs = timeStamp;
    if (begins) this.#notch = Math.abs(deltaY);
    if (this.#notch < MIN_NOTCH_PIXELS || deltaY % this.#notch) this.#notch = 0;
    return begins || this.#notch ? Math.sign(deltaY) : 0;
  }
}
