// The settings' list of controls, where each can be given another key.

import { ACTIONS } from "../input/bindings.js";
import { button, el, holdButton, keycap } from "./dom.js";
import { toggleFullScreen } from "./viewport.js";

const IDLE = "Choose one, then press its new key.";
const BY_TOUCH = {
  Walk: "Put a thumb down at the bottom left, and push.",
  Strike: "Hold it to keep swinging, and drag to aim. Or touch what you want to hit.",
  Sparks: "Drag to aim, and let go to fire. Drag back to call it off. A tap fires ahead.",
  Ping: "Drag it to the place, as for a Spark.",
  Build: "Touch the ground, then Place. Keep Place down and drag on the ground to lay a line.",
};

export class KeysPanel {
  /** The action that is waiting for a key. */
  waiting = "";
  #words = IDLE;
  #bindings;

  /** @param {import("../input/bindings.js").Bindings} bindings */
  constructor(bindings) {
    this.#bindings = bindings;
  }

  rest() {
    [this.waiting, this.#words] = ["", IDLE];
  }

  model() {
    const keys = Object.keys(ACTIONS).map((action) => this.#bindings.label(action));
    return { keys, waiting: this.waiting, words: this.#words };
  }

  render() {
    const heading = el(
      "div.field",
      {},
      el("h3", {}, "Controls"),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen),
    );
    const lessons = Object.entries(BY_TOUCH).map(([name, how]) =>
      el("p", {}, keycap(name), ` ${how}`),
    );
    if (this.#bindings.device === "touch") return el("div#keys.column", {}, heading, lessons);
    const reset = () => {
      this.#bindings.reset();
      this.rest();
    };
    const bindings = Object.keys(ACTIONS).map((action) => this.#binding(action));
    return el(
      "div#keys.column",
      {},
      heading,
      el("div.pair", {}, bindings),
      el(
        "div.field",
        {},
        el("small", { role: "status" }, this.#words),
        holdButton("Reset keys", reset),
      ),
    );
  }

  /** The key or mouse button that was waited for. @param {string} code @param {any} target */
  take(code, target) {
    const action = this.waiting;
    this.rest();
    // A click on anything else is a change of mind, not a wish to walk by clicking.
    if (code === "Escape" || (code === "Mouse0" && !target.closest(`[data-key=${action}]`))) return;
    if (code.startsWith("Meta")) return void (this.#words = "That key belongs to the system.");
    const displaced = this.#bindings.rebind(action, code);
    const now = (/** @type {string} */ each) =>
      `${ACTIONS[each][0]} is now on ${this.#bindings.keyLabel(each)}.`;
    this.#words = [
      now(action),
      displaced && now(displaced),
      code.startsWith("Control") && "Mind that Ctrl with W asks the browser to close the tab.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {string} action */
  #binding(action) {
    const waiting = this.waiting === action;
    const wait = () => {
      if (this.#bindings.device === "keys")
        [this.waiting, this.#words] = [action, "Press its new key, or Esc to keep it."];
    };
    return el(
      "button.field.binding",
      // The click that ends the wait must not start another.
      { "data-key": action, "aria-pressed": waiting, onclick: waiting ? undefined : wait },
      ACTIONS[action][0],
      keycap(waiting ? "…" : this.#bindings.label(action)),
    );
  }
}
