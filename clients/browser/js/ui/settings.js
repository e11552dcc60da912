// The invite link, sound and motion, the keys, and carrying one's key elsewhere.

import { inviteLink } from "../net/identity.js";
import { button, el } from "./dom.js";
import { KeysPanel } from "./keys.js";

export class SettingsPage {
  title = "Settings";
  #copied = "";
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.keys = new KeysPanel(app.bindings);
  }

  model() {
    return { keys: this.keys.model(), copied: this.#copied };
  }

  render() {
    const { preferences, identity } = this.#app;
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
        this.#invitation(),
        el("h3", {}, "Sound and motion"),
        el("label.field", {}, "Volume", volume),
        this.#toggle("Reduce motion", "reducedMotion"),
        this.#toggle("Show hints", "hints"),
        el("h3", {}, "Play from another browser or address"),
        this.#copyField("Your key", identity.key, "password"),
        el(
          "small",
          {},
          "Paste this key into the title screen there. Keep it secret: whoever has it plays as you.",
        ),
        el(
          "div.row",
          {},
          button("Leave this world", () => this.#app.leave()),
        ),
      ),
      this.keys.render(),
    ];
  }

  #invitation() {
    const { identity, joinCode } = this.#app;
    if (joinCode === identity.recall("recoveryCode", ""))
      return el(
        "small",
        {},
        "You came in by a recovery link, which works for nobody else. Open the world's usual link once, and it will be here to share.",
      );
    const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    return [
      this.#copyField("Invite link", inviteLink(joinCode), "text"),
      local &&
        el(
          "small",
          {},
          "This address works only on this computer. The host's terminal says how to let others in.",
        ),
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

  /** @param {string} label @param {string} value @param {string} type */
  #copyField(label, value, type) {
    const field = el("input", {
      type,
      value,
      readonly: "",
      "aria-label": label,
      "data-key": label,
    });
    const copy = (/** @type {any} */ { currentTarget }) => {
      // The old way, since `navigator.clipboard` is missing on a plain-http address.
      field.type = "text";
      field.select();
      if (document.execCommand("copy")) this.#copied = label;
      field.type = type;
      currentTarget.focus();
    };
    const words = this.#copied === label ? "Copied ✓" : "Copy";
    return el(
      "div.field",
      {},
      field,
      el("button", { "data-key": `copy ${label}`, onclick: copy }, words),
    );
  }
}
