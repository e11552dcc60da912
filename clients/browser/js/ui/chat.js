// Text chat, and the log that it shares with news of the crew. One's own line waits in the log
// until the host repeats it, and is sent again if the link is replaced before then.

import { clipped } from "../net/codec.js";
import { playerStyle } from "../render/palette.js";
import { el } from "./dom.js";
import { glyph } from "./glyphs.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {{text: string, line: HTMLElement, sent: boolean}} Unheard
 */

const MAX_LINES = 200;
const MAX_UNHEARD = 10;
const LINE_SHOWN_MS = 12_000;
const PAGES = /** @type {Record<string, number>} */ ({ PageUp: -0.8, PageDown: 0.8 });
/** The host drops a line of nothing else, so it would wait for ever. */
const BLANK = /^[\p{C}\p{Z}]*$/u;

export class Chat {
  #lines = el("div.column");
  /** A reversed column rests at its end, unless it is scrolled back. */
  #log = el("div#chat-log", { role: "log" }, this.#lines);
  #field = el("input", {
    type: "text",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": "Chat",
    placeholder: "Say something",
  });
  #entry = el(
    "div.field",
    { hidden: "" },
    this.#field,
    el("button.primary.touch-only", {}, "Send"),
    el(
      "button.touch-only",
      { type: "button", "aria-label": "Close chat", onclick: () => this.close() },
      glyph("cross"),
    ),
  );
  element = el("form#chat.column", {}, this.#log, this.#entry);
  /** @type {Unheard[]} */
  #unheard = [];
  /** When the host's allowance for chat will be whole again. */
  #quietS = 0;

  /** @param {number} limitBytes */
  constructor(limitBytes) {
    const field = this.#field;
    field.addEventListener("input", () => {
      const fitting = clipped(field.value, limitBytes);
      if (fitting !== field.value) field.value = fitting;
    });
    field.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
      if (key in PAGES) this.#log.scrollBy(0, PAGES[key] * this.#log.clientHeight);
    });
    // A visit to another window leaves the field active, and the sentence is finished on return.
    field.addEventListener("blur", () => document.activeElement === field || this.close());
    this.element.addEventListener("mousedown", (/** @type {Event} */ event) => {
      if (event.target !== field) event.preventDefault();
    });
    this.element.addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#submit(field.value.trim());
    });
  }

  get isOpen() {
    return !this.#entry.hidden;
  }

  open() {
    this.#entry.hidden = false;
    this.#field.focus();
  }

  close() {
    this.#entry.hidden = true;
    this.#field.blur();
    this.#log.scrollTop = 0;
  }

  /** What the last link swallowed goes again on the new one. */
  resend() {
    for (const each of this.#unheard) each.sent = false;
  }

  /** On leaving a world, whose lines are not for the next. */
  clear() {
    this.#unheard = [];
    this.#lines.replaceChildren();
  }

  /**
   * Each frame. The host silently drops lines above its limit, so those wait here.
   * @param {import("../net/connection.js").Connection} connection
   * @param {{chat_per_s: number, chat_burst: number}} limits @param {number} nowMs
   */
  flush(connection, { chat_per_s, chat_burst }, nowMs) {
    const next = this.#unheard.find(({ sent }) => !sent);
    const quietS = Math.max(this.#quietS, nowMs / 1000) + 1 / chat_per_s;
    // One line under the limit, since the network may bunch them up.
    const allowed = (quietS - nowMs / 1000) * chat_per_s <= Math.max(1, chat_burst - 1) + 1e-6;
    if (!next || !allowed || connection.state !== "open") return;
    [this.#quietS, next.sent] = [quietS, true];
    connection.send({ type: "Say", text: next.text });
  }

  /** @param {Message} player Their PlayerRow. @param {string} text @param {boolean} own */
  hear(player, text, own) {
    if (own && this.#unheard[0]?.sent) this.#unheard.shift()?.line.remove();
    this.#add("p", player, ": ", text);
  }

  /** @param {Message} player Their PlayerRow. @param {string} news */
  tell(player, news) {
    this.#add("p.faint", player, " ", news);
  }

  /** The host's words, which look like no player's. @param {string} text */
  announce(text) {
    this.#append(el("p.announcement", {}, el("b", {}, "From the host: "), el("bdi", {}, text)));
  }

  /** @param {string} text */
  #submit(text) {
    if (!BLANK.test(text)) {
      if (this.#unheard.length >= MAX_UNHEARD) return;
      const line = el("p.unheard", {}, el("bdi", {}, text), el("small", {}, " sending…"));
      this.#unheard.push({ text, line, sent: false });
      this.#lines.append(line);
    }
    this.#field.value = "";
    this.close();
  }

  /** @param {string} selector @param {Message} player @param {string} gap @param {string} text */
  #add(selector, player, gap, text) {
    const { colour, glyph: badge } = playerStyle(player.slot);
    const who = el("b", {}, `${badge} `, el("bdi", {}, player.name), gap);
    who.style.color = colour;
    this.#append(el(selector, {}, who, el("bdi", {}, text)));
  }

  /** @param {HTMLElement} line */
  #append(line) {
    this.#lines.append(line);
    if (this.#lines.childElementCount > MAX_LINES) this.#lines.firstElementChild.remove();
    setTimeout(() => line.classList.add("old"), LINE_SHOWN_MS);
  }
}
