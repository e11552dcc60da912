// Being down: what it would cost, giving up, and owning a loss.

import { Hold } from "./hold.js";
import { tally } from "./items.js";

/** Longer than other holds, since a fight has just been hammering dash, and holding the pointer down. */
export const GIVE_UP_MS = 1500;

export class Plight {
  /** Of the dash button, to give up. */
  hold = new Hold();
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** What dying now would take. */
  get atStake() {
    const { mirror } = this.#session;
    const raw = mirror.bag.filter(({ item }) => mirror.definition("items", item)?.raw);
    return tally(mirror, raw)
      .map(({ title, count }) => ({
        title,
        count: Math.floor(count * mirror.content.player.death_loss),
      }))
      .filter(({ count }) => count);
  }

  /** Not while a friend is reviving, when it could only be a slip. */
  get canGiveUp() {
    const { mirror, connection } = this.#session;
    const vitals = mirror.own("VitalsRow");
    return (
      vitals?.life === mirror.enums.Life.DOWNED && !vitals.reviver && connection.hostKnows("GiveUp")
    );
  }

  giveUp() {
    this.#session.submit({ type: "GiveUp" });
  }

  dismissLoss() {
    this.#session.submit({ type: "DismissLoss" });
  }

  /** @param {import("./session.js").Intent} intent @param {number} elapsedMs */
  advance({ pressed, held }, elapsedMs) {
    const { mirror, alive } = this.#session;
    const givingUp = this.canGiveUp && held.has("dash");
    if (givingUp && pressed.has("dash")) this.hold.begin(true, GIVE_UP_MS);
    if (this.hold.advance(givingUp, elapsedMs)) this.giveUp();
    if (alive && mirror.lost.length && pressed.has("use")) this.dismissLoss();
  }
}
