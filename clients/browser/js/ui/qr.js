// A link as a QR code. It is made in the page, since a personal link must not travel.

import { el } from "./dom.js";

const QUIET_MODULES = 4;

/** The library is fetched when the first is shown. @param {string} link @param {string} label */
export function qrCode(link, label) {
  const canvas = el("canvas.qr", { width: 1, height: 1, role: "img", "aria-label": label });
  import("../../vendor/uqr.js").then(({ encode }) => {
    /** @type {{size: number, data: boolean[][]}} */
    const { size, data } = encode(link, { ecc: "M", border: QUIET_MODULES });
    canvas.width = canvas.height = size;
    const ctx = canvas.getContext("2d");
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, size, size);
    ctx.fillStyle = "#000";
    data.forEach((row, y) => row.forEach((dark, x) => dark && ctx.fillRect(x, y, 1, 1)));
  });
  return canvas;
}
