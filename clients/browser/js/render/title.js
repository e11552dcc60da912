/**
 * The title screen's backdrop: a little scene of its own, with the middle left clear for the form.
 */

import { FALLBACKS } from "../content/fallbacks.js";
import { noise } from "./maths.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @param {number} width @param {number} height @param {number[][]} rocks */
function islet(width, height, rocks) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const out =
        Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1) +
        noise(x / 2.5, y / 2.5, width) * 0.22;
      if (rocks.some(([rockX, rockY]) => rockX === x && rockY === y)) return "#";
      return out > 1.05 ? "~" : out > 0.83 ? "," : ".";
    }).join(""),
  );
}

const BUILT = { width: 1, height: 1, tier: 0, light_radius: 0 };
/** @type {import("./scene.js").Content} */
const CONTENT = {
  home: {
    origin: [-17, -4],
    terrain: islet(13, 11, [
      [6, 3],
      [7, 3],
      [9, 3],
      [3, 6],
    ]),
    respawn: [-40, 40],
    sockets: [{ position: [0, 0], facing: "east", no_build_radius: 0 }],
  },
  player: { radius: 0.35, build_range: 0, strike: { damage: 0, range: 0, arc_deg: 0 } },
  client: FALLBACKS.client,
  items: {},
  sparks: {},
  structures: {
    lantern: { ...BUILT, kind: "lantern", colour: "#ffc76b", light_radius: 4 },
    chest: { ...BUILT, kind: "chest", colour: "#a9743f" },
  },
  nodes: {
    tree: { look: "tree", colour: "#4f9a62", swings: 1 },
    crystal: { look: "crystal", colour: "#8fd8f5", swings: 1 },
    reeds: { look: "reeds", colour: "#a9c46c", swings: 1 },
  },
  frames: { harpooner: { look: "harpooner", hp: 1 }, bathynaut: { look: "bathynaut", hp: 1 } },
  enemies: { rusher: { look: "rusher", colour: "#e8684a", radius: 0.4, attacks: [] } },
  lands: {
    far: {
      decor: "fungus",
      palette: { ground: "#6c62a0", shore: "#c0aec0", rock: "#4a4468", accent: "#62f0d0" },
    },
  },
};

const FAR_NODES = /** @type {const} */ ([
  ["tree", 10, -5],
  ["tree", 13, -3],
  ["crystal", 9, -2],
  ["reeds", 12, 0],
  ["tree", 12, -6],
]);
const FAR_LAND = {
  socket: 0,
  template: "far",
  x: 4,
  y: -8,
  terrain: islet(13, 11, [
    [9, 4],
    [9, 3],
  ]),
  nodes: FAR_NODES.map(([kind, x, y], id) => ({ id, kind, x, y })),
};

/** @param {number} time @param {boolean} reducedMotion @returns {Scene} */
export function titleScene(time, reducedMotion) {
  const sailor = {
    facing: -0.2,
    name: "",
    own: false,
    health: 1,
    life: /** @type {const} */ ("alive"),
  };
  const built = { width: 1, height: 1, open: false };
  const prowl = time * 0.5 + 1;
  return {
    content: CONTENT,
    lands: [{ layout: FAR_LAND, stage: "docked", progress: 1 }],
    tide: { amber: 0.8, violet: 0 },
    swings: new Map(),
    structures: [
      { ...built, id: 1, kind: "lantern", x: -9, y: 1 },
      { ...built, id: 2, kind: "chest", x: -12, y: 2 },
    ],
    players: [
      { ...sailor, id: 1, slot: 0, frame: "harpooner", x: -7.4, y: 2.4 },
      { ...sailor, id: 2, slot: 1, frame: "bathynaut", x: -9.2, y: 3.4 },
    ],
    enemies: [
      {
        id: 3,
        kind: "rusher",
        x: 11 + Math.sin(prowl),
        y: -1.6,
        facing: Math.cos(prowl) > 0 ? 0 : Math.PI,
        phase: 0,
        progress: 0,
        attack: 0,
        markX: 0,
        markY: 0,
      },
    ],
    effects: [],
    focus: { x: 0, y: 0 },
    aim: null,
    referent: null,
    ghost: null,
    reducedMotion,
  };
}
