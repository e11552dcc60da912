/** The window onto the world: its camera, its transforms, and the sprites cached at its zoom. */

import { clamp } from "./maths.js";
import { PALETTE } from "./palette.js";
import { Pen, UNIT, contextOf, fixed, newSurface } from "./pen.js";

const MAX_PIXELS = 2880 * 1620;
const MAX_SPRITES = 900;

/** @typedef {{image: ImageBitmap, x: number, y: number}} Sprite Its origin is at pixel (x, y). */
/** @typedef {readonly [side: number, up: number, down: number]} Extent From the origin, in art pixels. */

export class View {
  /** Device pixels in a unit. It is whole, so that cached pieces meet without seams. */
  scale = 1;
  /** Device pixels in a CSS pixel. */
  density = 1;
  /** Where the world's origin is, in device pixels. */
  originX = 0;
  originY = 0;
  /** Seconds drawn so far. */
  now = 0;
  /** The same for scenery, which stands still under reduced motion. */
  ambient = 0;
  calm = false;
  /** Sprites painted in this frame. Painting is what makes a frame long. */
  painted = 0;
  /** The sprite that each body was last drawn with. @type {WeakMap<object, Sprite>} */
  #poses = new WeakMap();
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.ctx = contextOf(canvas, { alpha: false });
  }

  /**
   * Matches the canvas to a size in CSS pixels.
   * @param {number} width @param {number} height
   * @param {number} viewUnits The side of a square of its area: any window shows as much of the world.
   * @param {number} density The most device pixels to a CSS pixel.
   */
  fit(width, height, viewUnits, density) {
    this.density = Math.min(density, Math.sqrt(MAX_PIXELS / (width * height)));
    this.canvas.width = Math.round(width * this.density);
    this.canvas.height = Math.round(height * this.density);
    const scale = Math.max(8, Math.round((Math.sqrt(width * height) * this.density) / viewUnits));
    this.ctx.lineJoin = this.ctx.lineCap = "round";
    if (scale !== this.scale) [this.#sprites, this.#poses] = [new Map(), new WeakMap()];
    this.scale = scale;
  }

  /** @param {number} x @param {number} y */
  centreOn(x, y) {
    this.originX = Math.round(this.canvas.width / 2 - x * this.scale);
    this.originY = Math.round(this.canvas.height / 2 - y * this.scale);
  }

  /** What is in sight, in units, with a margin all round. */
  bounds(margin = 0) {
    const { scale, originX, originY, canvas } = this;
    return {
      left: -originX / scale - margin,
      top: -originY / scale - margin,
      right: (canvas.width - originX) / scale + margin,
      bottom: (canvas.height - originY) / scale + margin,
    };
  }

  /** @param {number} x @param {number} y */
  sees(x, y, margin = 3) {
    const { scale, canvas } = this;
    return (
      Math.abs(x * scale + this.originX - canvas.width / 2) < canvas.width / 2 + margin * scale &&
      Math.abs(y * scale + this.originY - canvas.height / 2) < canvas.height / 2 + margin * scale
    );
  }

  /** The context, set to draw in units about (x, y). */
  frame(x = 0, y = 0, turn = 0) {
    const { scale, ctx } = this;
    const [cos, sin] = [Math.cos(turn) * scale, Math.sin(turn) * scale];
    ctx.setTransform(cos, sin, -sin, cos, this.originX + x * scale, this.originY + y * scale);
    return ctx;
  }

  /** Strokes the current path. @param {string} colour @param {number} width */
  stroke(colour, width, alpha = 1) {
    const { ctx } = this;
    ctx.strokeStyle = colour;
    ctx.lineWidth = width;
    ctx.globalAlpha = clamp(alpha);
    ctx.stroke();
    ctx.globalAlpha = 1;
  }

  /**
   * Strokes it over a dark edge, which shows on any ground.
   * @param {string} colour @param {number} width
   */
  edged(colour, width, alpha = 1) {
    this.stroke(PALETTE.ink, width + 0.07, alpha * 0.7);
    this.stroke(colour, width, alpha);
  }

  /** Fills the current path. @param {string} colour */
  fill(colour, alpha = 1) {
    const { ctx } = this;
    ctx.fillStyle = colour;
    ctx.globalAlpha = clamp(alpha);
    ctx.fill();
    ctx.globalAlpha = 1;
  }

  /**
   * The picture that `key` names, painted if it is not cached.
   * @param {string} key @param {Extent} extent @param {(pen: Pen) => void} paint
   */
  sprite(key, extent, paint) {
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      this.painted++;
      const zoom = this.scale / UNIT;
      const [x, y, down] = extent.map((reach) => Math.ceil(reach * zoom));
      const ctx = newSurface(2 * x, y + down);
      ctx.setTransform(zoom, 0, 0, zoom, x, y);
      paint(new Pen(ctx));
      const [oldest] = this.#sprites.keys();
      if (this.#sprites.size >= MAX_SPRITES) this.#sprites.delete(oldest);
      this.#sprites.set(key, (sprite = { image: fixed(ctx), x, y }));
    }
    return sprite;
  }

  /**
   * A body's sprite. One that is not cached waits for a frame with no other painting to do, and the
   * body keeps its last pose until then.
   * @param {object} body @param {string} key @param {Extent} extent @param {(pen: Pen) => void} paint
   */
  bodySprite(body, key, extent, paint) {
    const waits = this.painted > 0 && !this.#sprites.has(key);
    const sprite = (waits && this.#poses.get(body)) || this.sprite(key, extent, paint);
    this.#poses.set(body, sprite);
    return sprite;
  }

  /** @param {string} text @param {string} colour @param {number} size */
  lettering(text, colour, size) {
    const extent = /** @type {const} */ ([text.length * size * 0.4 + 4, size * 1.3, size * 0.6]);
    return this.sprite(`text ${size} ${colour} ${text}`, extent, (pen) =>
      pen.text(text, colour, size),
    );
  }

  /**
   * Copies a sprite pixel for pixel: the cheapest way to draw.
   * @param {Sprite} sprite @param {number} x @param {number} y
   */
  stamp(sprite, x, y, alpha = 1) {
    const { ctx, scale } = this;
    ctx.resetTransform();
    const left = this.originX + Math.round(x * scale) - sprite.x;
    this.#copy(sprite, left, this.originY + Math.round(y * scale) - sprite.y, alpha);
  }

  /**
   * Draws a sprite stretched, then turned, about its origin.
   * @param {Sprite} sprite @param {number} x @param {number} y
   */
  pose(sprite, x, y, wide = 1, tall = 1, turn = 0, alpha = 1) {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const [left, top] = [this.originX + x * this.scale, this.originY + y * this.scale];
    this.ctx.setTransform(cos * wide, sin * wide, -sin * tall, cos * tall, left, top);
    this.#copy(sprite, -sprite.x, -sprite.y, alpha);
  }

  /** @param {Sprite} sprite @param {number} left @param {number} top @param {number} alpha */
  #copy({ image }, left, top, alpha) {
    const { ctx } = this;
    if (alpha !== 1) ctx.globalAlpha = clamp(alpha);
    ctx.drawImage(image, left, top);
    if (alpha !== 1) ctx.globalAlpha = 1;
  }

  /** @param {number} x @param {number} y @param {number} radius */
  shadow(x, y, radius) {
    const rx = Math.round(radius * UNIT);
    this.stamp(
      this.sprite(`shadow ${rx}`, [rx, rx / 2, rx / 2], (pen) => pen.shadow(rx)),
      x,
      y,
    );
  }

  /** @param {number} x @param {number} y @param {number} radius @param {string} colour */
  glow(x, y, radius, colour, alpha = 1) {
    const r = radius * UNIT;
    this.stamp(
      this.sprite(`glow ${r} ${colour}`, [r, r, r], (pen) => pen.glow(0, 0, r, colour)),
      x,
      y,
      alpha,
    );
  }
}

/** Turns all that a pen has painted so far that share white: a hit's flash. @param {Pen} pen */
export function blanch({ ctx }, share = 0.88) {
  ctx.resetTransform();
  ctx.globalCompositeOperation = "source-atop";
  ctx.fillStyle = `rgb(255 255 255 / ${share})`;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
}
