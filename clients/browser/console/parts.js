// The pieces that the console's pages are made of.

import { el } from "../js/ui/dom.js";

/** @typedef {import("../js/ui/dom.js").Child} Child */

const STATES = {
  ok: "Running",
  not_saving: "Not saving",
  failed: "Failed",
  closed: "Closed",
  stored: "Stored",
};

/** @param {string} title @param {(Child | Child[])[]} children @returns {HTMLElement} */
export const card = (title, ...children) =>
  el("section.panel.card", { "aria-label": title }, el("h2", {}, title), ...children);

/** @param {string} words @returns {HTMLElement} */
export const hint = (words) => el("p.faint", {}, words);

/** @param {Child[]} children @returns {HTMLElement} */
export const row = (...children) => el("div.row", {}, children);

/** @param {string} label @param {HTMLElement} control @returns {HTMLElement} */
export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);

/** @param {Record<string, unknown>} properties @returns {HTMLInputElement} */
export const textInput = (properties = {}) =>
  el("input", { type: "text", autocomplete: "off", ...properties });

/** @param {import("./answers.js").State} state @returns {HTMLElement} */
export const stateBadge = (state) => el("span.badge", { "data-state": state }, STATES[state]);

/**
 * @param {string} legend @param {string} name
 * @param {import("./answers.js").Options} options @param {string} chosen
 * @returns {HTMLElement}
 */
export const radios = (legend, name, options, chosen) =>
  el(
    "fieldset",
    {},
    el("legend", {}, legend),
    Object.entries(options).map(([value, { title, description }]) =>
      el(
        "label.option",
        {},
        el("input", { type: "radio", name, value, checked: value === chosen ? "" : undefined }),
        el("span", {}, el("b", {}, title), el("small", {}, description)),
      ),
    ),
  );

/** @param {string} label @param {string} value @returns {HTMLElement} */
export function copyField(label, value) {
  const input = textInput({ value, readonly: "", "aria-label": label });
  const onclick = () => {
    input.select();
    // The old way, since `navigator.clipboard` is missing on a plain-http address.
    if (document.execCommand("copy")) button.textContent = "Copied ✓";
  };
  const button = el("button", { type: "button", onclick }, "Copy");
  return el("div.copy", {}, input, button);
}
