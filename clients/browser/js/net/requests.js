// What the page asks its host outside the websocket. docs/protocol.md has the routes.

import { routingHint } from "./hint.js";

/**
 * @typedef {{id: string, name: string, items: number}} Character
 * @typedef {{admitted: boolean, character: Character | null, moved: boolean}} Opening
 * @typedef {{code: "invitation" | "recovery" | "used" | "unknown", keys: Opening[],
 *   offers: Character | null, world?: About | null}} Characters
 * @typedef {{name: string, motd: string, joining: string}} About
 * @typedef {{state?: string, short_code: string, character?: Character | null, error?: string}} Standing
 */

const RETRY_MS = 1000;

/**
 * Null from a host that will not say, such as one too old to know the route. While it cannot be
 * reached this waits, for going on without its answer could cost a character.
 * @param {string} path @param {object} body @param {() => boolean} isWanted
 * @param {number[]} answers The statuses whose body is worth having.
 */
async function post(path, body, isWanted = () => true, answers = [200]) {
  const headers = { "Content-Type": "application/json" };
  do {
    try {
      const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
      if (response.status < 500)
        return answers.includes(response.status) ? await response.json() : null;
    } catch {
      // The connection tells the player that the host is down.
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  } while (isWanted());
  return null;
}

/**
 * @param {string} code @param {string[]} keys @param {() => boolean} isWanted Whether to try again.
 * @returns {Promise<Characters | null>}
 */
export const askCharacters = (code, keys, isWanted) =>
  post(`characters?hint=${routingHint(code)}`, { code, keys }, isWanted);

/**
 * @param {{code: string, key: string, name: string}} asking @param {() => boolean} isWanted
 * @returns {Promise<Standing | null>}
 */
export const askToReclaim = (asking, isWanted) =>
  post(`reclaim?hint=${routingHint(asking.code)}`, asking, isWanted, [200, 409, 429]);

/**
 * Adds keys to the spare copy in the host's cookie, and gives all that it holds.
 * @param {string} player @param {import("./identity.js").Kept[]} keys
 * @returns {Promise<import("./identity.js").Kept[] | null>}
 */
export const syncKeyring = (player, keys) =>
  post("keyring/sync", {
    slot: `${location.port} ${player}`,
    keys,
    secure: location.protocol === "https:",
  });
