// What a player is told while they are down or dead, and afterwards of what it cost.

import { listed, tally } from "../play/items.js";
import { GIVE_UP_MS } from "../play/plight.js";
import { button, el, holdButton, redrawer, withKeys } from "./dom.js";

export class PlightPanels {
  element = el("div#plight");
  loss = el("div#loss", { role: "status" });
  #draw = redrawer(this.element);
  #drawLoss = redrawer(this.loss);
  #session;
  #bindings;

  /** @param {import("../play/session.js").Session} session @param {import("../input/bindings.js").Bindings} bindings */
  constructor(session, bindings) {
    this.#session = session;
    this.#bindings = bindings;
  }

  update() {
    const { mirror, plight, alive } = this.#session;
    const { device } = this.#bindings;
    const told = !alive && this.#told();
    this.#draw([told, plight.canGiveUp, device], () => [told && this.#panel(told)]);
    this.element.style.setProperty("--share", plight.hold.share.toFixed(2));
    const lost = listed(tally(mirror, mirror.lost));
    this.#drawLoss([lost, alive, device], () => [lost && alive && this.#lossPanel(lost)]);
  }

  #told() {
    const { mirror, plight } = this.#session;
    const vitals = mirror.own("VitalsRow");
    if (vitals?.life !== mirror.enums.Life.DOWNED)
      return { title: "Lost to the sea", words: "You will wash up at home in a moment." };
    if (vitals.reviver) return { title: "You are down", words: "A friend is reviving you…" };
    const stake = listed(plight.atStake);
    return {
      title: "You are down",
      words: "A friend can revive you from beside you.[ Call them with {mark}.|]",
      cost: `If the ring runs out, you wake at home ${stake ? `and lose ${stake}` : "with all you hold"}.`,
    };
  }

  /** @param {{title: string, words: string, cost?: string}} told */
  #panel({ title, words, cost }) {
    const { plight } = this.#session;
    const giveUp = holdButton("Give up", () => plight.giveUp(), { takesMs: GIVE_UP_MS });
    const byKey = el("small", {}, withKeys(this.#bindings, "[or hold {dash}|]"));
    return el(
      "section.column",
      {},
      el("h2", {}, title),
      el("p", {}, withKeys(this.#bindings, words)),
      cost && el("p", {}, cost),
      plight.canGiveUp && el("div.row", {}, giveUp, byKey),
    );
  }

  /** @param {string} lost */
  #lossPanel(lost) {
    const dismiss = button("OK", () => this.#session.plight.dismissLoss());
    dismiss.prepend(...withKeys(this.#bindings, "[{use} |]"));
    return el(
      "div.panel.row",
      {},
      el(
        "div",
        {},
        el("h3", {}, "You fell, and woke at home"),
        el("p", {}, `The sea took ${lost}.`),
      ),
      dismiss,
    );
  }
}
