// The spoils around this player. The host gives them out; this only says why one stays put.

import { distance } from "../rules/geometry.js";
import { filled } from "../rules/stacks.js";

/** @typedef {import("../mirror/mirror.js").Mirror} Mirror */

/** @param {Mirror} mirror @returns {import("../render/scene.js").ScenePickup[]} */
export const scenePickups = (mirror) =>
  mirror.all("PickupRow").map(({ id, item, count, x, y, fades_t }) => ({
    id,
    item: mirror.content.index.items[item],
    count,
    x,
    y,
    secondsLeft: Number(fades_t) - Number(mirror.rows.Clock.get(0)?.t),
  }));

/** @param {Mirror} mirror @param {any} pickup Its row. */
export function fitsInBag({ content, bag }, { item }) {
  const one = { item, count: 1, gear: 0, wear: 0 };
  return filled(content, bag, one, content.player.bag_slots).fitted > 0;
}

export class FullBagWatch {
  #isOnLeftovers = false;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Says so once each time that the player steps onto what the bag has no room for. */
  advance() {
    const { mirror, body, alive } = this.#session;
    const was = this.#isOnLeftovers;
    this.#isOnLeftovers =
      alive &&
      mirror
        .all("PickupRow")
        .some(
          (row) =>
            distance(body.at, row) <= mirror.content.combat.pickups.reach &&
            !mirror.definition("items", row.item).heals &&
            !fitsInBag(mirror, row),
        );
    if (this.#isOnLeftovers && !was) this.#session.refuse("BagFull");
  }
}
