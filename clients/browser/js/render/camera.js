/** Follows the focus, leaning toward the aim and toward a land that is coming or going nearby. */

import { HEADINGS } from "./island.js";
import { clamp } from "./maths.js";

/** @typedef {import("./scene.js").Scene} Scene */

const AXES = /** @type {const} */ (["x", "y"]);

/** How far to look out to sea. @param {Scene} scene */
function lookout({ lands, content, focus }) {
  const { lookout_units } = content.client.camera;
  const toward = { x: 0, y: 0 };
  for (const { layout } of lands.filter(({ stage }) => stage !== "docked")) {
    const { position, facing } = content.home.sockets[layout.socket];
    const nearness = clamp(
      2 - Math.hypot(position[0] - focus.x, position[1] - focus.y) / lookout_units,
    );
    toward.x += HEADINGS[facing].x * nearness * lookout_units;
    toward.y += HEADINGS[facing].y * nearness * lookout_units * 0.6;
  }
  return toward;
}

export class Camera {
  #at = { x: Infinity, y: Infinity };
  #lookout = { x: 0, y: 0 };
  #shake = 0;
  #seconds = 0;

  /** @param {number} units */
  shake(units) {
    this.#shake = Math.max(this.#shake, units);
  }

  /**
   * Moves on by `dt` seconds, and gives the middle of the picture.
   * @param {Scene} scene @param {number} dt
   */
  follow(scene, dt) {
    const { focus, aim, ghost, reducedMotion } = scene;
    const { aim_bias, max_lean_units, follow_per_s, cut_units, lookout_per_s } =
      scene.content.client.camera;
    // Building needs the grid to hold still under the pointer.
    const steady = reducedMotion || ghost;
    const [lean, seaward] = steady ? [focus, { x: 0, y: 0 }] : [aim ?? focus, lookout(scene)];
    const goal = { x: focus.x, y: focus.y };
    for (const axis of AXES) {
      this.#lookout[axis] +=
        (seaward[axis] - this.#lookout[axis]) * (1 - Math.exp(-dt * lookout_per_s));
      goal[axis] +=
        this.#lookout[axis] +
        clamp((lean[axis] - focus[axis]) * aim_bias, -max_lean_units, max_lean_units);
    }
    if (Math.hypot(goal.x - this.#at.x, goal.y - this.#at.y) > cut_units) this.#at = goal;
    for (const axis of AXES)
      this.#at[axis] += (goal[axis] - this.#at[axis]) * (1 - Math.exp(-dt * follow_per_s));
    this.#seconds += dt;
    this.#shake *= reducedMotion ? 0 : Math.exp(-dt * 12);
    return {
      x: this.#at.x + Math.sin(this.#seconds * 71) * this.#shake,
      y: this.#at.y + Math.cos(this.#seconds * 53) * this.#shake,
    };
  }
}
