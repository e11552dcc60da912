// The first steps that this player has taken in this world, which hints need no longer teach.

import { GEAR_SLOTS } from "./items.js";

/** The first release kept one list for all worlds, of outcomes. @type {Record<string, string[]>} */
const RELEASED = {
  HarvestResolved: ["harvest"],
  CraftCommitted: ["craft tool"],
  EquipmentChanged: GEAR_SLOTS.map((slot) => `equip ${slot}`),
  StructurePlaced: ["build chest"],
  station: ["build station"],
};

export class Lessons {
  /** @type {Set<string>} */
  #done;
  #mirror;
  #save;

  /**
   * @param {import("../mirror/mirror.js").Mirror} mirror
   * @param {Pick<import("../net/identity.js").Identity, "recall" | "remember">} memory
   */
  constructor(mirror, memory) {
    const name = `lessons.${mirror.seed}`;
    const released = memory.recall("learned", []).flatMap((outcome) => RELEASED[outcome] ?? []);
    // A world may be made afresh from the same seed, but it will not have met the player.
    this.#done = new Set(mirror.firstVisit ? [] : memory.recall(name, released));
    this.#mirror = mirror;
    this.#save = () => memory.remember(name, [...this.#done]);
    this.#save();
  }

  /** @param {string} step "harvest", "combo", "loot", "logbook", or "craft", "equip" or "build" and then a slot, item or kind. */
  lacks(step) {
    return !this.#done.has(step);
  }

  /** @param {string} step */
  learn(step) {
    if (!this.lacks(step)) return;
    this.#done.add(step);
    this.#save();
  }

  /** The step of crafting a recipe. Any piece for a slot is as good as another. @param {number} recipe */
  crafting(recipe) {
    const { output } = this.#mirror.definition("recipes", recipe);
    return `craft ${this.#mirror.content.items[output].gear?.slot ?? output}`;
  }

  /** @param {import("../net/codec.js").Message} event */
  observe({ type, owner, recipe, slot, gear, structure, place }) {
    if (owner !== this.#mirror.slot) return;
    if (type === "HarvestResolved") this.learn("harvest");
    if (type === "LootTaken") this.learn("loot");
    if (type === "StrikeChained" && place === this.#mirror.content.player.combo.length)
      this.learn("combo");
    if (type === "CraftCommitted") this.learn(this.crafting(recipe));
    if (type === "EquipmentChanged" && gear) this.learn(`equip ${GEAR_SLOTS[slot]}`);
    if (type === "StructurePlaced")
      this.learn(`build ${this.#mirror.definition("structures", structure).kind}`);
  }
}
