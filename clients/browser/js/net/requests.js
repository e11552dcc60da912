// What the page asks its host outside the websocket. docs/protocol.md has both routes.

/**
 * @typedef {{id: string, name: string, items: number}} Character
 * @typedef {{admitted: boolean, character: Character | null, moved: boolean}} Opening
 * @typedef {{code: "invitation" | "recovery" | "used" | "unknown", keys: Opening[],
 *   offers: Character | null}} Characters
 */

const PATIENCE_MS = 4000; // under the time that a websocket may wait to say Hello

/** Null from a host that is down, or too old to know the route. @param {string} path @param {object} body */
async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/** @param {string} code @param {string[]} keys @returns {Promise<Characters | null>} */
export const askCharacters = (code, keys) => post("characters", { code, keys });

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
