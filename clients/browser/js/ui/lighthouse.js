// The voyage, step by step: build the lighthouse, set each lens, and light it.

import { towerIn } from "../play/goals.js";
import { costLines, inProse } from "../play/items.js";
import { lastWardensLand, lighthouseOf, openedBy, spareShards, towerOf } from "../play/lenses.js";
import { mutationsForSale } from "../play/mutations.js";
import { lensQuote, lightQuote, supplyQuotes } from "../play/quotes.js";
import { paintItem, paintLens, paintStructure } from "../render/painters.js";
import { button, el, holdButton, icon, withKeys } from "./dom.js";
import { card, costList, entry } from "./parts.js";

/** @typedef {ReturnType<LighthousePage["model"]>} Model */

const LIGHT = "#fff3c4";
const RULES =
  "A lens takes the shard of any warden that has not given one, and materials from your bag and " +
  "nearby chests, which stay given. With each lens, enemies far from the dock are tougher and richer.";

export class LighthousePage {
  title = "Lighthouse";
  /** The tower is step 0, then each lens, then the light. Null follows the step that is due. @type {number | null} */
  chosen = null;
  #session;
  #bindings;
  #toShop;
  /** @type {{title: string, colour: string, cost: Record<string, number>}[]} */
  #lenses;
  /** @type {any} */
  #tower;

  /**
   * @param {import("../play/session.js").Session} session
   * @param {import("../input/bindings.js").Bindings} bindings
   * @param {(mutation: number) => void} toShop
   */
  constructor(session, bindings, toShop) {
    this.#session = session;
    this.#bindings = bindings;
    this.#toShop = toShop;
    this.#lenses = session.mirror.content.lighthouse.lenses;
    this.#tower = towerIn(session.mirror);
  }

  /** Whether the content has a lighthouse at all. */
  get exists() {
    return Boolean(this.#tower);
  }

  model() {
    const session = this.#session;
    const { mirror, body } = session;
    const { lenses, victories } = lighthouseOf(mirror);
    const built = Boolean(towerOf(mirror));
    const due = built ? Math.min(lenses.length, this.#lenses.length) + 1 : 0;
    const step = this.chosen ?? due;
    const land = lastWardensLand(mirror)?.template;
    return {
      step,
      due,
      built,
      victories,
      wares: mutationsForSale(mirror),
      givers: lenses.map((/** @type {number} */ it) => mirror.definition("enemies", it)?.title),
      shards: spareShards(mirror),
      calledTo: land && mirror.content.lands[land].title,
      cost: costLines(mirror, (this.#lenses[step - 1] ?? this.#tower).cost, body.at),
      supplies: supplyQuotes(session),
      setting: lensQuote(session),
      lighting: lightQuote(session),
      device: this.#bindings.device,
    };
  }

  /** @param {Model} model */
  render(model) {
    const { step, due, built, givers, shards, calledTo, victories, wares } = model;
    const last = this.#lenses.length + 1;
    const steps = [
      {
        picture: icon(paintStructure, this.#tower),
        title: this.#tower.title,
        done: built && "Built",
      },
      ...this.#lenses.map(({ title, colour }, i) => ({
        picture: icon(paintLens, colour, i < givers.length),
        title,
        done: i < givers.length && "Set",
      })),
      {
        picture: icon(paintLens, LIGHT, Boolean(calledTo || victories)),
        title: "The Light",
        done: calledTo ? "Lit" : victories > 0 && "Won",
      },
    ];
    const entries = steps.map(({ picture, title, done }, i) => {
      const note = done ? `✓ ${done}` : i === due ? "Next" : "Later";
      const look = done ? "ready" : "";
      return entry(
        { key: `step ${i}`, picture, title, note, chosen: i === step, look },
        () => (this.chosen = i === due ? null : i),
      );
    });
    const list = el(
      "div.column",
      {},
      el("div.pair", {}, entries),
      shards.length > 0 && el("b", {}, `Shards in hand: ${inProse(shards)}.`),
      built && wares.length > 0 && button("Buy mutations", () => this.#toShop(wares[0])),
      el("small", {}, RULES),
    );
    if (step === 0) return [list, this.#towerCard(model)];
    return [list, step === last ? this.#lightCard(model) : this.#lensCard(model)];
  }

  /** @param {Model} model */
  #towerCard({ built, cost }) {
    const how = "[Press|Tap] {build} at home to build it.";
    return card(
      icon(paintStructure, this.#tower),
      this.#tower.title,
      built ? "Built" : "The first step",
      el("p", {}, this.#tower.description),
      built
        ? el("p", {}, "Its lenses are safe if you take it down to build it elsewhere.")
        : [...costList(this.#session.mirror.content, cost), el("p", {}, withKeys(this.#bindings, how))],
    );
  }

  /** @param {Model} model */
  #lensCard(model) {
    const { step, givers, cost } = model;
    const { mirror } = this.#session;
    const { title, colour } = this.#lenses[step - 1];
    const [isSet, opens] = [step <= givers.length, openedBy(mirror, step)];
    const giver = givers[step - 1];
    return card(
      icon(paintLens, colour, isSet),
      title,
      `Lens ${step} of ${this.#lenses.length}`,
      opens.length > 0 && el("b", {}, `${isSet ? "Opened" : "Opens"} ${inProse(opens)}.`),
      isSet
        ? el("p", {}, giver ? `It holds the shard of ${giver}.` : "It is set.")
        : step === givers.length + 1
          ? this.#nextLens(model, title)
          : [el("small", {}, "After those before it, a shard and:"), ...costList(mirror.content, cost)],
    );
  }

  /** @param {Model} model @param {string} title */
  #nextLens({ supplies, setting, shards }, title) {
    const session = this.#session;
    const lines = supplies.map(({ line: { item, title, whole, need }, reason, command }) =>
      el(
        "span.cost.supply",
        {},
        icon(paintItem, session.mirror.content.items[item]),
        el("span", {}, title),
        el("span.given", {}, `${whole - need} / ${whole}${need ? "" : " ✓"}`),
        need > 0 &&
          button(command.count ? `Give ${command.count}` : "Give", () => session.submit(command), {
            able: !reason,
            key: `give ${item}`,
          }),
      ),
    );
    const shard = el(
      `span.cost.${shards.length ? "" : "problem"}`,
      {},
      el("span", {}, "A new warden's shard"),
      el("span", {}, shards.length ? "✓" : "✗"),
    );
    const set = button(`Set the ${title}`, () => session.submit(setting.command), {
      able: !setting.reason,
      primary: true,
      key: "set",
    });
    return [
      ...lines,
      shard,
      el("footer.column.tight", {}, setting.words && el("small.problem", {}, setting.words), set),
    ];
  }

  /** @param {Model} model */
  #lightCard({ calledTo, victories, lighting }) {
    const { lighthouse, enemies } = this.#session.mirror.content;
    const warden = enemies[lighthouse.calls]?.title;
    const light = () => this.#session.submit(lighting.command);
    const words = calledTo
      ? `${warden} waits in the lair on ${calledTo}. Follow the beam.`
      : warden
        ? `The light calls ${warden} to the docked land. If that land leaves first, light it again.`
        : "Lighting it ends the voyage.";
    return card(
      icon(paintLens, LIGHT, Boolean(calledTo || victories)),
      "The Light",
      victories ? `Victories: ${victories}` : "The end of the voyage",
      el("p", {}, words),
      !calledTo &&
        el(
          "footer.column.tight",
          {},
          lighting.words && el("small.problem", {}, lighting.words),
          holdButton("Light the lighthouse", light, { able: !lighting.reason }),
        ),
    );
  }
}
