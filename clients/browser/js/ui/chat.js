// Text chat, and the log that it shares with news of the crew.

import { clipped } from "../net/codec.js";
import { playerStyle } from "../render/palette.js";
import { el } from "./dom.js";

const MAX_LINES = 40;
const LINE_SHOWN_MS = 12_000;

export class Chat {
  #log = el("div#chat-log.column", { role: "log" });
  #field = el("input", {
    type: "text",
    hidden: "",
    autocomplete: "off",
    "aria-label": "Chat",
    placeholder: "Say something",
  });
  element = el("form#chat.column", {}, this.#log, this.#field);

  /** @param {number} limitBytes @param {(text: string) => boolean} say False keeps the line unsent. */
  constructor(limitBytes, say) {
    const field = this.#field;
    field.addEventListener("input", () => {
      const fitting = clipped(field.value, limitBytes);
      if (fitting !== field.value) field.value = fitting;
    });
    field.addEventListener("blur", () => (field.hidden = true));
    this.element.addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      if (field.value.trim() && !say(field.value.trim())) return;
      field.value = "";
      this.close();
    });
  }

  get isOpen() {
    return !this.#field.hidden;
  }

  open() {
    this.#field.hidden = false;
    this.#field.focus();
  }

  close() {
    this.#field.blur();
  }

  /** @param {import("../net/codec.js").Message} player Their PlayerRow. @param {string} text @param {boolean} spoken */
  add(player, text, spoken) {
    const { colour, glyph } = playerStyle(player.slot);
    const who = el("b", {}, `${glyph} `, el("bdi", {}, player.name), spoken ? ": " : " ");
    who.style.color = colour;
    const line = el(spoken ? "p" : "p.faint", {}, who, el("bdi", {}, text));
    this.#log.append(line);
    if (this.#log.childElementCount > MAX_LINES) this.#log.firstElementChild.remove();
    setTimeout(() => line.classList.add("old"), LINE_SHOWN_MS);
  }
}
