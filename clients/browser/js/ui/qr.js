// A link as a QR code. It can be made in the page, since a personal link must not travel.

import { el } from "./dom.js";

const QUIET_MODULES = 4;

/** @param {string} label @returns {HTMLCanvasElement} */
const blank = (label) => el("canvas.qr", { width: 1, height: 1, role: "img", "aria-label": label });

/** @param {HTMLCanvasElement} canvas @param {(string | boolean[])[]} rows "1" or true is dark. */
function paint(canvas, rows) {
  const size = (canvas.width = canvas.height = rows.length + 2 * QUIET_MODULES);
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = "#fff";
  ctx.fillRect(0, 0, size, size);
  ctx.fillStyle = "#000";
  ctx.translate(QUIET_MODULES, QUIET_MODULES);
  rows.forEach((row, y) => [...row].forEach((dark, x) => +dark && ctx.fillRect(x, y, 1, 1)));
  return canvas;
}

/** One that the host has encoded. @param {string[]} rows @param {string} label */
export const qrPicture = (rows, label) => paint(blank(label), rows);

/** The library is fetched when the first is shown. @param {string} link @param {string} label */
export function qrCode(link, label) {
  const canvas = blank(label);
  import("../../vendor/uqr.js").then(({ encode }) =>
    paint(canvas, encode(link, { ecc: "M", border: 0 }).data),
  );
  return canvas;
}
