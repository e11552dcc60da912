// Where one can stand: what a client needs of driftlands/world/ground.py.

import { footprint } from "../rules/collision.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {{x: number, y: number, terrain: string[]}} Chart
 */

const [WATER, GROUND, ROCK, WALKABLE] = ["~", ".", "#", ".,="];

/** @param {Chart} chart @param {number} x @param {number} y @returns {string | undefined} */
const letterIn = (chart, x, y) => chart.terrain[y - chart.y]?.[x - chart.x];

/** @param {number} x @param {number} y */
const cellKey = (x, y) => x * 4096 + y;

export class Ground {
  /** The layouts of the lands that are docked. @type {Chart[]} */
  lands = [];
  /** @type {Map<number, Message>} */
  #structures = new Map();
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

  /** @param {number} x @param {number} y */
  structureAt(x, y) {
    return this.#structures.get(cellKey(x, y));
  }

  /** @param {import("../rules/geometry.js").Point} point */
  isHome({ x, y }) {
    return (letterIn(this.#home, Math.floor(x), Math.floor(y)) ?? WATER) !== WATER;
  }

  /** Whether it is on home or a docked land. @param {import("../rules/geometry.js").Point} point */
  isDry({ x, y }) {
    return this.#letter(Math.floor(x), Math.floor(y)) !== WATER;
  }

  /** @param {any} structure A StructureRow. @param {boolean} blocking */
  cover(structure, blocking) {
    for (const { x, y } of footprint(structure)) {
      this.#structures.set(cellKey(x, y), structure);
      if (blocking) this.#blocked.add(cellKey(x, y));
    }
  }

  /** @param {any} structure */
  uncover(structure) {
    for (const { x, y } of footprint(structure)) {
      // Rows of one tick come in any order, so its successor may be here already.
      if (this.structureAt(x, y) !== structure) continue;
      this.#structures.delete(cellKey(x, y));
      this.#blocked.delete(cellKey(x, y));
    }
  }

  /** @param {number} x @param {number} y */
  #letter(x, y) {
    let letter = letterIn(this.#home, x, y) ?? WATER;
    for (const land of this.lands) if (letter === WATER) letter = letterIn(land, x, y) ?? WATER;
    return letter;
  }
}
