// The bag, what is worn, an open chest, and the card of the chosen item.

import { GEAR_SLOTS, describeGear, powerWords } from "../play/items.js";
import { honeQuote, storeAll, transferQuote, unequipQuote } from "../play/quotes.js";
import { structuresNear } from "../play/targets.js";
import { paintItem } from "../render/painters.js";
import { button, el, holdButton, icon, meter } from "./dom.js";
import { card, costList, emptyCard, entry, gearKind } from "./parts.js";

/**
 * @typedef {import("../mirror/mirror.js").Stack} Stack
 * @typedef {"bag" | "worn" | "chest"} Place
 * @typedef {ReturnType<BagPage["model"]>} Model
 */

const UNKNOWN = "Unknown item";

export class BagPage {
  title = "Bag";
  /** The instance of the chest that was opened, or 0. */
  chest = 0;
  /** The key of the chosen item. Nothing takes its place if it goes. @type {string | undefined} */
  chosen;
  #session;

  /** @param {import("../play/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {number} chest */
  open(chest) {
    [this.chest, this.chosen] = [chest, undefined];
  }

  model() {
    const { mirror, body } = this.#session;
    const chest = structuresNear(mirror, body.at).find(
      ({ row }) => row.instance === this.chest,
    )?.definition;
    /** @type {Record<Place, Stack[]>} */
    const places = {
      worn: mirror.own("EquipmentRow")?.slots ?? [],
      bag: mirror.bag,
      chest: (chest && mirror.rows.ChestRow.get(this.chest)?.stacks) || [],
    };
    const held = /** @type {Place[]} */ (chest ? ["bag", "chest"] : ["bag", "worn"])
      .flatMap((place) =>
        places[place].map((stack, index) => ({
          place,
          stack,
          key: keyOf(place, places[place], index),
        })),
      )
      .filter(({ stack }) => stack.count);
    this.chosen ??= (held.find(({ stack }) => stack.gear) ?? held.at(0))?.key;
    const chosen = held.find(({ key }) => key === this.chosen);
    const gear = chosen && describeGear(mirror, chosen.stack);
    const hones = gear && chosen.stack.wear > 0 && chosen.place !== "chest";
    const honing = hones && honeQuote(this.#session, chosen.stack);
    const doffing =
      chosen?.place === "worn" && unequipQuote(this.#session, places.worn.indexOf(chosen.stack));
    return { places, chest, chosen, gear, honing, doffing };
  }

  /** @param {Model} model */
  render(model) {
    const { places, chest } = model;
    const { bag_slots } = this.#session.mirror.content.player;
    /** @param {Place} place @param {number} size */
    const grid = (place, size) => {
      const length = Math.max(size, places[place].length);
      const slots = Array.from({ length }, (_, i) => this.#slot(model, place, i) ?? el("div.slot"));
      return el(`div.row.slots#${place}`, {}, slots);
    };
    const able = places.bag.some((stack) => !stack.gear);
    const side = chest
      ? [
          el(
            "div.field",
            {},
            el("h3", {}, `${chest.title} · ${places.chest.length} of ${chest.slots}`),
            button("Store all materials", () => storeAll(this.#session, this.chest), { able }),
          ),
          grid("chest", chest.slots),
          el("small.keys-only", {}, "Shift-click moves a stack."),
        ]
      : [
          el("h3", {}, "Worn"),
          el(
            "div.column#worn",
            {},
            places.worn.map((stack, i) => this.#worn(model, stack, i)),
          ),
        ];
    const heading = el("h3", {}, `Bag · ${places.bag.length} of ${bag_slots}`);
    return [el("div.column", {}, heading, grid("bag", bag_slots), side), this.#card(model)];
  }

  /** @param {Model} model @param {Place} place @param {number} index */
  #slot(model, place, index) {
    const stack = model.places[place][index];
    if (!stack?.count) return null;
    const item = this.#session.mirror.definition("items", stack.item);
    const key = keyOf(place, model.places[place], index);
    const title = item?.title ?? UNKNOWN;
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.shiftKey && model.chest) this.#transfer(place, stack);
      else this.chosen = key;
    };
    return el(
      "button.slot.repeats",
      {
        "data-key": key,
        title,
        "aria-label": `${title}, ${stack.count}`,
        "aria-pressed": key === model.chosen?.key,
        onclick,
      },
      icon(paintItem, item),
      stack.gear ? meter(1 - stack.wear / 100) : el("b", {}, stack.count),
    );
  }

  /** @param {Model} model @param {Stack} stack @param {number} slot */
  #worn(model, stack, slot) {
    const { mirror } = this.#session;
    if (!stack.count) return el("div.entry", {}, `No ${GEAR_SLOTS[slot]}`);
    const [key, gear] = [keyOf("worn", model.places.worn, slot), describeGear(mirror, stack)];
    const picture = icon(paintItem, mirror.definition("items", stack.item));
    const note = gear ? powerWords(mirror.content, gear.slot, gear.power) : "";
    const chosen = key === model.chosen?.key;
    return entry(
      { key, picture, title: gear?.name ?? UNKNOWN, note, chosen },
      () => (this.chosen = key),
    );
  }

  /** @param {Model} model */
  #card(model) {
    const { chosen, gear } = model;
    if (!chosen)
      return emptyCard(
        this.chosen
          ? "Choose an item."
          : "Your bag is empty. What you harvest on a docked land goes here.",
      );
    const { content } = this.#session.mirror;
    const item = this.#session.mirror.definition("items", chosen.stack.item);
    const picture = icon(paintItem, item);
    const footer = el(
      "footer.column",
      {},
      model.honing && this.#honing(model.honing),
      model.doffing && model.doffing.words && el("p.problem", {}, model.doffing.words),
      el("div.row", {}, this.#discarding(chosen), this.#actions(model, chosen)),
    );
    if (!gear) {
      const words =
        item?.description ??
        "This world's content no longer has it. It is kept, in case it returns.";
      return card(
        picture,
        item?.title ?? UNKNOWN,
        `× ${chosen.stack.count}`,
        el("p", {}, words),
        footer,
      );
    }
    return card(
      picture,
      gear.name,
      gearKind(gear),
      gear.crafter && el("i.faint", {}, `Made by ${gear.crafter}`),
      el("b", {}, powerWords(content, gear.slot, gear.power)),
      gear.traits.map(({ title, description }) =>
        el("p", {}, el("b", {}, `${title}. `), description),
      ),
      el(
        "small",
        {},
        chosen.stack.wear ? `${chosen.stack.wear}% dull. It never breaks.` : "As good as new.",
      ),
      meter(1 - chosen.stack.wear / 100),
      footer,
    );
  }

  /** @param {import("../play/quotes.js").Quote} quote */
  #honing({ cost, station, reason, words, command }) {
    const hone = () => this.#session.submit(command);
    return [
      cost.length
        ? el("div.costs", {}, costList(this.#session.mirror.content, cost))
        : el("small", {}, words),
      button(station ? `Hone at a ${station}` : "Hone", hone, { able: !reason }),
    ];
  }

  /** It has a place of its own on every card, so it never arrives under the pointer. @param {{place: Place, stack: Stack}} chosen */
  #discarding({ place, stack }) {
    const discard = () => this.#session.submit({ ...stack, type: "Discard" });
    return holdButton("Discard", discard, { able: place === "bag" });
  }

  /** @param {Model} model @param {{place: Place, stack: Stack}} chosen */
  #actions(model, { place, stack }) {
    const slot = GEAR_SLOTS.indexOf(model.gear?.slot);
    const equip = (/** @type {number} */ gear) => () =>
      this.#session.submit({ type: "Equip", slot, gear });
    if (model.doffing)
      return [button("Take off", equip(0), { key: "Equip", able: !model.doffing.reason })];
    const verb = place === "bag" ? "Store" : "Take";
    return [
      place === "bag" && model.gear && button("Equip", equip(stack.gear), { primary: true }),
      model.chest && button(verb, () => this.#transfer(place, stack), { primary: true }),
      model.chest &&
        !stack.gear &&
        button(`${verb} 1`, () => this.#transfer(place, { ...stack, count: 1 }), {
          repeats: true,
        }),
    ];
  }

  /** Moves as much as fits. If none does, the host says why. @param {Place} from @param {Stack} stack */
  #transfer(from, stack) {
    this.#session.submit(transferQuote(this.#session, this.chest, from === "bag", stack).command);
  }
}

/**
 * A piece is known by its id wherever it goes, and a stack as the first, second... of its item there.
 * @param {Place} place @param {Stack[]} stacks @param {number} index
 */
function keyOf(place, stacks, index) {
  const { gear, item } = stacks[index];
  const before = stacks.slice(0, index).filter((each) => each.item === item);
  return gear ? `gear ${gear}` : `${place} ${item} ${before.length}`;
}
