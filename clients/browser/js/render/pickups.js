/** Spoils on the ground, and their flight to whoever takes them. */

import { itemIcon } from "./icons.js";
import { clamp, easeOut, hump, lerp } from "./maths.js";
import { PALETTE, lit } from "./palette.js";

/**
 * @typedef {import("./view.js").View} View
 * @typedef {import("./scene.js").ScenePickup} ScenePickup
 */

const FALL_S = 0.45;
const FLIGHT_S = 0.22;
const BLINKS_FOR_S = 15;
const HOVER = 0.3;

/** @param {View} view @param {import("./scene.js").ItemLook} item */
const spriteOf = (view, item) =>
  view.sprite(`pickup ${item.icon} ${item.colour}`, [12, 12, 12], (pen) =>
    pen.at(0, 0, () => itemIcon(pen, item), 0.68),
  );

export class Pickups {
  /** When each was first drawn. An id may be used again at once, so a place is part of the key. */
  #fellAt = new Map();

  /**
   * Draws their shadows and glows, and gives the things themselves.
   * @param {View} view @param {import("./scene.js").Scene} scene
   */
  uprights(view, { pickups = [], content }) {
    const before = this.#fellAt;
    if (before.size || pickups.length) this.#fellAt = new Map();
    return pickups.flatMap((pickup) => {
      const { id, x, y } = pickup;
      const key = `${id} ${x} ${y}`;
      const fellAt = before.get(key) ?? view.now;
      this.#fellAt.set(key, fellAt);
      if (!view.sees(x, y, 1)) return [];
      const item = content.items[pickup.item];
      const alpha = alphaOf(view, pickup);
      view.glow(x, y - HOVER * 0.6, 0.85, lit(item.colour, 0.45), alpha);
      view.shadow(x, y + 0.1, 0.22);
      const fallen = clamp((view.now - fellAt) / FALL_S);
      return { y, draw: () => drawPickup(view, item, pickup, fallen, alpha) };
    });
  }
}

/** One that will soon be gone blinks, or under reduced motion is faint. @param {View} view @param {ScenePickup} pickup */
function alphaOf({ calm, now }, { secondsLeft }) {
  if (secondsLeft > BLINKS_FOR_S) return 1;
  return calm ? 0.55 : 0.65 + Math.sin(now * 9) * 0.35;
}

/**
 * @param {View} view @param {import("./scene.js").ItemLook} item @param {ScenePickup} pickup
 * @param {number} fallen 0 to 1. @param {number} alpha
 */
function drawPickup(view, item, { id, x, y, count }, fallen, alpha) {
  const top = y - HOVER - hump(fallen) * 0.9 - Math.sin(view.ambient * 2.8 + id) * 0.06;
  const size = lerp(0.3, 1, easeOut(fallen));
  view.pose(spriteOf(view, item), x, top, size, size, (1 - fallen) * 3, alpha);
  if (count > 1 && fallen === 1)
    view.stamp(view.lettering(`${count}`, PALETTE.paper, 9), x + 0.3, top + 0.35, alpha);
}

/**
 * @param {import("./reactions.js").Stage} stage
 * @param {Extract<import("./scene.js").Cue, {type: "loot" | "mend"}>} cue
 */
export function showTaken({ scene, motions, flourishes }, cue) {
  const [{ view }, item, body] = [flourishes, scene.content.items[cue.item], motions.of(cue.body)];
  flourishes.play(FLIGHT_S, (age) => {
    const [x, y] = [lerp(cue.x, body.x, age), lerp(cue.y - HOVER, body.y - 0.5, age)];
    view.pose(spriteOf(view, item), x, y - hump(age) * 0.5, 1 - age * 0.5, 1 - age * 0.5);
  });
  const above = { x: body.x, y: body.y - 0.7 };
  if (cue.type === "loot")
    return flourishes.number(above, `+${cue.amount}`, PALETTE.paper, 13, item);
  flourishes.burst(body, PALETTE.good, 8, 0.7, -1.3);
  flourishes.number(above, `+${cue.amount}`, PALETTE.good, 15);
}
