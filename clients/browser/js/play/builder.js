// Build mode: the ghost, why it cannot be built, and placing or demolishing.

import { Drag } from "./drag.js";
import { Hold } from "./hold.js";
import { listed } from "./items.js";
import { isUnlocked } from "./lenses.js";
import { demolishQuote, placeQuote } from "./quotes.js";

/**
 * `words` say why it cannot be done, and `refund` what demolishing would give back.
 * @typedef {{kind: string | null, x: number, y: number, ok: boolean, words: string,
 *   refund?: string, command?: import("../net/codec.js").Message}} Ghost
 */

const LAID_IN_LINES = ["wall", "floor"];
const KIND_ORDER = ["chest", "station", "lighthouse", "wall", "door", "floor", "lantern"];

export class Builder {
  /** @type {Ghost | null} */
  ghost = null;
  /** The press that demolishes. */
  hold = new Hold();
  #active = false;
  #session;
  /** @type {{name: string, drag: Drag} | null} */
  #line = null;
  /** What has been dragged over, and not yet sent. @type {{name: string, x: number, y: number}[]} */
  #waiting = [];
  #unanswered = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.choice = this.choices[0];
  }

  /** What the lenses allow, by name, then null for demolishing. @returns {(string | null)[]} */
  get choices() {
    const { mirror } = this.#session;
    const { structures, index } = mirror.content;
    const rank = (/** @type {string} */ name) =>
      KIND_ORDER.indexOf(structures[name].kind) * 10 + structures[name].tier;
    return [
      ...index.structures
        .filter((/** @type {string} */ name) => isUnlocked(mirror, structures[name]))
        .sort((/** @type {string} */ a, /** @type {string} */ b) => rank(a) - rank(b)),
      null,
    ];
  }

  get active() {
    return this.#active;
  }

  /** Demolish is never still chosen from an earlier visit. */
  set active(active) {
    this.#active = active;
    this.choice ??= this.choices[0];
  }

  /** @param {number} by */
  cycle(by) {
    this.choice =
      this.choices.at((this.choices.indexOf(this.choice) + by) % this.choices.length) ?? null;
  }

  /** What the ghost would say of a structure, were it the choice. @param {string} name */
  quote(name) {
    return placeQuote(this.#session, name, this.#cornerFor(name));
  }

  /** Out of build mode, or unable to act. What was left of a line must not be laid later. */
  rest() {
    this.ghost = this.#line = null;
    this.#waiting.length = 0;
    this.hold.begin(null);
  }

  /** Holding the button lays a line of walls or floors. @param {boolean} pressed @param {boolean} held @param {number} elapsedMs */
  advance(pressed, held, elapsedMs) {
    const name = this.choice;
    const ghost = (this.ghost = name ? this.#placing(name) : this.#demolishing());
    const structure = name && this.#session.mirror.content.structures[name];
    if (pressed && !ghost.ok) this.#session.tell({ type: "Refused", words: ghost.words });
    const doomed = held && !name && ghost.ok && ghost.command?.instance;
    if (pressed) this.hold.begin(doomed);
    const confirmed = this.hold.advance(doomed, elapsedMs) || (pressed && name);
    if (pressed && name && LAID_IN_LINES.includes(structure.kind)) {
      const drag = new Drag(ghost, structure, ({ x, y }) => this.#waiting.push({ name, x, y }));
      this.#line = { name, drag };
    } else if (confirmed && ghost.ok && ghost.command) this.#session.submit(ghost.command);
    // The frame on which the button comes up still counts: the line ends where it was let go.
    if (this.#line?.name === name) this.#line.drag.extendTo(ghost);
    if (this.#line?.name !== name || !held) this.#line = null;
    this.#sendWaiting();
  }

  #sendWaiting() {
    // Commands may reach the host in a bunch, and it refuses those past its limit for a tick.
    const most = this.#session.mirror.content.netcode.max_envelopes_per_tick / 2;
    while (this.#waiting.length && this.#unanswered < most) {
      const [site] = this.#waiting.splice(0, 1);
      const { reason, command } = placeQuote(this.#session, site.name, site);
      if (reason) continue;
      this.#unanswered++;
      this.#session.submit(command, () => this.#unanswered--);
    }
  }

  /** @param {string} name */
  #cornerFor(name) {
    const { mirror, reticle } = this.#session;
    const { width, height } = mirror.content.structures[name];
    return { x: Math.round(reticle.x - width / 2), y: Math.round(reticle.y - height / 2) };
  }

  /** @param {string} kind @returns {Ghost} */
  #placing(kind) {
    const { words, command } = this.quote(kind);
    return { kind, ...this.#cornerFor(kind), ok: !words, words, command };
  }

  /** @returns {Ghost} */
  #demolishing() {
    const { mirror, reticle } = this.#session;
    const at = { kind: null, x: Math.floor(reticle.x), y: Math.floor(reticle.y) };
    const row = mirror.ground.structureAt(at.x, at.y);
    if (!row) return { ...at, ok: false, words: "Point at something to take it down." };
    const { words, command, refund } = demolishQuote(this.#session, row);
    return {
      ...at,
      ok: !words,
      words,
      command,
      refund: `Gives back ${listed(refund) || "nothing"}.`,
    };
  }
}
