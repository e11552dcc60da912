// Reads the content document of any host, earlier or later, into words that this page knows.
// Nothing else need ask whether a key is there, or a word is in its table.

import { ARCHETYPES } from "../archetypes/table.js";
import { ATTACK_STYLES } from "../attacks/table.js";
import { LOOKS as CREATURES } from "../render/creatures.js";
import { DECORS } from "../render/decor.js";
import { EMBLEMS } from "../render/emblems.js";
import { HELD, ITEMS } from "../render/icons.js";
import { LOOKS as NODES } from "../render/nodes.js";
import { FRAMES } from "../render/sailors.js";
import { KINDS } from "../render/structures.js";
import { WEATHERS } from "../render/weather.js";
import { FALLBACKS } from "./fallbacks.js";

/** An old key holds the nearest value that the first release knew, and this prefix the true one. */
const TRUE = "true_";

/**
 * By table and key: the words that the page knows, and its stand-in for any other.
 * @type {Record<string, Record<string, [known: object, plain: string]>>}
 */
const VOCABULARY = {
  items: { icon: [{ ...ITEMS, ...HELD }, "sack"] },
  structures: { kind: [KINDS, "relic"] },
  nodes: { look: [NODES, "boulder"] },
  enemies: { look: [CREATURES, "husk"], style: [ATTACK_STYLES, "plain"] },
  frames: { look: [FRAMES, "harpooner"] },
  lands: { decor: [DECORS, "grass"] },
  mutations: { emblem: [EMBLEMS, "swell"] },
  omens: { weather: [WEATHERS, "clear"] },
  sparks: { archetype: [ARCHETYPES, "plain"] },
};

/** @param {any} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {any} value @param {(typeof VOCABULARY)[string]} words @returns {any} */
function truest(value, words = {}) {
  if (Array.isArray(value)) return value.map((each) => truest(each, words));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, old]) => {
    const choices = [value[TRUE + key] ?? old, old];
    if (typeof old !== "string" || !Object.hasOwn(words, key))
      return [key, truest(choices[0], words)];
    const [known, plain] = words[key];
    return [key, choices.find((word) => Object.hasOwn(known, word)) ?? plain];
  });
  return Object.fromEntries(entries);
}

/** @param {any} value @param {any} fallback @returns {any} */
function completed(value, fallback) {
  if (!isObject(value) || !isObject(fallback)) return value ?? fallback;
  const filled = Object.keys(fallback).map((key) => [key, completed(value[key], fallback[key])]);
  return { ...value, ...Object.fromEntries(filled) };
}

/** @param {Record<string, any>} document As parsed. */
export function readContent(document) {
  const tables = Object.entries(document).map(([name, table]) => [
    name,
    truest(table, VOCABULARY[name]),
  ]);
  return completed(Object.fromEntries(tables), FALLBACKS);
}
