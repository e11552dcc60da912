/** Keeps an `Island` for home and for each land in the scene, and for no other. */

import { HomeIsland } from "./home.js";
import { HEADINGS, Island } from "./island.js";
import { clamp } from "./maths.js";

/** @typedef {import("./scene.js").Home} Home */

const DRIFT_UNITS = 8;

/**
 * A land slows as it comes in out of the mist, and gathers way as it leaves.
 * @param {import("./scene.js").SceneLand} land @param {Home} home
 */
export function driftOf({ layout, stage, progress }, home) {
  if (stage === "docked") return { x: 0, y: 0, alpha: 1 };
  const away = clamp(stage === "arriving" ? 1 - progress : progress);
  const heading = HEADINGS[home.sockets[layout.socket].facing];
  // It keeps a gap until it is docked, so that it never looks walkable before it is.
  const units = (stage === "arriving" ? 0.35 : 0.01) + away ** 1.5 * DRIFT_UNITS;
  return { x: heading.x * units, y: heading.y * units, alpha: clamp((1 - away) * 3.5) };
}

export class Islands {
  /** @type {{source: Home, island: HomeIsland} | null} */
  #home = null;
  /** @type {Map<import("./scene.js").Layout, Island>} */
  #lands = new Map();

  /** @param {import("./scene.js").Scene} scene */
  match({ content, lands }) {
    const { home } = content;
    if (this.#home?.source !== home) this.#home = { source: home, island: new HomeIsland(home) };
    this.#lands = new Map(
      lands.map((land) => {
        const { layout } = land;
        const facing = home.sockets[layout.socket].facing;
        const island =
          this.#lands.get(layout) ??
          new Island(layout, content.lands[layout.template], HEADINGS[facing]);
        island.drift = driftOf(land, home);
        return [layout, island];
      }),
    );
    return { home: this.#home.island, lands: this.#lands };
  }
}
