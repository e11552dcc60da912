// How this browser's owner likes the game.

import { recall, remember } from "../storage.js";

const systemCalm = matchMedia("(prefers-reduced-motion: reduce)");

export class Preferences {
  /** Only what was chosen is kept, so the rest still follows the system. */
  #chosen = recall("preferences", {});

  /** @returns {{volume: number, reducedMotion: boolean, hints: boolean}} */
  get now() {
    return { volume: 0.6, reducedMotion: systemCalm.matches, hints: true, ...this.#chosen };
  }

  /** @param {Partial<Preferences["now"]>} change */
  choose(change) {
    remember("preferences", Object.assign(this.#chosen, change));
  }
}
