// What is printed on each key. Only some browsers will say, and none on a plain-http address, so it
// is learned from typing: a name typed at the title screen is usually enough to tell the layout.

import { recall, remember } from "../storage.js";

const CODES = [
  ...[..."QWERTYUIOPASDFGHJKLZXCVBNM"].map((letter) => `Key${letter}`),
  ..."BracketLeft BracketRight Semicolon Quote Comma Period Slash".split(" "),
];
/** In the order of CODES. The first that agrees with every key seen is taken. */
const LAYOUTS = Object.values({
  qwerty: "qwertyuiopasdfghjklzxcvbnm[];',./",
  qwertz: "qwertzuiopasdfghjklyxcvbnmü+öä,.-",
  azerty: "azertyuiopqsdfghjklwxcvbn,^$mù;:!",
  dvorak: "',.pyfgcrlaoeuidhtn;qjkxbm/=s-wvz",
  colemak: "qwfpgjluy;arstdhneizxcvbkm[]o',./",
}).map((keys) => Object.fromEntries(CODES.map((code, i) => [code, keys[i]])));
/** Keyboards for other scripts bear Latin letters too, which name every key alike. */
const PRINTABLE = /^[\p{Script=Latin}\p{P}\p{S}]$/u;

export class KeyboardLayout {
  /** @type {Record<string, string>} */
  #seen = recall("printed", {});
  #likeliest = likeliest(this.#seen);

  constructor() {
    /** @type {any} */ (navigator).keyboard?.getLayoutMap().then(
      (/** @type {Map<string, string>} */ map) => map.forEach((key, code) => this.#see(code, key)),
      () => {},
    );
    addEventListener("keydown", ({ code, key, shiftKey, altKey, ctrlKey, metaKey }) => {
      const capital = shiftKey && key.toLowerCase() !== key;
      if (code && (capital || !shiftKey) && !altKey && !ctrlKey && !metaKey)
        this.#see(code, key.toLowerCase());
    });
  }

  /** @param {string} code @returns {string | undefined} */
  printedOn(code) {
    return this.#seen[code] ?? this.#likeliest[code];
  }

  /** @param {string} code @param {string} key */
  #see(code, key) {
    if (!PRINTABLE.test(key) || this.#seen[code] === key || /^(Digit|Numpad)/.test(code)) return;
    if (code in this.#seen) this.#seen = {}; // another layout has been switched to
    this.#seen[code] = key;
    this.#likeliest = likeliest(this.#seen);
    remember("printed", this.#seen);
  }
}

/** Only the letters' places count: punctuation differs from one country to the next. @param {Record<string, string>} seen */
function likeliest(seen) {
  const letters = Object.keys(seen).filter((code) => code.startsWith("Key"));
  return LAYOUTS.find((layout) => letters.every((code) => layout[code] === seen[code])) ?? {};
}
