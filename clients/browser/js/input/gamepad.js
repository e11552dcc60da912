// The first standard gamepad, which browsers only let a page poll.

import { STILL } from "../play/body.js";

export const PAD = { a: 0, b: 1, lb: 4, rb: 5, start: 9, up: 12, down: 13, left: 14, right: 15 };
const DEAD_ZONE = 0.2;
const FLICK = 0.6; // a stick pushed this far counts as the d-pad, in menus

/** @param {number} x @param {number} y */
function stick(x, y) {
  const length = Math.hypot(x, y);
  if (length < DEAD_ZONE) return STILL;
  const scale = Math.min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) / length;
  return { x: x * scale, y: y * scale };
}

export class Pad {
  /** @type {number[]} */
  #down = [];

  /** @param {boolean} inMenu */
  poll(inMenu) {
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === "standard");
    const [moveX = 0, moveY = 0, aimX = 0, aimY = 0] = pad?.axes ?? [];
    const held = (pad?.buttons ?? []).flatMap((button, index) => (button.pressed ? [index] : []));
    if (inMenu && Math.abs(moveX) > FLICK) held.push(moveX > 0 ? PAD.right : PAD.left);
    if (inMenu && Math.abs(moveY) > FLICK) held.push(moveY > 0 ? PAD.down : PAD.up);
    const pressed = held.filter((button) => !this.#down.includes(button));
    this.#down = held;
    return { move: stick(moveX, moveY), aim: stick(aimX, aimY), held, pressed };
  }
}
