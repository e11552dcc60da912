/**
 * Small numeric helpers. Scenery takes its variety from hashes, so it looks the same to everyone.
 */

export const TAU = Math.PI * 2;

/** @type {(value: number, low?: number, high?: number) => number} */
export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));

/** @type {(from: number, to: number, share: number) => number} */
export const lerp = (from, to, share) => from + (to - from) * share;

/** @type {(share: number) => number} */
export const easeOut = (share) => 1 - (1 - clamp(share)) ** 3;

/** 0 at both ends and 1 halfway. @type {(share: number) => number} */
export const hump = (share) => Math.sin(clamp(share) * Math.PI);

/** 0 to 1, from whole numbers. @type {(x: number, y: number, salt?: number) => number} */
export const hash = (x, y, salt = 0) => {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
};

/**
 * 0 to 1, changing smoothly over about one step.
 * @type {(x: number, y: number, salt: number) => number}
 */
export const noise = (x, y, salt) => {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const along = (/** @type {number} */ row) =>
    lerp(hash(left, row, salt), hash(left + 1, row, salt), x - left);
  return lerp(along(top), along(top + 1), y - top);
};
