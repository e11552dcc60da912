// Buttons, forms and questions that ask something of the host. Each does so once at a time.

import { el } from "../js/ui/dom.js";
import { Refusal } from "./api.js";
import { clearNotices, tell, warn } from "./notices.js";

/** @typedef {import("../js/ui/dom.js").Child} Child */
/** @typedef {() => Promise<string | void> | void} Work It may give the words for its success. */

/** Fired at the window after any action, so that the page need not wait for its next refresh. */
export const ACTED = "acted";

const DOUBLE_TAP = { ms: 400, px: 30 };

/** The second half of a double press may land on a button that the first half brought there. */
export function ignoreDoublePresses() {
  let [tap, isSecondTap] = [{ timeStamp: -Infinity, x: 0, y: 0 }, false];
  addEventListener("pointerdown", (event) => {
    const isNear = Math.hypot(event.x - tap.x, event.y - tap.y) < DOUBLE_TAP.px;
    const isSoon = event.timeStamp - tap.timeStamp < DOUBLE_TAP.ms;
    [tap, isSecondTap] = [event, event.pointerType === "touch" && isNear && isSoon];
  });
  const sift = (/** @type {MouseEvent} */ event) => {
    const isSecond = event.detail > 1 || (event.detail === 1 && isSecondTap);
    if (!isSecond || !(/** @type {Element} */ (event.target).closest("button"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", sift, { capture: true });
  addEventListener("keydown", (event) => {
    const isInText = event.target instanceof HTMLTextAreaElement;
    if (event.repeat && event.key === "Enter" && !isInText) event.preventDefault();
  });
}

/** @param {HTMLElement} button @param {Work} work @param {(words: string) => void} onRefusal */
async function attempt(button, work, onRefusal) {
  if (button.getAttribute("aria-disabled") === "true") return;
  button.setAttribute("aria-disabled", "true");
  clearNotices();
  try {
    const words = await work();
    if (words) tell(words);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    onRefusal(error.message);
  } finally {
    button.removeAttribute("aria-disabled");
    dispatchEvent(new Event(ACTED));
  }
}

/**
 * @param {string} label @param {Work} work
 * @param {{look?: "primary" | "danger", key?: string}} options `key` tells apart those of a list.
 * @returns {HTMLElement}
 */
export function action(label, work, { look, key = "" } = {}) {
  const onclick = () => attempt(button, work, warn);
  const properties = { type: "button", "data-key": label + key, onclick };
  const button = el(`button.${look ?? ""}`, properties, label);
  return button;
}

/**
 * A refusal is shown beside the button, and what was typed stays.
 * @param {Child[]} fields @param {string} verb @param {Work} work
 * @param {{look?: "primary" | "danger", beside?: Child}} options
 * @returns {HTMLFormElement}
 */
export function form(fields, verb, work, { look = "primary", beside } = {}) {
  const [button, problem] = [el(`button.${look}`, {}, verb), el("p.problem", { role: "alert" })];
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    problem.textContent = "";
    attempt(button, work, (words) => {
      if (!problem.isConnected) return warn(words);
      problem.textContent = words;
      button.scrollIntoView({ block: "nearest" });
    });
  };
  const footer = el("footer.column", {}, problem, el("div.row", {}, button, beside));
  return el("form.column", { onsubmit }, fields, footer);
}

/** @param {string} title @param {(close: () => void) => Child[]} content */
function openDialog(title, content) {
  const close = () => dialog.close();
  const properties = { "aria-label": title, onclose: () => dialog.remove() };
  const dialog = el("dialog.panel", properties, el("h2", {}, title), content(close));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks first. The work is done only on `verb`, and the question stays while the host refuses it.
 * @param {string} title @param {Child[]} details @param {string} verb @param {Work} work
 * @param {"primary" | "danger"} look
 */
export function ask(title, details, verb, work, look = "danger") {
  const dialog = openDialog(title, (close) => {
    const beside = el("button.cancel", { type: "button", onclick: close }, "Cancel");
    const agreed = async () => {
      const words = await work();
      close();
      return words;
    };
    const body = details.map((each) => (typeof each === "string" ? el("p", {}, each) : each));
    return [form(body, verb, agreed, { look, beside })];
  });
  // So that a stray Enter agrees to nothing.
  dialog.querySelector("input, .cancel").focus({ preventScroll: true });
}

/** @param {string} title @param {Child[]} details */
export function show(title, details) {
  openDialog(title, (close) => [
    el("div.column", {}, details, el("footer", {}, el("button", { onclick: close }, "Done"))),
  ]);
}
