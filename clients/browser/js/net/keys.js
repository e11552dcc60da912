// A player's secret key, and how it is shown to people and typed by them.

import { toHex } from "./codec.js";

const KEY_BYTES = 16;
// Modulo a prime, any one wrong digit or swapped pair changes the check. It has two digits, so that
// a key with one left out cannot pass for a bare key, which has none.
const CHECK_MODULUS = 251n;

export const newKey = () => toHex(crypto.getRandomValues(new Uint8Array(KEY_BYTES)));

/** @param {string} key */
const checkOf = (key) => (BigInt(`0x${key}`) % CHECK_MODULUS).toString(16).padStart(2, "0");

/** In groups of four, and then its check digits. @param {string} key */
export const shownKey = (key) => key.replace(/..../g, "$&-") + checkOf(key);

/** The key that someone typed, with its check digits or bare; or null. @param {string} typed */
export function keyIn(typed) {
  const digits = typed
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/o/g, "0")
    .replace(/[il]/g, "1");
  const [, key, check] = /^([0-9a-f]{32})([0-9a-f]{2})?$/.exec(digits) ?? [];
  return key && /[^0]/.test(key) && (!check || check === checkOf(key)) ? key : null;
}
