// Holding "use" on a downed friend.

export class Rescue {
  /** Whom "use" is held on. @type {string | null} */
  #friend = null;
  /** Their vitals when the host was last asked. A refusal stands until those change. @type {unknown} */
  #askedAt = null;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** It waits behind another reviver, and takes over if they let go. @param {string | null} friend */
  hold(friend) {
    if (friend !== this.#friend) this.#letGo();
    this.#friend = friend;
    const vitals = friend && this.#session.mirror.rows.VitalsRow.get(friend);
    if (!vitals || vitals.reviver || vitals === this.#askedAt) return;
    this.#askedAt = vitals;
    this.#session.submit({ type: "ReviveStart", player: friend });
  }

  #letGo() {
    if (this.#askedAt && this.#session.alive)
      this.#session.submit({ type: "ReviveCancel", player: this.#friend });
    this.#askedAt = null;
  }
}
