// The warning that the land underfoot is about to leave. It gives no time, only that it is soon.

export class Departure {
  /** What to tell the player, while it is so. @type {string | null} */
  words = null;
  /** By socket. @type {boolean[]} */
  #closing = [];
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** The tide moves in whole seconds, so it is read only when the host's clock does. @param {number} nowMs */
  readTide(nowMs) {
    this.#closing = this.#session.tides.read(nowMs).map(({ closing }) => closing);
  }

  advance() {
    const { mirror, body } = this.#session;
    const land = mirror.ground.landAt(body.at);
    const title = land && this.#closing[land.socket] && mirror.content.lands[land.template].title;
    if (title && !this.words) this.#session.cue({ type: "warning" });
    this.words = title ? `${title} is about to drift away. The tide will carry you home.` : null;
  }
}
