// Mutations: a shrine's offers, one's own to fit, and friends' to buy at the lighthouse.

import { NOTHING } from "../mirror/mirror.js";
import { costLines, shortfall } from "../play/items.js";
import { atLighthouse, mutationSlots, towerOf } from "../play/lenses.js";
import {
  figuresOf,
  fittedTo,
  knownMutations,
  mutationsForSale,
  ownedMutations,
  suitedSparks,
  suitsSocket,
} from "../play/mutations.js";
import { SOCKETS } from "../play/sparks.js";
import { paintMutation, paintSpark } from "../render/painters.js";
import { middle } from "../rules/geometry.js";
import { button, el, icon } from "./dom.js";
import { card, costList, emptyCard, entry } from "./parts.js";

/** @typedef {ReturnType<MutationsPage["model"]>} Model */

const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

export class MutationsPage {
  title = "Mutations";
  /** The mutation's place in the index. */
  chosen = -1;
  #session;

  /** @param {import("../play/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  get hidden() {
    return !this.#session.shrine.usable && !knownMutations(this.#session.mirror).length;
  }

  model() {
    const { mirror, shrine, body, sparks } = this.#session;
    const [offers, owned] = [shrine.offers ?? [], ownedMutations(mirror)];
    const sold = mutationsForSale(mirror).filter((it) => !offers.includes(it));
    const listed = offers.length ? offers : [...owned].reverse().concat(sold);
    const chosen = listed.includes(this.chosen) ? this.chosen : listed.at(0);
    const tower = atLighthouse(mirror, body.at) && towerOf(mirror);
    const spots = tower ? [body.at, middle(tower)] : [body.at];
    const priceOf = (/** @type {number} */ it) =>
      costLines(mirror, mirror.definition("mutations", it).price, ...spots);
    return {
      offers,
      atShrine: Boolean(shrine.usable),
      owned,
      chosen,
      sold: sold.map((mutation) => ({ mutation, price: priceOf(mutation) })),
      sockets: SOCKETS.map((socket) => ({
        spark: sparks.loaded(socket)?.spark,
        fitted: fittedTo(mirror, socket),
      })),
      slots: mutationSlots(mirror),
      atHome: mirror.ground.isHome(body.at),
      atShop: Boolean(tower),
      hasShop: Boolean(towerOf(mirror)),
    };
  }

  /** @param {Model} model */
  render(model) {
    const { chosen, offers, atShrine } = model;
    const nothing = atShrine ? "The shrine stirs…" : "Stand at a shrine to see what it offers.";
    const list = el("div.column", {}, offers.length ? this.#offers(model) : this.#collection(model));
    return [list, chosen === undefined ? emptyCard(nothing) : this.#card(chosen, model)];
  }

  /** @param {Model} model */
  #offers({ offers, chosen }) {
    return [
      el("h3", {}, "The shrine offers you one of these"),
      el("small", {}, "A mutation changes how a Spark behaves. Keep one for good, and fit it at home."),
      ...offers.map((it) => this.#entry(it, chosen, this.#definition(it).description, "tall")),
    ];
  }

  /** @param {Model} model */
  #collection({ owned, sold, chosen, sockets, slots, atShop }) {
    const unknown = this.#session.mirror.content.index.mutations.length - owned.length - sold.length;
    const mine = [...owned].reverse().map((it) => {
      const socket = sockets.findIndex(({ fitted }) => fitted.includes(it));
      if (socket < 0) return this.#entry(it, chosen, "Not fitted");
      return suitsSocket(this.#session.mirror, it, socket)
        ? this.#entry(it, chosen, `✓ On ${sockets[socket].spark.title}`, "ready")
        : this.#entry(it, chosen, `Idle in socket ${socket + 1}`);
    });
    const wares = sold.map(({ mutation, price }) => {
      if (!atShop) return this.#entry(mutation, chosen, "At the lighthouse");
      return shortfall(price)
        ? this.#entry(mutation, chosen, "Needs spoils")
        : this.#entry(mutation, chosen, "✓ Ready to buy", "ready");
    });
    return [
      mine.length > 0 && el("h3", {}, `Yours: each socket holds ${slots}`),
      mine.length > 0 && el("div.pair", {}, mine),
      wares.length > 0 && el("h3", {}, "Found by friends, and for sale"),
      wares.length > 0 && el("div.pair", {}, wares),
      unknown > 0 && el("small", {}, `${unknown} more to find. Each land's shrine gives you one.`),
    ];
  }

  /** @param {number} mutation */
  #definition(mutation) {
    return this.#session.mirror.definition("mutations", mutation);
  }

  /** @param {number} mutation @param {number | undefined} chosen @param {string} note */
  #entry(mutation, chosen, note, look = "") {
    const it = this.#definition(mutation);
    const [key, picture] = [`mutation ${mutation}`, icon(paintMutation, it)];
    return entry(
      { key, picture, title: it.title, note, chosen: mutation === chosen, look },
      () => (this.chosen = mutation),
    );
  }

  /** @param {number} mutation @param {Model} model */
  #card(mutation, model) {
    const { mirror } = this.#session;
    const it = this.#definition(mutation);
    const suited = suitedSparks(mirror, mutation).map((name) => mirror.content.sparks[name].title);
    const suitsAll = suited.length === mirror.content.index.sparks.length;
    const price = model.sold.find((each) => each.mutation === mutation)?.price;
    const deal = price
      ? this.#buying(mutation, price, model)
      : model.offers.length
        ? [this.#footer(`Keep ${it.title}`, "TakeMutation", mutation, true)]
        : this.#fitting(mutation, model);
    return card(
      icon(paintMutation, it),
      it.title,
      `For ${suitsAll ? "any Spark" : ANY_OF.format(suited) || "no Spark"}`,
      el("p", {}, it.description),
      el("small", {}, figuresOf(it).join(" · ")),
      ...deal,
    );
  }

  /** It stays chosen, so that a second press cannot fall on the next one. @param {string} label @param {string} type @param {number} mutation @param {boolean} able */
  #footer(label, type, mutation, able) {
    const act = () => this.#session.submit({ type, mutation: (this.chosen = mutation) });
    return el("footer.row", {}, button(label, act, { able, primary: true, key: type }));
  }

  /** @param {number} mutation @param {import("../play/items.js").CostLine[]} price @param {Model} model */
  #buying(mutation, price, { atShop, hasShop }) {
    const { mirror, codec } = this.#session;
    const away = hasShop ? codec.reasonWords("NotAtLighthouse") : "Build the lighthouse to buy it.";
    const label = `Buy ${this.#definition(mutation).title}`;
    return [
      costList(mirror.content, price),
      !atShop && el("p.problem", {}, away),
      this.#footer(label, "BuyMutation", mutation, atShop && !shortfall(price)),
    ];
  }

  /** A choice for each socket that it suits or is in. A full one gives up its oldest. @param {number} mutation @param {Model} model */
  #fitting(mutation, { sockets, slots, atHome }) {
    const { mirror } = this.#session;
    const choices = sockets.flatMap(({ spark, fitted }, socket) => {
      const isIn = fitted.includes(mutation);
      if (!isIn && !suitsSocket(mirror, mutation, socket)) return [];
      const idle = fitted.find((each) => !suitsSocket(mirror, each, socket));
      const replaces = isIn ? mutation : fitted.length < slots ? NOTHING : (idle ?? fitted[0]);
      const command = { type: "FitMutation", socket, mutation: isIn ? NOTHING : mutation, replaces };
      const name = spark?.title ?? `socket ${socket + 1}`;
      const ousted = !isIn && replaces !== NOTHING && this.#definition(replaces).title;
      const choice = {
        key: `fit ${socket}`,
        picture: icon(paintSpark, spark),
        title: isIn ? `Take off ${name}` : `Fit to ${name}`,
        note: `Socket ${socket + 1}${ousted ? `, in place of ${ousted}` : ""}`,
        chosen: isIn,
      };
      return entry(choice, () => this.#session.submit(command));
    });
    if (!choices.length) return [el("p.problem", {}, "Socket a Spark that it suits, under Sparks.")];
    return atHome ? choices : [el("b", {}, "Mutations are fitted at home.")];
  }
}
