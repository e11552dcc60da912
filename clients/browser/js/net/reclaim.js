// Asking the host to be a named player again, for someone who has lost their key.

import { newKey } from "./keys.js";
import { askCharacters, askToReclaim } from "./requests.js";

const ASK_AGAIN_MS = 1500;

/**
 * Settles once the host has answered, or it is no longer wanted.
 * @param {import("./identity.js").Identity} identity @param {string} name @param {string} joinCode
 * @param {(shortCode: string) => void} show @param {() => boolean} isWanted
 * @returns {Promise<import("./boarding.js").Verdict>}
 */
export async function reclaim(identity, name, joinCode, show, isWanted) {
  await identity.ready;
  const known = await askCharacters(joinCode, [identity.key], isWanted);
  // A key opens one character in a world, so a key that has one makes way for a new key.
  const key = known?.keys[0]?.character ? newKey() : identity.key;
  // The host may grant it after this page has gone.
  if (key !== identity.key) identity.keep({ key, name: "", joinCode });
  let shown = "";
  while (isWanted()) {
    const answer = await askToReclaim({ code: joinCode, key, name }, isWanted);
    if (!answer) return { words: "This host cannot be asked. Ask them for a recovery link." };
    if (answer.error) return { words: answer.error };
    if (answer.character) return { ticket: { key, name: answer.character.name, joinCode } };
    if (answer.state === "refused") return { words: "The host has said no." };
    if (isWanted() && answer.short_code !== shown) show((shown = answer.short_code));
    await new Promise((resume) => setTimeout(resume, ASK_AGAIN_MS));
  }
  return {};
}
