// The invite link, sound and motion, the keys, and carrying one's key elsewhere.

import { button, el } from "./dom.js";
import { KeysPanel } from "./keys.js";
import { Sharing } from "./sharing.js";

export class SettingsPage {
  title = "Settings";
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.sharing = new Sharing(app);
    this.keys = new KeysPanel(app.bindings);
  }

  model() {
    return { keys: this.keys.model(), sharing: this.sharing.model() };
  }

  render() {
    const { preferences, feedback } = this.#app;
    const oninput = (/** @type {any} */ { target }) =>
      preferences.choose({ volume: target.valueAsNumber });
    const volume = el("input", {
      type: "range",
      min: 0,
      max: 1,
      step: 0.05,
      value: preferences.now.volume,
      "data-key": "volume",
      oninput,
    });
    return [
      el(
        "div.column",
        {},
        el("h3", {}, "Invite friends"),
        this.sharing.invitation(),
        el("h3", {}, "Sound and motion"),
        el("label.field", {}, "Volume", volume),
        this.#toggle("Reduce motion", "reducedMotion"),
        this.#toggle("Show hints", "hints"),
        el("h3", {}, "Play on another device"),
        this.sharing.personal(),
        el(
          "div.row",
          {},
          feedback.isOffered && button("Give feedback", () => feedback.open(false)),
          button("Leave this world", () => feedback.leave()),
        ),
      ),
      this.keys.render(),
    ];
  }

  /** @param {string} label @param {"reducedMotion" | "hints"} name */
  #toggle(label, name) {
    const { preferences } = this.#app;
    const box = el("input", {
      type: "checkbox",
      "data-key": name,
      onchange: () => preferences.choose({ [name]: box.checked }),
    });
    box.checked = preferences.now[name];
    return el("label.field", {}, label, box);
  }
}
