/** The colours that content does not choose, and ways to vary those that it does. */

export const PALETTE = Object.freeze({
  ink: "#16222e",
  deep: "#0f3f56",
  sea: "#17607a",
  shallows: "#4fc4bd",
  foam: "#f0fbf6",
  paper: "#fff4dc",
  wood: "#b07c4a",
  brass: "#e2ac4a",
  steel: "#c3d2dc",
  amber: "#ffb648",
  violet: "#a678f2",
  danger: "#ff5748",
  good: "#86e58c",
});

const PLAYER_STYLES = [
  { colour: "#ffd040", shape: "circle", glyph: "●" },
  { colour: "#58b7ff", shape: "triangle", glyph: "▲" },
  { colour: "#f58ad8", shape: "square", glyph: "■" },
  { colour: "#6ee8c8", shape: "diamond", glyph: "◆" },
  { colour: "#ff9248", shape: "star", glyph: "★" },
];
const AWAY = { colour: "#9aa7b0", shape: "circle", glyph: "○" };

/**
 * A shape goes with each colour, so that nobody is told by colour alone.
 * @param {number} slot
 */
export function playerStyle(slot) {
  return slot === 0xffff ? AWAY : PLAYER_STYLES[slot % PLAYER_STYLES.length];
}

/** @param {string} colour "#rrggbb" */
function channels(colour) {
  const value = parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** @type {(from: string, to: string, share: number) => string} */
export const mix = (from, to, share) => {
  const target = channels(to);
  const [r, g, b] = channels(from).map((own, i) => Math.round(own + (target[i] - own) * share));
  return `#${((1 << 24) | (r << 16) | (g << 8) | b).toString(16).slice(1)}`;
};

/**
 * Light is warm and shade is cool, whatever they fall on.
 * @type {(colour: string, share?: number) => string}
 */
export const lit = (colour, share = 0.3) => mix(colour, "#fffbe0", share);

/** @type {(colour: string, share?: number) => string} */
export const shaded = (colour, share = 0.3) => mix(colour, "#1a1c3c", share);

/** @type {(colour: string, alpha: number) => string} */
export const faded = (colour, alpha) => `rgba(${channels(colour)},${alpha})`;
