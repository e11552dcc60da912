// Stands in for an archetype that this page does not know: a glow in the Spark's colour.

import { tune } from "../audio/notes.js";
import { star } from "../render/pen.js";

/** @satisfies {import("./table.js").Archetype} */
export const plain = {
  sound: tune([5, 8], 0.06, 0.25),
  icon: (pen, { colour }) => pen.solid(star(0, 0, 4, 12, 5), colour),
  fired: (flourishes, { colour }, { to }) => flourishes.ring(to, colour, 0.2, 1.2),
  effect: { layer: "air", draw: (view, { colour }, { x, y }) => view.glow(x, y, 1, colour) },
};
