// What each key, mouse button and gamepad button does. Keys are physical: `KeyboardEvent.code`.

import { recall, remember } from "../storage.js";
import { KeyboardLayout } from "./layouts.js";

/** Each action's title, first key, and button on a standard gamepad. @type {Record<string, [string, string, number?]>} */
export const ACTIONS = {
  up: ["Move up", "KeyW"],
  left: ["Move left", "KeyA"],
  down: ["Move down", "KeyS"],
  right: ["Move right", "KeyD"],
  strike: ["Strike, or place", "Mouse0", 7],
  dash: ["Dash", "Space", 6],
  use: ["Use, or hold to revive", "KeyE", 0],
  mark: ["Ping the map", "KeyG", 11],
  spark1: ["Spark 1", "Digit1", 4],
  spark2: ["Spark 2", "Digit2", 5],
  spark3: ["Spark 3", "Digit3", 2],
  spark4: ["Spark 4", "Digit4", 3],
  bag: ["Bag", "KeyI", 8],
  craft: ["Craft", "KeyC", 13],
  sparks: ["Sparks and frame", "KeyK"],
  build: ["Build mode", "KeyB", 12],
  previous: ["Previous structure", "KeyQ", 14],
  next: ["Next structure", "KeyR", 15],
  logbook: ["Logbook", "KeyL", 10],
  chat: ["Chat", "Enter"],
  debug: ["Network figures", "F3"],
};

const PAD_LABELS = "A B X Y LB RB LT RT Back Start L3 R3 D↑ D↓ D← D→".split(" ");
/** What the buttons on a touch screen say, where that is not the action's own name. @type {Record<string, string>} */
const TOUCH_LABELS = { mark: "ping", escape: "menu" };
/** @type {Record<string, string>} */
const LABELS = { Mouse0: "Click", Mouse1: "Middle click", Mouse2: "Right click", Escape: "Esc" };

const firstKeys = () =>
  Object.fromEntries(Object.entries(ACTIONS).map(([action, [, code]]) => [action, code]));

export class Bindings {
  /** What was last used, and so what prompts should name. @type {"keys" | "pad" | "touch"} */
  device = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
  /** @type {Record<string, string>} */
  #codes = { ...firstKeys(), ...recall("keys", {}) };
  #layout = new KeyboardLayout();

  /** @param {string} code */
  actionOf(code) {
    return code === "Escape"
      ? "escape"
      : Object.keys(ACTIONS).find((action) => this.#codes[action] === code);
  }

  /** The action that had this key takes the other's, so none is left without. @param {string} action @param {string} code @returns That action. */
  rebind(action, code) {
    const displaced = this.actionOf(code);
    if (displaced) this.#codes[displaced] = this.#codes[action];
    this.#codes[action] = code;
    remember("keys", this.#codes);
    return displaced === action ? undefined : displaced;
  }

  reset() {
    remember("keys", (this.#codes = firstKeys()));
  }

  /** @param {string} action */
  keyLabel(action) {
    const code = this.#codes[action] ?? "Escape";
    const plain = code.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z0-9])/g, "$1 $2");
    return LABELS[code] ?? this.#layout.printedOn(code)?.toUpperCase() ?? plain;
  }

  /** @param {string} action */
  padLabel(action) {
    return action === "escape" ? "Start" : PAD_LABELS[ACTIONS[action][2] ?? -1];
  }

  /** For a prompt, on whichever device was last used. @param {string} action */
  label(action) {
    if (this.device === "touch")
      return (TOUCH_LABELS[action] ?? action)
        .replace(/^spark(?=\d)/, "")
        .replace(/./, (first) => first.toUpperCase());
    return (this.device === "pad" && this.padLabel(action)) || this.keyLabel(action);
  }
}
