// Who is playing, and where: the secret key, the name and the join code.

import { toHex } from "./codec.js";
import { recall, remember } from "../storage.js";

const KEY_BYTES = 16;
const JOIN_CODE = /^[0-9A-HJKMNP-TV-Z]{8}$/;

/** The join code in a code or link as someone typed it, or null. @param {string} typed */
export function joinCodeIn(typed) {
  const code = typed
    .slice(typed.indexOf("#") + 1)
    .toUpperCase()
    .replace(/[\s-]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return JOIN_CODE.test(code) ? code : null;
}

/** @param {string} joinCode */
export const inviteLink = (joinCode) => `${location.origin}${location.pathname}#${joinCode}`;

/** What this browser remembers of one player. `?player=2` names a second. */
export class Identity {
  #prefix;

  /** @param {string} player */
  constructor(player) {
    this.#prefix = `player${player}.`;
    /** @type {string} */
    this.key = this.recall("key", toHex(crypto.getRandomValues(new Uint8Array(KEY_BYTES))));
    this.remember("key", this.key);
  }

  /** @template T @param {string} name @param {T} fallback */
  recall(name, fallback) {
    return recall(this.#prefix + name, fallback);
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    remember(this.#prefix + name, value);
  }

  /** Become the player whose key this is. False if it cannot be a key. @param {string} typed */
  adoptKey(typed) {
    const key = typed.toLowerCase().replace(/[\s-]/g, "");
    if (!/^[0-9a-f]{32}$/.test(key) || /^0+$/.test(key)) return false;
    if (key !== this.key) this.remember("previousKey", this.key);
    this.key = key;
    this.remember("key", key);
    return true;
  }
}
