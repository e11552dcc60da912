// Decides which key joins, so that nobody becomes someone else, or someone new, without being asked.

import { newKey } from "./keys.js";
import { askCharacters } from "./requests.js";

/**
 * @typedef {import("./connection.js").Ticket} Ticket
 * @typedef {import("./requests.js").Character} Character
 * @typedef {object} Form
 * @property {string} name
 * @property {string} joinCode
 * @property {string | null} key One that was typed.
 * @property {string} [ownKey] This tab's, where another tab may have changed the browser's.
 * @typedef {{ticket?: Ticket, words?: string, choices?: {label: string, ticket: Ticket}[]}} Verdict
 *   A ticket to join with at once; or words, with any choices that they lead to.
 */

export const MOVED =
  "A recovery link has moved your character to another browser. To play it here too, open the personal link in that browser's settings.";
const DEAD_RECOVERY =
  "This recovery link no longer works: the host has made a newer one, or changed the join code. Ask them for another.";
const USED_RECOVERY =
  "This recovery link has been used, and each works once. If that was you, use the personal link in that browser's settings. If not, ask the host for another.";

/** Two characters may share a name, but seldom a bag. @param {Character} character */
const described = ({ name, items }) => `${name} (${items} ${items === 1 ? "item" : "items"})`;

/**
 * @param {import("./identity.js").Identity} identity @param {Form} form
 * @param {string} unknownCodeWords @param {() => boolean} isWanted
 * @param {(world: import("./requests.js").About | null) => void} hear What the world says of itself.
 * @returns {Promise<Verdict>}
 */
export async function decide(identity, form, unknownCodeWords, isWanted, hear = () => {}) {
  await identity.ready;
  const { name, joinCode, key, ownKey = identity.key } = form;
  const isRecovery = identity.isRecovery(joinCode);
  const keys = [...new Set([ownKey, ...identity.keyring.map((kept) => kept.key)])];
  if (key) keys.push(key);
  const answer = await askCharacters(joinCode, keys, isWanted);
  hear(answer?.world ?? null);
  const own = { key: ownKey, name, joinCode };
  if (!answer) {
    if (!key && isRecovery && joinCode !== identity.keyring[0].code) {
      const words = "The host cannot say whom this link recovers. Your own key is kept.";
      return { words, choices: [{ label: "Use this link", ticket: { ...own, key: newKey() } }] };
    }
    if (!key || key === own.key) return { ticket: own };
    const words = "The host cannot say whose key that is. Your own is kept, to switch back to.";
    return { words, choices: [{ label: "Use that key", ticket: { ...own, key } }] };
  }
  if (answer.code === "unknown") return { words: isRecovery ? DEAD_RECOVERY : unknownCodeWords };

  /** @param {string} key @param {Character} character */
  const playAs = (key, character) => ({
    label: `Play as ${described(character)}`,
    ticket: { key, name: character.name, joinCode },
  });
  const { admitted, character: mine, moved } = answer.keys[0];
  /** @param {Character} other */
  const stays = (other) =>
    mine && mine.id !== other.id ? ` ${described(mine)} is kept here, to switch back to.` : "";

  if (answer.offers) {
    const { offers } = answer;
    // A key opens one character in a world, so a key that has one makes way for a new key.
    const choice = playAs(stays(offers) ? newKey() : own.key, offers);
    return { words: `This link recovers ${offers.name}.${stays(offers)}`, choices: [choice] };
  }
  if (key && key !== own.key) {
    const { admitted, character, moved } = answer.keys[keys.length - 1];
    if (!admitted) return { words: "That key needs the world's usual link, not a recovery link." };
    if (moved) return { words: "A recovery link has moved that key's character to a newer key." };
    if (!character)
      return { words: "That key opens no character in this world. Your own has not changed." };
    const words = `That key opens ${character.name}.${stays(character)}`;
    return { words, choices: [playAs(key, character)] };
  }
  if (mine) return { ticket: { ...own, name: name || mine.name } };

  const others = answer.keys.flatMap(({ character }, i) =>
    character ? [playAs(keys[i], character)] : [],
  );
  if (!admitted && !others.length) return { words: USED_RECOVERY };
  if (!moved && !others.length) return { ticket: own };
  const words = moved ? MOVED : "This browser has played in this world before.";
  const afresh = admitted ? [{ label: "Start a new character", ticket: own }] : [];
  return { words, choices: [...others, ...afresh] };
}
