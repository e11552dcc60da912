// Moves the focus about a menu by direction, for arrow keys and gamepads.

import { least } from "../rules/geometry.js";

const SIDEWAYS_PENALTY = 3;
const OFF_CENTRE_PENALTY = 0.1; // only settles ties
// These keep their boxes. `checkVisibility` would know, but older Safari lacks it.
const FOLDED_AWAY = "details:not([open]) :not(summary)";

/** Where an element starts and ends along a direction. @param {Element} element @param {number} dx @param {number} dy */
function span(element, dx, dy) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left * dx + top * dy, right * dx + bottom * dy].sort((a, b) => a - b);
}

/** @param {HTMLElement} menu @param {number} dx @param {number} dy One of them is 0. */
export function moveFocus(menu, dx, dy) {
  const current = /** @type {HTMLElement} */ (document.activeElement);
  const controls = /** @type {HTMLElement[]} */ ([
    ...menu.querySelectorAll('button, input, select, summary, [tabindex="0"]'),
  ]);
  const visible = controls.filter((it) => it.getClientRects().length && !it.matches(FOLDED_AWAY));
  menu.classList.add("steered");
  if (!visible.includes(current)) return visible[0]?.focus();
  if (dx && current instanceof HTMLInputElement && current.type === "range") {
    current.stepUp(dx);
    return void current.dispatchEvent(new Event("input"));
  }
  const [, front] = span(current, dx, dy);
  const [low, high] = span(current, dy, dx);
  // Gaps are between edges: by middles, a small tab above would beat a wide neighbour.
  const cost = (/** @type {HTMLElement} */ control) => {
    const ahead = span(control, dx, dy)[0] - front;
    if (ahead < -1 || (dx && control.closest("nav") !== current.closest("nav"))) return Infinity;
    const [from, to] = span(control, dy, dx);
    const aside = Math.max(0, from - high, low - to);
    return ahead + SIDEWAYS_PENALTY * aside + OFF_CENTRE_PENALTY * Math.abs(from + to - low - high);
  };
  least(visible, cost)?.focus();
}
