// The settings' list of controls, where each can be given another key.

import { ACTIONS } from "../input/bindings.js";
import { el, holdButton, keycap } from "./dom.js";

const IDLE = "Choose one, then press its new key.";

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
    const reset = () => {
      this.#bindings.reset();
      this.rest();
    };
    const bindings = Object.keys(ACTIONS).map((action) => this.#binding(action));
    return el(
      "div#keys.column",
      {},
      el("h3", {}, "Controls"),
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
