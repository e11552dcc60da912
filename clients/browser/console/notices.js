// What came of an action, at the foot of the screen.

import { el } from "../js/ui/dom.js";

const SHOWN_MS = 6000;

const board = /** @type {HTMLElement} */ (document.getElementById("notices"));

/** @param {string} words */
export function tell(words) {
  const notice = el("p.panel.done", {}, words);
  board.querySelector(".done")?.remove();
  board.append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/** It stays until it is dismissed, or something else is tried. @param {string} words */
export function warn(words) {
  const dismiss = el("button", { onclick: () => notice.remove() }, "Dismiss");
  const notice = el("p.panel.problem", {}, el("span", {}, words), dismiss);
  board.append(notice);
}

export const clearNotices = () => board.replaceChildren();
