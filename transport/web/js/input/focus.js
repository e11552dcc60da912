// Moves the focus about a menu by direction, for arrow keys and gamepads.

import { least } from "../rules/geometry.js";

const SIDEWAYS_PENALTY = 3;

/** @param {Element} element */
function middleOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {HTMLElement} menu @param {number} dx @param {number} dy One of them is 0. */
export function moveFocus(menu, dx, dy) {
  const current = /** @type {HTMLElement} */ (document.activeElement);
  const controls = /** @type {HTMLElement[]} */ ([
    ...menu.querySelectorAll("button, input, select, summary"),
  ]);
  const visible = controls.filter((control) => control.checkVisibility());
  if (!visible.includes(current)) return visible[0]?.focus();
  if (dx && current instanceof HTMLInputElement && current.type === "range") {
    current.stepUp(dx);
    return void current.dispatchEvent(new Event("input"));
  }
  const from = middleOf(current);
  const cost = (/** @type {HTMLElement} */ control) => {
    const { x, y } = middleOf(control);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    return ahead > 4
      ? ahead + SIDEWAYS_PENALTY * Math.abs((x - from.x) * dy + (y - from.y) * dx)
      : Infinity;
  };
  least(visible, cost)?.focus();
}
