// Where one can stand: what a client needs of driftlands/world/ground.py.

import { footprint } from "../rules/collision.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {{x: number, y: number, terrain: string[]}} Chart
 * @typedef {{structure: Message, blocking: boolean, floor: boolean}} Layer
 */

const [WATER, GROUND, ROCK, WALKABLE] = ["~", ".", "#", ".,="];

/** @param {Chart} chart @param {number} x @param {number} y @returns {string | undefined} */
const letterIn = (chart, x, y) => chart.terrain[y - chart.y]?.[x - chart.x];

/** @param {number} x @param {number} y */
const cellKey = (x, y) => x * 4096 + y;

export class Ground {
  /** The layouts of the lands that are docked. @type {import("./mirror.js").Layout[]} */
  lands = [];
  /** What stands on each cell, oldest first. @type {Map<number, Layer[]>} */
  #layers = new Map();
  /** @type {Set<number>} */
  #blocked = new Set();
  #home;

  /** @param {{origin: number[], terrain: string[]}} home */
  constructor({ origin: [x, y], terrain }) {
    this.#home = { x, y, terrain };
  }

  /** @param {number} x @param {number} y */
  walkable(x, y) {
    return WALKABLE.includes(this.#letter(x, y)) && !this.#blocked.has(cellKey(x, y));
  }

  /** Whether it stops a shot. Water does not. @param {number} x @param {number} y */
  solid(x, y) {
    return this.#blocked.has(cellKey(x, y)) || this.#letter(x, y) === ROCK;
  }

  /** @param {number} x @param {number} y */
  buildable(x, y) {
    return letterIn(this.#home, x, y) === GROUND;
  }

  /** The top one, which is the newest. @param {number} x @param {number} y */
  structureAt(x, y) {
    return this.#layersAt(x, y).at(-1)?.structure;
  }

  /** Whether it holds nothing, or only a floor. @param {number} x @param {number} y */
  hasFooting(x, y) {
    return this.#layersAt(x, y).every(({ floor }) => floor);
  }

  /** @param {import("../rules/geometry.js").Point} point */
  isHome({ x, y }) {
    return (letterIn(this.#home, Math.floor(x), Math.floor(y)) ?? WATER) !== WATER;
  }

  /** The docked land that it is on, causeway and all. @param {import("../rules/geometry.js").Point} point */
  landAt({ x, y }) {
    const holds = (/** @type {Chart} */ land) =>
      (letterIn(land, Math.floor(x), Math.floor(y)) ?? WATER) !== WATER;
    return this.isHome({ x, y }) ? undefined : this.lands.find(holds);
  }

  /** Whether it is on home or a docked land. @param {import("../rules/geometry.js").Point} point */
  isDry({ x, y }) {
    return this.#letter(Math.floor(x), Math.floor(y)) !== WATER;
  }

  /** @param {any} structure A StructureRow. @param {boolean} blocking */
  cover(structure, blocking, floor = false) {
    this.#relayer(structure, (layers) =>
      [...layers, { structure, blocking, floor }].sort(
        (a, b) => a.structure.instance - b.structure.instance,
      ),
    );
  }

  /** @param {any} structure */
  uncover(structure) {
    this.#relayer(structure, (layers) => layers.filter((layer) => layer.structure !== structure));
  }

  /** @param {any} structure @param {(layers: Layer[]) => Layer[]} change */
  #relayer(structure, change) {
    for (const { x, y } of footprint(structure)) {
      const layers = change(this.#layersAt(x, y));
      this.#layers.set(cellKey(x, y), layers);
      if (layers.some(({ blocking }) => blocking)) this.#blocked.add(cellKey(x, y));
      else this.#blocked.delete(cellKey(x, y));
    }
  }

  /** @param {number} x @param {number} y */
  #layersAt(x, y) {
    return this.#layers.get(cellKey(x, y)) ?? [];
  }

  /** @param {number} x @param {number} y */
  #letter(x, y) {
    let letter = letterIn(this.#home, x, y) ?? WATER;
    for (const land of this.lands) if (letter === WATER) letter = letterIn(land, x, y) ?? WATER;
    return letter;
  }
}
