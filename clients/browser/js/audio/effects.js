/** Every sound effect but a Spark's, as a few notes. */

import { archetypeOf } from "../archetypes/table.js";
import { hitAt } from "../render/strikes.js";
import { pitch, tune } from "./notes.js";

/** @typedef {import("./notes.js").Note} Note */

/** @type {(hz: number, delay?: number) => Note[]} */
const knock = (hz, delay = 0) => [
  ["triangle", hz, hz * 0.55, 0.09, 0.4, delay],
  ["noise", hz * 5, hz * 3, 0.05, 0.4, delay],
];

/** @type {Record<string, Note[]>} */
const EFFECTS = {
  windup: [["noise", 600, 1400, 0.12, 0.45]],
  charge: [["sine", 260, 720, 0.22, 0.17]],
  swing: [["noise", 2200, 600, 0.14, 0.5]],
  backhand: [["noise", 900, 2600, 0.11, 0.45]],
  heave: [
    ["noise", 350, 1500, 0.13, 0.5],
    ["sine", 90, 170, 0.13, 0.25],
    ["noise", 1500, 250, 0.24, 0.55, 0.13],
  ],
  opening: [
    ["triangle", pitch(9), pitch(9), 0.07, 0.14],
    ["triangle", pitch(13), pitch(13), 0.22, 0.14, 0.06],
  ],
  loot: [
    ["sine", 480, 980, 0.06, 0.2],
    ["triangle", pitch(12), pitch(12), 0.16, 0.1, 0.05],
  ],
  mend: tune([3, 5, 8], 0.06, 0.35, 0.13, "sine"),
  dash: [
    ["noise", 400, 1800, 0.22, 0.45],
    ["sine", 180, 420, 0.14, 0.1],
  ],
  hit: [
    ["sine", 210, 70, 0.13, 0.5],
    ["noise", 1700, 700, 0.07, 0.6],
  ],
  stagger: [
    ["sine", 190, 55, 0.18, 0.55],
    ["noise", 2200, 600, 0.09, 0.6],
    ["triangle", 990, 880, 0.2, 0.1, 0.03],
  ],
  kill: [
    ["sine", 170, 45, 0.25, 0.55],
    ["noise", 1400, 300, 0.2, 0.5],
    ["sine", 400, 900, 0.08, 0.16, 0.1],
    ["sine", 560, 1250, 0.08, 0.13, 0.18],
  ],
  hurt: [
    ["sawtooth", 190, 80, 0.2, 0.17],
    ["sine", 120, 50, 0.24, 0.55],
    ["noise", 700, 250, 0.14, 0.5],
  ],
  telegraph: [
    ["triangle", 330, 350, 0.09, 0.17],
    ["triangle", 466, 500, 0.14, 0.17, 0.09],
  ],
  roar: [
    ["sawtooth", 70, 125, 0.35, 0.22],
    ["sawtooth", 125, 48, 0.9, 0.22, 0.25],
    ["sine", 62, 36, 1.1, 0.5],
    ["noise", 900, 220, 1, 0.5, 0.1],
  ],
  felled: [
    ["sine", 90, 30, 1, 0.55],
    ["noise", 1200, 150, 0.9, 0.45],
    ...tune([0, 3, 5, 8, 10], 0.17, 1.2, 0.16),
  ],
  fuse: [
    ["noise", 5200, 7000, 1, 0.4],
    ["triangle", 700, 1400, 0.9, 0.08],
  ],
  blast: [
    ["sine", 130, 32, 0.6, 0.6],
    ["noise", 1500, 120, 0.55, 0.6],
    ["sawtooth", 90, 40, 0.25, 0.12],
  ],
  rumble: [0, 0.22, 0.42, 0.58, 0.72].map((delay) => ["sine", 320, 620 + delay * 400, 0.12, 0.26, delay]),
  spout: [
    ["noise", 700, 3400, 0.55, 0.55],
    ["sine", 110, 260, 0.25, 0.3],
  ],
  block: [
    ["triangle", 1480, 1400, 0.16, 0.2],
    ["sine", 2210, 2150, 0.22, 0.1],
  ],
  tend: tune([6, 9, 11], 0.07, 0.3, 0.12, "sine"),
  chop: [...knock(260), ["sine", pitch(5), pitch(7), 0.1, 0.12, 0.07]],
  chip: [
    ["triangle", 1250, 1100, 0.07, 0.18],
    ["noise", 3600, 2000, 0.06, 0.5],
    ["sine", 150, 90, 0.08, 0.3],
    ["sine", pitch(6), pitch(8), 0.1, 0.12, 0.07],
  ],
  rustle: [
    ["noise", 4200, 2400, 0.15, 0.35],
    ["sine", pitch(7), pitch(9), 0.1, 0.12, 0.07],
  ],
  chime: tune([10, 13, 15], 0.05, 0.35, 0.11, "sine"),
  pulse: [
    ["sine", 340, 620, 0.09, 0.2],
    ["sine", 480, 860, 0.07, 0.14, 0.06],
  ],
  leap: [
    ["sawtooth", 2400, 900, 0.09, 0.07],
    ["noise", 5200, 2600, 0.12, 0.4],
  ],
  burst: [
    ["sine", 130, 36, 0.38, 0.6],
    ["noise", 1100, 140, 0.34, 0.7],
  ],
  siphon: [["sine", pitch(3), pitch(8), 0.22, 0.16], ...tune([10], 0, 0.3, 0.08, "sine")],
  ward: tune([7, 12], 0.02, 0.55, 0.12, "sine"),
  frenzy: [
    ["sawtooth", pitch(-3), pitch(2), 0.16, 0.1],
    ["triangle", pitch(2), pitch(7), 0.14, 0.16, 0.08],
  ],
  mutate: [["sine", pitch(-7), pitch(-2), 0.9, 0.25], ...tune([3, 6, 8, 11, 13], 0.11, 0.8, 0.12)],
  craft: [...knock(330), ...knock(330, 0.12), ...tune([5, 7, 8, 10], 0.08, 0.4)],
  hone: [
    ["noise", 3000, 6000, 0.14, 0.3],
    ["noise", 3000, 6000, 0.14, 0.3, 0.16],
    ["sine", pitch(14), pitch(14), 0.5, 0.1, 0.3],
  ],
  equip: [
    ["noise", 1500, 2500, 0.06, 0.35],
    ["triangle", 520, 780, 0.1, 0.18, 0.04],
  ],
  build: [...knock(170), ...knock(230, 0.1)],
  demolish: [
    ["noise", 900, 200, 0.32, 0.6],
    ...knock(200),
    ...knock(150, 0.08),
    ...knock(120, 0.18),
  ],
  door: [["sawtooth", 150, 230, 0.14, 0.08], ...knock(170, 0.12)],
  downed: tune([3, 1, -1, -4], 0.15, 0.45, 0.22),
  revived: tune([0, 2, 3, 5, 7], 0.07, 0.45),
  appear: [["noise", 500, 1500, 0.35, 0.25], ...tune([3, 5], 0.1, 0.35, 0.12, "sine")],
  mark: tune([11, 11], 0.22, 0.55, 0.15, "sine"),
  arriving: [...tune([-5, -2], 0.7, 1.8, 0.24), ...tune([-10, -7], 0.7, 1.8, 0.22, "sine")],
  docked: [
    ["sine", 75, 38, 0.9, 0.6],
    ["noise", 500, 140, 1, 0.5],
    ...tune([0, 3, 5, 7], 0.16, 1.3, 0.13),
  ],
  leaving: [
    ...tune([4, 2, -1], 0.5, 1.6, 0.18, "sine"),
    ["triangle", pitch(-6), pitch(-7), 2.2, 0.2],
  ],
  // A ship's bell, struck twice and twice.
  warning: [0, 0.28, 0.95, 1.23].flatMap((delay) => [
    ["sine", pitch(8), pitch(8), 1, 0.3, delay],
    ["sine", pitch(8) * 2.76, pitch(8) * 2.76, 0.4, 0.08, delay],
  ]),
  lens: [...knock(420), ...tune([5, 8, 10, 13, 15], 0.13, 1.4, 0.14, "sine")],
  // A foghorn, and something very large that answers it.
  light: [
    ["noise", 300, 2400, 0.9, 0.35],
    ...tune([-10, -7, -5], 0, 2.2, 0.16),
    ["sawtooth", 62, 41, 2.4, 0.16, 1.3],
    ["sine", 58, 34, 2.4, 0.5, 1.3],
  ],
  victory: [
    ...tune([0, 2, 3, 5, 3, 5, 7, 8, 10], 0.19, 0.9, 0.16),
    ...tune([-5, -2, 0], 0.76, 2.4, 0.2, "sine"),
  ],
  click: [["sine", 760, 600, 0.05, 0.16]],
  open: [["sine", 420, 660, 0.09, 0.16]],
  close: [["sine", 600, 380, 0.09, 0.14]],
  refuse: [
    ["triangle", 196, 185, 0.09, 0.4],
    ["triangle", 165, 150, 0.14, 0.4, 0.1],
  ],
  chat: tune([8, 10], 0.06, 0.12, 0.1, "sine"),
  learn: tune([5, 8, 7, 10, 12], 0.1, 0.5, 0.13),
};

/** @type {Record<string, string>} */
const HARVESTS = { log: "chop", fibre: "rustle", pearl: "chime", crystal: "chime", amber: "chime" };

/** @param {number | undefined} place @param {import("../render/scene.js").Content | undefined} content */
function windupOf(place, content) {
  const hit = content && hitAt(content.player, place ?? 0);
  return hit?.heavy ? "heave" : hit?.backhand ? "backhand" : "windup";
}

/**
 * @param {import("../render/scene.js").Cue} cue
 * @param {import("../render/scene.js").Content | undefined} content
 */
export function notesFor(cue, content) {
  switch (cue.type) {
    case "windup":
      return EFFECTS[cue.spark ? "charge" : windupOf(cue.place, content)];
    case "hit":
      return cue.lethal ? EFFECTS.kill : cue.staggered ? EFFECTS.stagger : EFFECTS.hit;
    case "harvest":
      return EFFECTS[HARVESTS[content?.items[cue.item].icon ?? ""] ?? "chip"];
    case "spark":
      return content ? archetypeOf(content.sparks[cue.spark]).sound : [];
    default:
      return EFFECTS[cue.type];
  }
}
