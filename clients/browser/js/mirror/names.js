// Names as they are shown. The host refuses none, so two players may have the same.

// Spaces, marks with nothing to sit on, and what fonts draw as nothing.
const UNSEEN = /[\s\p{Cc}\p{Cf}\p{Mn}\p{Me}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** @param {string} name */
export const isVisible = (name) => name.replace(UNSEEN, "") !== "";

/** @param {string} name */
const folded = (name) =>
  name
    .normalize("NFKC")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .toLowerCase();

/**
 * Numbers each name that an earlier one looks like: Ada, Ada (2).
 * @param {string[]} names In the order that their players first joined, which every client is told.
 */
export function toldApart(names) {
  const taken = new Set();
  return names.map((given) => {
    const name = isVisible(given) ? given : "Drifter";
    let shown = name;
    for (let number = 2; taken.has(folded(shown)); number++) shown = `${name} (${number})`;
    taken.add(folded(shown));
    return shown;
  });
}
