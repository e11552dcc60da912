// What the browser keeps between visits. Where storage is blocked or full, the game still plays.

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`driftlands.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`driftlands.${name}`, JSON.stringify(value));
  } catch {
    console.warn(`This browser would not store ${name}.`);
  }
}
