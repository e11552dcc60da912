// Small helpers for building the interface. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

const ICON_PIXELS = 128;
const PRESS_ENDINGS = ["pointerup", "pointercancel", "contextmenu", "blur"];

/**
 * `el("button.primary#go", {onclick}, "Go")`. Keys are listeners ("on..."), CSS variables
 * ("--...") or attributes. An undefined value is left out.
 * @param {string} selector
 * @param {Record<string, any>} properties
 * @param {(Child | Child[])[]} children
 * @returns {any}
 */
export function el(selector, properties = {}, ...children) {
  const [tag, ...marks] = selector.split(/(?=[.#])/);
  const element = document.createElement(tag);
  for (const mark of marks) {
    if (mark[0] === "#") element.id = mark.slice(1);
    else if (mark.length > 1) element.classList.add(mark.slice(1));
  }
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children @returns {any[]} */
const present = (children) => children.flat().filter((child) => child || child === 0);

/**
 * Rebuilds an element's children when, and only when, the data behind them has changed.
 * Focus and scrolling survive, on the same `data-key`, and on children or `.scrolls` in the same place.
 * A button that is replaced while it is down gets no click, so the first call after the press draws.
 * @param {HTMLElement} root
 * @returns {(model: unknown, render: () => Child[]) => void}
 */
export function redrawer(root) {
  let [drawn, isPressed] = ["", false];
  const release = () => {
    isPressed = false;
    for (const ending of PRESS_ENDINGS) removeEventListener(ending, release);
  };
  root.addEventListener("pointerdown", ({ target }) => {
    isPressed = Boolean(/** @type {Element} */ (target).closest("button:not(.hold)"));
    for (const ending of PRESS_ENDINGS) addEventListener(ending, release);
  });
  return (model, render) => {
    const wanted = JSON.stringify(model ?? null);
    if (wanted === drawn || isPressed) return;
    drawn = wanted;
    const keyed = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-key]")]);
    const focused = keyed().find((element) => element === document.activeElement);
    const scrollers = () => [...root.querySelectorAll(":scope > *, .scrolls")];
    const scrolls = scrollers().map(({ scrollLeft: left, scrollTop: top }) => ({ left, top }));
    root.replaceChildren(...present(render()));
    scrollers().forEach(
      (each, i) => (scrolls[i]?.left || scrolls[i]?.top) && each.scrollTo(scrolls[i]),
    );
    if (focused)
      (keyed().find((each) => each.dataset.key === focused.dataset.key) ?? keyed()[0])?.focus({
        preventScroll: true,
      });
  };
}

/**
 * @template {unknown[]} Subject
 * @param {(canvas: HTMLCanvasElement, ...subject: Subject) => void} paint
 * @param {Subject} subject
 */
export function icon(paint, ...subject) {
  const canvas = el("canvas.icon", {
    width: ICON_PIXELS,
    height: ICON_PIXELS,
    "aria-hidden": true,
  });
  paint(canvas, ...subject);
  return canvas;
}

/** @param {number} share */
export const meter = (share) => el("div.meter", { "--share": share });

/** @param {string} label */
export const keycap = (label) => el("kbd", {}, label);

/**
 * A sentence of ours, with each `{action}` shown as its key, and `[Press|Tap]` worded for touch or not.
 * @param {import("../input/bindings.js").Bindings} bindings @param {string} sentence
 */
export const withKeys = (bindings, sentence) =>
  sentence
    .replace(/\[(.*?)\|(.*?)\]/g, bindings.device === "touch" ? "$2" : "$1")
    .split(/\{(\w+)\}/)
    .map((part, i) => (i % 2 ? keycap(bindings.label(part)) : part));

/**
 * A button that stays focusable while it cannot be used, so that a keyboard keeps its place.
 * A double press counts once, unless it `repeats`.
 * @param {string} label @param {() => void} act
 * @param {{able?: boolean, primary?: boolean, repeats?: boolean, key?: string}} options
 */
export function button(label, act, { able = true, primary, repeats, key = label } = {}) {
  const properties = { "data-key": key, "aria-disabled": !able, onclick: () => able && act() };
  return el(`button.${primary ? "primary" : ""}.${repeats ? "repeats" : ""}`, properties, label);
}

/**
 * For what cannot be undone: it acts only once it has been held down, by any device.
 * @param {string} label @param {() => void} act @param {{able?: boolean, takesMs?: number}} options
 */
export function holdButton(label, act, { able = true, takesMs } = {}) {
  const properties = { "data-key": label, "data-ms": takesMs, "aria-disabled": !able, onheld: act };
  return el("button.hold", properties, el("small", {}, "Hold to "), label);
}
