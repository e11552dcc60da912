// The token that opens the console. It leaves the address bar at once, since people copy that to
// invite a friend.

import { recall, recallInTab, remember, rememberInTab } from "../js/storage.js";

/** @typedef {{token: string, world: string}} Pass `world` is empty for the host's own. */

const NAME = "console";

/** @param {string} link @returns {Pass | null} */
export function passIn(link) {
  const fields = new URLSearchParams(link.trim().split("#")[1]);
  // A link that is copied from a sentence may bring its full stop.
  const token = fields.get("token")?.match(/^\w+/)?.[0];
  return token ? { token, world: fields.get("world") ?? "" } : null;
}

/** @returns {Pass | null} */
export const keptPass = () => recallInTab(NAME) ?? recall(NAME, null);

/** @param {Pass} pass */
export const keepInTab = (pass) => rememberInTab(NAME, pass);

/** @param {Pass} pass */
export const isOnDevice = (pass) =>
  recall(NAME, /** @type {Pass | null} */ (null))?.token === pass.token;

/** @param {Pass} pass @param {boolean} isWanted */
export function keepOnDevice(pass, isWanted) {
  if (isWanted || isOnDevice(pass)) remember(NAME, isWanted ? pass : null);
}

/** @param {Pass} pass */
export function forgetPass(pass) {
  rememberInTab(NAME, null);
  keepOnDevice(pass, false);
}
