// Presses on the page's own buttons, by mouse, finger, key or gamepad. In the menu, a double press
// counts once, unless the button is `.repeats`. A `.hold` button gets a "held" event, not a click.

import { Hold } from "../play/hold.js";
import { distance } from "../rules/geometry.js";

/** @typedef {import("../rules/geometry.js").Point} Point */

const DOUBLE = { ms: 500, pixels: 24 };

export class Presses {
  /** Whether the newest press is only the second half of a double one. */
  echo = false;
  #counted = { source: "", x: 0, y: 0, atMs: -Infinity, onButton: false };
  #hold = new Hold();
  /** The `.hold` button that is down, and what holds it. @type {{button: HTMLElement, holder: string | number} | null} */
  #down = null;

  constructor() {
    addEventListener("pointerdown", (event) => {
      const at = { x: event.clientX, y: event.clientY };
      if (event.button) return;
      this.begin(event.pointerType, event.target, event.timeStamp, at);
      if (this.#down) this.#down.holder = event.pointerId; // another finger may come and go
    });
    addEventListener("pointermove", (event) => {
      if (this.#down && !isOver(this.#down.button, event)) this.end(event.pointerId);
    });
    addEventListener("pointerup", ({ pointerId }) => this.end(pointerId));
    addEventListener("pointercancel", ({ pointerId }) => this.end(pointerId));
    addEventListener("focusout", ({ target }) => target === this.#down?.button && this.#drop());
    addEventListener("click", (event) => this.#filter(event), { capture: true });
  }

  /** Whether it is the echo of a press on a button, which may since have gone from under it. */
  get echoesButton() {
    return this.echo && this.#counted.onButton;
  }

  /** @param {string} source A kind of pointer, a key or the pad. @param {any} target @param {number} atMs @param {Point} at */
  begin(source, target, atMs, at = middleOf(target)) {
    const last = this.#counted;
    this.echo =
      source === last.source && atMs - last.atMs < DOUBLE.ms && distance(at, last) < DOUBLE.pixels;
    const onButton = Boolean(target.closest("button"));
    if (!this.echo) this.#counted = { source, ...at, atMs, onButton };
    this.#drop();
    const button = target.closest(".hold:not([aria-disabled=true])");
    this.#down = button && { button, holder: source };
    this.#hold.begin(button, Number(button?.dataset.ms) || undefined);
  }

  /** @param {string | number} holder A source, or a pointer's id. */
  end(holder) {
    if (holder === this.#down?.holder) this.#drop();
  }

  /** Each frame. A button that was redrawn may stand for something else, so its hold ends. @param {number} elapsedMs */
  advance(elapsedMs) {
    const button = this.#down?.button;
    if (!button) return;
    const done = this.#hold.advance(button.isConnected && button, elapsedMs);
    button.style.setProperty("--share", this.#hold.share.toFixed(2));
    if (done) button.dispatchEvent(new Event("held"));
  }

  #drop() {
    this.#down?.button.style.removeProperty("--share");
    this.#down = null;
  }

  /** `detail` follows the system's own double-click speed, which may be slower than ours. @param {MouseEvent} click */
  #filter(click) {
    const target = /** @type {Element} */ (click.target);
    if (!(this.echo || click.detail === 2) || !target.closest("#menu button:not(.repeats)")) return;
    click.preventDefault();
    click.stopPropagation();
  }
}

/** @param {Element} element @param {{clientX: number, clientY: number}} pointer */
export function isOver(element, { clientX, clientY }) {
  return element.contains(document.elementFromPoint(clientX, clientY));
}

/** @param {Element} element */
export function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
