// The console's two drawings: a map of the base, and a chart.

import { PALETTE, faded, shaded } from "../js/render/palette.js";
import { el } from "../js/ui/dom.js";

const CELL_PX = 16;
/** @type {Record<string, string>} */
const TERRAIN = { "~": PALETTE.sea, ",": "#e6d5a3", ".": "#7fae62", "#": "#6f7a82" };
const CHART_PX = { width: 720, height: 160 };

/**
 * @param {string} look @param {string} label @param {number} width @param {number} height
 * @param {(ctx: CanvasRenderingContext2D) => void} draw @returns {HTMLElement}
 */
function picture(look, label, width, height, draw) {
  const canvas = el(`canvas.${look}`, { width, height, role: "img", "aria-label": label });
  draw(canvas.getContext("2d"));
  return canvas;
}

/** @param {import("./answers.js").Base} base */
export function basePicture({ origin, terrain, structures, legend }) {
  const [width, height] = [terrain[0].length * CELL_PX, terrain.length * CELL_PX];
  return picture("map", "Map of the base", width, height, (ctx) => {
    ctx.scale(CELL_PX, CELL_PX);
    terrain.forEach((row, y) =>
      [...row].forEach((letter, x) => {
        ctx.fillStyle = TERRAIN[letter];
        ctx.fillRect(x, y, 1, 1);
      }),
    );
    ctx.translate(-origin[0], -origin[1]);
    const layer = (/** @type {{kind: string}} */ it) => +(legend[it.kind]?.kind !== "floor");
    for (const each of [...structures].sort((a, b) => layer(a) - layer(b))) {
      const colour = legend[each.kind]?.colour ?? PALETTE.steel;
      [ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth] = [colour, shaded(colour, 0.6), 0.125];
      ctx.fillRect(each.x, each.y, each.width, each.height);
      if (layer(each)) ctx.strokeRect(each.x, each.y, each.width, each.height);
    }
  });
}

/**
 * Bars from zero to `top`, the newest at the right. Those over `limit` stand out.
 * @param {number[]} values @param {{slots: number, top: number, limit: number}} scale
 * @param {string} label
 */
export function chartPicture(values, { slots, top, limit }, label) {
  const { width, height } = CHART_PX;
  return picture("chart", label, width, height, (ctx) => {
    const [step, heightOf] = [width / slots, (/** @type {number} */ ms) => (ms / top) * height];
    values.forEach((value, i) => {
      const bar = Math.max(2, heightOf(value));
      ctx.fillStyle = value > limit ? PALETTE.danger : PALETTE.shallows;
      ctx.fillRect(width - (values.length - i) * step, height - bar, step - 1, bar);
    });
    ctx.fillStyle = faded(PALETTE.amber, 0.8);
    ctx.fillRect(0, height - heightOf(limit), width, 2);
  });
}
