// The recipes that this world knows, and what each one lacks.

import { powerWords } from "../play/items.js";
import { craftQuote } from "../play/quotes.js";
import { paintItem } from "../render/painters.js";
import { button, el, icon } from "./dom.js";
import { card, costList, emptyCard, entry, gearKind } from "./parts.js";

/** By Reason. @type {Record<string, string>} */
const LACKS = {
  ActorDead: "Not while you are down",
  MissingItems: "Needs materials",
  BagFull: "No room in your bag",
};

/** Simplest first, and tools before the rest. @param {import("../play/session.js").Session} session */
export function knownRecipes(session) {
  const { mirror } = session;
  const recipes = mirror.all("KnownRecipe").flatMap(({ recipe: index }) => {
    const recipe = mirror.definition("recipes", index);
    if (!recipe) return [];
    const item = mirror.content.items[recipe.output];
    const rank = recipe.station_tier * 3 + (item.gear?.slot === "tool" ? 0 : item.gear ? 1 : 2);
    return [{ index, item, count: recipe.count, rank, ...craftQuote(session, index) }];
  });
  return recipes.sort((a, b) => a.rank - b.rank || a.index - b.index);
}

/** @typedef {ReturnType<typeof knownRecipes>[number]} Recipe */

export class CraftingPage {
  title = "Craft";
  /** The recipe's place in the index. */
  chosen = -1;
  #session;

  /** @param {import("../play/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  model() {
    const recipes = knownRecipes(this.#session);
    return {
      recipes,
      chosen: recipes.find(({ index }) => index === this.chosen) ?? recipes.at(0),
    };
  }

  /** @param {ReturnType<CraftingPage["model"]>} model */
  render({ recipes, chosen }) {
    const unknown = this.#session.mirror.content.index.recipes.length - recipes.length;
    const list = el(
      "div.column",
      {},
      el(
        "div.pair",
        {},
        recipes.map((recipe) => this.#entry(recipe, recipe === chosen)),
      ),
      unknown > 0 && el("small", {}, `${unknown} more to discover, by finding new materials and setting lenses.`),
    );
    return [list, chosen ? this.#card(chosen) : emptyCard("Gather materials to learn recipes.")];
  }

  /** @param {Recipe} recipe @param {boolean} chosen */
  #entry({ index, item, count, reason, station }, chosen) {
    const title = item.title + (count > 1 ? ` × ${count}` : "");
    const note = station ? `At a ${station}` : reason ? LACKS[reason] : "✓ Ready to craft";
    const look = reason ? "" : "ready";
    return entry(
      { key: `recipe ${index}`, picture: icon(paintItem, item), title, note, chosen, look },
      () => (this.chosen = index),
    );
  }

  /** @param {Recipe} recipe */
  #card({ item, count, cost, reason, words, command }) {
    const { content } = this.#session.mirror;
    const craft = () => this.#session.submit(command);
    return card(
      icon(paintItem, item),
      item.title,
      item.gear ? gearKind(item.gear) : `Makes ${count}`,
      el("p", {}, item.description),
      item.gear && el("b", {}, powerWords(content, item.gear.slot, item.gear.power)),
      el("small", {}, "Paid from your bag and nearby chests:"),
      costList(content, cost),
      words && el("p.problem", {}, words),
      el(
        "footer.row",
        {},
        button(`Craft ${item.title}`, craft, {
          able: !reason,
          primary: true,
          key: "craft",
        }),
      ),
    );
  }
}
