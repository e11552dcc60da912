// The one way to confirm what cannot be undone: keep the button down, on the same thing.

const HOLD_MS = 650;
/** A stalled page must not count the stall, during which a click may have ended unheard. */
const MAX_STEP_MS = 100;

export class Hold {
  /** @type {unknown} */
  #subject = null;
  #heldMs = 0;
  #takesMs = HOLD_MS;

  /** How far along it is, from 0 to 1. */
  get share() {
    return this.#subject ? this.#heldMs / this.#takesMs : 0;
  }

  /** The button went down. Only this starts a hold, so one press confirms at most one thing. @param {unknown} subject */
  begin(subject, takesMs = HOLD_MS) {
    [this.#subject, this.#heldMs, this.#takesMs] = [subject, 0, takesMs];
  }

  /**
   * @param {unknown} subject What the button is down on in this frame, if anything.
   * @param {number} elapsedMs
   * @returns {boolean} Whether this frame completes the hold.
   */
  advance(subject, elapsedMs) {
    if (subject !== this.#subject) this.#subject = null;
    this.#heldMs += Math.min(elapsedMs, MAX_STEP_MS);
    if (this.share < 1) return false;
    this.#subject = null;
    return true;
  }
}
