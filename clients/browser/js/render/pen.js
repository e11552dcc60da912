/**
 * The house style: flat colour, a crescent of shade to the lower right, and a dark outline.
 * Shapes are SVG path data. A pen is slow, so it paints only into caches.
 */

import { TAU } from "./maths.js";
import { PALETTE, mix, shaded } from "./palette.js";

/** Pixels of art in a unit. */
export const UNIT = 32;
const OUTLINE = 1.3;
const FONT = '"Trebuchet MS", system-ui, sans-serif';

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
export const newSurface = (width, height) =>
  contextOf(new OffscreenCanvas(Math.ceil(width), Math.ceil(height)));

/**
 * A finished surface, as a bitmap, which is quicker to draw than a canvas.
 * @type {(surface: CanvasRenderingContext2D) => ImageBitmap}
 */
export const fixed = ({ canvas }) => /** @type {any} */ (canvas).transferToImageBitmap();

/** @type {(canvas: HTMLCanvasElement | OffscreenCanvas, options?: CanvasRenderingContext2DSettings) => CanvasRenderingContext2D} */
export const contextOf = (canvas, options) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", options));

/** @type {(x: number, y: number, rx: number, ry?: number) => string} */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** @type {(x: number, y: number, width: number, height: number, r?: number) => string} */
export const box = (x, y, width, height, r = 1.5) =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;

/** @type {(x: number, y: number, points: number, outer: number, inner: number) => string} */
export const star = (x, y, points, outer, inner) => {
  const corners = Array.from({ length: points * 2 }, (_, i) => {
    const [angle, reach] = [(i * TAU) / points / 2, i % 2 ? inner : outer];
    return `${x + Math.sin(angle) * reach} ${y - Math.cos(angle) * reach}`;
  });
  return `M${corners.join("L")}z`;
};

export class Pen {
  /** @param {CanvasRenderingContext2D} ctx */
  constructor(ctx) {
    this.ctx = ctx;
    ctx.lineJoin = ctx.lineCap = "round";
  }

  /** A solid thing: outlined and shaded. @param {string} data @param {string} colour */
  solid(data, colour, shade = 2) {
    const { ctx } = this;
    const path = new Path2D(data);
    this.line(data, mix(colour, PALETTE.ink, 0.82), OUTLINE * 2);
    ctx.fillStyle = shaded(colour, 0.26);
    ctx.fill(path);
    ctx.save();
    ctx.clip(path);
    ctx.translate(-shade * 0.6, -shade);
    ctx.fillStyle = colour;
    ctx.fill(path);
    ctx.restore();
    return this;
  }

  /** @param {string} data @param {string | CanvasGradient} colour */
  flat(data, colour) {
    this.ctx.fillStyle = colour;
    this.ctx.fill(new Path2D(data));
    return this;
  }

  /** @param {string} data @param {string} colour */
  line(data, colour, width = 1) {
    this.ctx.strokeStyle = colour;
    this.ctx.lineWidth = width;
    this.ctx.stroke(new Path2D(data));
    return this;
  }

  /** An outlined line: a limb, a shaft, a stalk. @param {string} data @param {string} colour */
  rod(data, colour, width = 2) {
    return this.line(data, mix(colour, PALETTE.ink, 0.82), width + OUTLINE * 2).line(
      data,
      colour,
      width,
    );
  }

  /**
   * Outlined text, centred on the origin. Gives its width.
   * @param {string} text @param {string} colour @param {number} size
   */
  text(text, colour, size, maxWidth = 999) {
    const { ctx } = this;
    Object.assign(ctx, {
      font: `bold ${size}px ${FONT}`,
      textAlign: "center",
      lineWidth: size * 0.3,
    });
    Object.assign(ctx, { strokeStyle: PALETTE.ink, fillStyle: colour });
    ctx.strokeText(text, 0, 0, maxWidth);
    ctx.fillText(text, 0, 0, maxWidth);
    return Math.min(maxWidth, ctx.measureText(text).width);
  }

  /** What a thing casts on the ground. @param {number} rx */
  shadow(rx, y = 0) {
    return this.flat(oval(0, y, rx, rx * 0.42), "#101a3038");
  }

  /** @param {number} x @param {number} y @param {number} radius @param {string} colour */
  glow(x, y, radius, colour, strength = 0.6) {
    const gradient = this.ctx.createRadialGradient(x, y, 0, x, y, radius);
    for (const stop of [0, 0.25, 0.5, 0.75, 1]) {
      const alpha = Math.round(255 * strength * (1 - stop) ** 1.7);
      gradient.addColorStop(stop, colour + alpha.toString(16).padStart(2, "0"));
    }
    return this.flat(oval(x, y, radius), gradient);
  }

  /**
   * Paints with the origin moved, turned and scaled. A negative size mirrors.
   * @param {number} x @param {number} y @param {() => void} paint
   */
  at(x, y, paint, size = 1, turn = 0) {
    this.ctx.save();
    this.ctx.translate(x, y);
    this.ctx.scale(size, Math.abs(size));
    this.ctx.rotate(turn);
    paint();
    this.ctx.restore();
    return this;
  }
}
