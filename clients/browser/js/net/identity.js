// Who is playing: the present key, and every other that this browser has played with.

import { recall, remember } from "../storage.js";
import { newKey } from "./keys.js";
import { syncKeyring } from "./requests.js";

/** @typedef {import("./connection.js").Ticket} Ticket */
/** @typedef {{key: string, name: string, code: string}} Kept A key, and who and where it last played. */

const MAX_KEYS = 16;
const MAX_NAME_LETTERS = 24;

/** @param {Kept[]} keys The first of each key wins. */
const distinct = (keys) =>
  keys.filter((each, i) => keys.findIndex(({ key }) => key === each.key) === i).slice(0, MAX_KEYS);

/** What this browser remembers of one player. `?player=2` names a second. */
export class Identity {
  #player;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
    /** Settles once there is a `key`. */
    this.ready = this.key ? Promise.resolve() : this.#restore();
  }

  /** Read each time, since another tab may have switched. */
  get key() {
    return this.recall("key", "");
  }

  /** The present key first, and then the others, newest first. @returns {Kept[]} */
  get keyring() {
    const kept = this.recall("keyring", /** @type {Kept[]} */ ([]));
    const bare = (/** @type {string} */ key) => (key ? [{ key, name: "", code: "" }] : []);
    const present = kept.filter(({ key }) => key === this.key);
    return distinct([
      ...present,
      ...bare(this.key),
      ...kept,
      ...bare(this.recall("previousKey", "")),
    ]);
  }

  /** @template T @param {string} name @param {T} fallback */
  recall(name, fallback) {
    return recall(`player${this.#player}.${name}`, fallback);
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    remember(`player${this.#player}.${name}`, value);
  }

  /** Keeps a key among the others, in case the join that it is for is cut short. @param {Ticket} ticket */
  keep({ key, name, joinCode }) {
    const kept = { key, name: [...name].slice(0, MAX_NAME_LETTERS).join(""), code: joinCode };
    const [present, ...others] = this.keyring;
    this.remember("keyring", distinct([key === present.key ? kept : present, kept, ...others]));
  }

  /** The host has welcomed the key, so it becomes the present one. @param {Ticket} ticket */
  played(ticket) {
    this.keep(ticket);
    this.remember("key", ticket.key);
    this.remember("name", ticket.name);
    this.remember("joinCode", ticket.joinCode);
    syncKeyring(this.#player, this.keyring);
  }

  /** Storage that is empty may have been erased. */
  async #restore() {
    const spare = (await syncKeyring(this.#player, [])) ?? [];
    if (this.key) return;
    this.remember("keyring", distinct([...spare, ...this.keyring]));
    this.remember("key", spare[0]?.key ?? newKey());
    if (spare[0]) {
      this.remember("name", spare[0].name);
      this.remember("joinCode", spare[0].code);
    }
  }
}
