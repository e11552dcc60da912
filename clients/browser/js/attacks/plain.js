// Stands in for a style that this page does not know: a bare disc at the mark.

import { drawDisc } from "../render/telegraphs.js";

/** @type {import("./table.js").AttackStyle} */
export const plain = {
  ground: (view, { enemy, radius, striking }) =>
    drawDisc(view, enemy, radius, striking ? 1 : enemy.progress),
};
