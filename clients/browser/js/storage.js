// What the browser keeps between visits. Where storage is blocked or full, it lasts for this visit.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  try {
    const stored = unstored.get(name) ?? localStorage.getItem(`driftlands.${name}`);
    return JSON.parse(stored ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it will outlast the page. */
export function remember(name, value) {
  try {
    localStorage.setItem(`driftlands.${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
  return !unstored.has(name);
}

export const storageWorks = () => remember("probe", "-".repeat(1000));

/** From what this tab alone keeps, across a reload. @param {string} name @returns {any} */
export function recallInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`driftlands.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it was kept. */
export function rememberInTab(name, value) {
  try {
    sessionStorage.setItem(`driftlands.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
