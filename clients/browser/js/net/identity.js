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

/** @param {Ticket} ticket @returns {Kept} */
const keptFrom = ({ key, name, joinCode }) => ({
  key,
  name: [...name].slice(0, MAX_NAME_LETTERS).join(""),
  code: joinCode,
});

/** What this browser remembers of one player. `?player=2` names a second. */
export class Identity {
  #player;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
    /** Settles once the keyring has all that the host's cookie does. */
    this.restored = this.#restore();
    /** Settles once there is a `key`. */
    this.ready = this.key ? Promise.resolve() : this.restored;
  }

  /** Read each time, since another tab may have switched. */
  get key() {
    return this.recall("key", "");
  }

  /** The present key first, and then the others, newest first. @returns {Kept[]} */
  get keyring() {
    const kept = this.recall("keyring", /** @type {Kept[]} */ ([]));
    // The first release had no keyring: only these values.
    const [name, joinCode] = [this.recall("name", ""), this.recall("joinCode", "")];
    const present =
      kept.find(({ key }) => key === this.key) ?? keptFrom({ key: this.key, name, joinCode });
    const previous = { key: this.recall("previousKey", ""), name: "", code: "" };
    return distinct([present, ...kept, previous].filter(({ key }) => key));
  }

  /** @template T @param {string} name @param {T} fallback */
  recall(name, fallback) {
    return recall(`player${this.#player}.${name}`, fallback);
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    remember(`player${this.#player}.${name}`, value);
  }

  /** Whether the code came in a recovery link. @param {string | null} joinCode */
  isRecovery(joinCode) {
    return joinCode === this.recall("recoveryCode", "");
  }

  /** Keeps a key among the others, in case the join that it is for is cut short. @param {Ticket} ticket */
  keep(ticket) {
    const kept = keptFrom(ticket);
    const [present, ...others] = this.keyring;
    this.remember("keyring", distinct([kept.key === present.key ? kept : present, kept, ...others]));
  }

  /** The host has welcomed the key, so it becomes the present one. @param {Ticket} ticket */
  played(ticket) {
    this.keep(ticket);
    this.remember("key", ticket.key);
    this.remember("name", ticket.name);
    this.remember("joinCode", ticket.joinCode);
    syncKeyring(this.#player, this.keyring);
  }

  /** Storage may have been erased, even if it has been given a new key since. */
  async #restore() {
    const spare = (await syncKeyring(this.#player, [])) ?? [];
    this.remember("keyring", distinct([...this.keyring, ...spare]));
    if (this.key) return;
    this.remember("key", spare[0]?.key ?? newKey());
    if (spare[0]) {
      this.remember("name", spare[0].name);
      this.remember("joinCode", spare[0].code);
    }
  }
}
