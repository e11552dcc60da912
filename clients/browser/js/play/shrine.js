// The shrine in reach. It is consulted as the player walks up, so its offers are there when asked for.

import { sameDocking } from "../mirror/mirror.js";
import { distance, middle } from "../rules/geometry.js";
import { ownedMutations } from "./mutations.js";

/** @typedef {import("../mirror/mirror.js").Mirror} Mirror */

/** Whether a land's shrine has something left for this player. @param {Mirror} mirror @param {Mirror["lands"][number]} land */
export function shrineIsLit(mirror, { row, layout }) {
  const taken = mirror.rows.MutationsRow.get(mirror.player)?.shrines ?? [];
  const isThis = (/** @type {any} */ docking) => sameDocking(docking, row);
  const owned = ownedMutations(mirror);
  const lacks = (/** @type {string} */ name, /** @type {number} */ mutation) =>
    mirror.content.mutation_suits[name].length && !owned.includes(mutation);
  return Boolean(layout.shrine && mirror.content.index.mutations?.some(lacks) && !taken.some(isThis));
}

export class Shrine {
  /** As a structure that can be used. @type {import("./session.js").Session["usable"]} */
  usable = null;
  /** Null until the host has said, and away from a shrine. @type {number[] | null} */
  offers = null;
  #isAsking = false;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  advance() {
    const { mirror, body, alive } = this.#session;
    const land = mirror.lands.find(({ layout }) => layout === mirror.ground.landAt(body.at));
    const [x, y] = land?.layout.shrine ?? [NaN, NaN];
    const row = { type: "Shrine", instance: 0, x, y, width: 1, height: 1 };
    const isNear = distance(body.at, middle(row)) <= mirror.content.player.use_range;
    const isOpen = alive && land && isNear && shrineIsLit(mirror, land);
    this.usable = isOpen ? { row, definition: { kind: "shrine" } } : null;
    if (!isOpen) this.offers = null;
    if (!isOpen || this.offers || this.#isAsking) return;
    this.#isAsking = true;
    this.#session.submit({ type: "ConsultShrine" }, (accepted) => {
      this.#isAsking = false;
      if (!accepted) this.offers = [];
    });
  }

  /** @param {import("../net/codec.js").Message} event */
  observe({ type, mutations }) {
    if (type === "ShrineOffered") this.offers = mutations;
  }
}
