/**
 * The enemies. Each is painted facing east for a radius of 13 art pixels, and scaled to its own.
 */

import { eye } from "./eye.js";
import { HAZARDS } from "./hazards.js";
import { TAU, clamp, easeOut, hump } from "./maths.js";
import { PALETTE, lit, mix, shaded } from "./palette.js";
import { UNIT, box, oval, star } from "./pen.js";
import { ROAMERS } from "./roamers.js";
import { PHASE } from "./scene.js";
import { blanch } from "./view.js";
import { WARDEN_LOOKS } from "./wardens.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {{step: number, phase: number, form?: number}} Pose `step` is -1 to 1 through a walk. */

const DRAWN_RADIUS = 13;
const STEPS = 6;
const BONE = "#f4ead0";

/** @type {Record<string, (pen: Pen, colour: string, pose: Pose) => void>} */
export const LOOKS = {
  ...WARDEN_LOOKS,
  ...ROAMERS,
  ...HAZARDS,
  /** A horned shrimp, all point. */
  rusher(pen, colour, { step, phase }) {
    const flying = phase === PHASE.attack;
    [-7, -1, 5].forEach((x, i) => {
      const reach = flying ? -7 : step * (i % 2 ? -4 : 4);
      pen.rod(
        `M${x} -7l${reach / 2 - 2} 3l${reach / 2 + 1} ${flying ? 1 : 4}`,
        shaded(colour),
        1.6,
      );
    });
    const curl = phase === PHASE.telegraph ? 0.7 : flying ? -0.5 : step * 0.15;
    pen.at(
      -9,
      -10,
      () =>
        pen
          .solid("M-5-4l-11-9 0 7-5 2 5 3-2 5 12-3z", lit(colour, 0.25))
          .solid("M3-6q-8-3-11 3q1 7 11 8z", colour),
      1,
      curl,
    );
    pen
      .solid("M-7-17l-1-7 6 5 1-8 5 8 2-4 2 6z", lit(colour, 0.4), 1)
      .solid("M12-15l14 2-13 5z", BONE, 1.2);
    pen
      .solid("M-11-11q1-9 12-9q10 0 14 9q-3 7-14 7t-12-7z", colour, 3)
      .line("M-5-18q-3 6 0 13M0-19q-3 7 0 14", shaded(colour, 0.35), 1.1);
    eye(pen, 7, -13, 3.2, phase);
  },
  /** A barnacled hulk with boulders for fists. */
  husk(pen, colour, { step, phase }) {
    const raised = phase === PHASE.telegraph;
    const landed = phase === PHASE.attack || phase === PHASE.recover;
    /** @type {(side: number) => void} */
    const arm = (side) => {
      const [x, y] = raised
        ? [side * 8, -42]
        : landed
          ? [14 + side * 6, -3]
          : [side * 15 + step * side * 2, -8 + step * side];
      pen
        .rod(
          `M${side * 10} -23Q${side * 17} ${raised ? -30 : -18} ${x} ${y}`,
          shaded(colour, 0.15),
          4.5,
        )
        .solid(box(x - 5.5, y - 5, 11, 10, 4), mix(colour, "#59627a", 0.6));
    };
    for (const side of [1, -1])
      pen.rod(`M${side * 5} -8L${side * 5 + step * side * 3} -2.5`, shaded(colour, 0.35), 6);
    arm(1);
    pen
      .rod("M-5-31v-6l-3-2M-5-35l3-3", "#f08c8c", 1.8)
      .solid("M-9-7q-6-10-4-18q3-8 13-8t13 9q1 9-4 17q-9 3-18 0z", colour, 4);
    pen.flat(
      "M-12-26q4-7 12-7q7 0 11 5q-4 0-5 2q-3-3-6-1q-1 5-4 5q-1-4-4-4q-1 5-4 4z",
      mix(colour, "#2f6a4a", 0.65),
    );
    pen
      .solid(oval(-6, -13, 2.2) + oval(-2, -10, 1.4), BONE, 0.8)
      .flat(oval(-6, -13, 0.8), PALETTE.ink)
      .flat(box(-2, -24.5, 14, 9, 4), "#1a2430");
    eye(pen, 2, -20, 2.1, phase);
    eye(pen, 8, -20, 2.1, phase);
    arm(-1);
  },
  /** A pufferfish that swells before it spits. */
  spitter(pen, colour, { step, phase }) {
    const r =
      phase === PHASE.telegraph ? 14 : phase === PHASE.attack || phase === PHASE.recover ? 9.5 : 11;
    const y = -r - 3;
    pen.rod(`M-4 -5L${-5 + step * 3} -1h3M4 -5L${4 - step * 3} -1h3`, "#e8964a", 2.2);
    pen
      .solid(`M${2 - r} ${y}l-9 ${step * 2 - 6}q2 6 0 12z`, "#e8964a", 1)
      .solid(star(0, y, 11, r + 4.5, r - 1.5), lit(colour, 0.45), 0);
    pen
      .solid(oval(0, y, r), colour, 3)
      .flat(oval(1, y + r * 0.55, r * 0.68, r * 0.38), lit(colour, 0.55));
    pen.flat(oval(-5, y - 5, 1.5) + oval(-7, y, 1.1) + oval(-1, y - 8, 1), shaded(colour, 0.35));
    const gape = phase === PHASE.attack ? 1.4 : 1;
    pen.at(
      r - 1,
      y + 1,
      () =>
        pen.solid("M-1-2l5-2.5v9l-5-2.5z", "#f08c8c", 1).solid(oval(4, 0, 1.8, 4), "#6a2840", 0),
      gape,
      -0.45,
    );
    eye(pen, r * 0.3, y - 3, 3.6, phase);
  },
  /** A crowned crab with three eyes. */
  boss(pen, colour, { step, phase }) {
    const raised = phase === PHASE.telegraph;
    const landed = phase === PHASE.attack || phase === PHASE.recover;
    const claw = mix(colour, "#f0708c", 0.45);
    // Painted large and scaled down, so that its outline is no thicker than the others'.
    pen.at(
      0,
      0,
      () => {
        for (const side of [-1, 1]) {
          for (let i = 0; i < 3; i++) {
            const lift = Math.max(0, step * side * (i % 2 ? -1 : 1)) * 5;
            pen.rod(
              `M${side * 20} ${-14 - i * 4}l${side * (11 + i * 5)} ${-6 - lift}l${side * 5} ${22 - i}`,
              shaded(colour, 0.25),
              4,
            );
          }
        }
        pen.solid(star(0, -31, 13, 36, 26), shaded(claw, 0.15), 0);
        pen
          .solid("M-32-22q-2-34 32-35q34 1 32 35q-8 19-32 19t-32-19z", colour, 7)
          .line("M-24-38q5-12 17-14", lit(colour, 0.4), 2.6);
        pen
          .solid("M-12-54l-3-17 8 7 7-11 7 11 8-7-3 17q-12 3-24 0z", PALETTE.brass)
          .flat(oval(0, -59, 2.4), "#6ff0e0");
        pen.solid(oval(20, -43, 3) + oval(25, -36, 2) + oval(-24, -29, 2.5), BONE, 1);
        pen.solid(
          raised || phase === PHASE.attack
            ? "M-14-22q16-6 32 0q-3 15-16 15t-16-15z"
            : "M-14-19q16-5 32 0q-5 8-16 8t-16-8z",
          "#2a1430",
          0,
        );
        pen.flat("M-11-21l3 6 3-7zM-3-22l3 5 3-5zM4-22l3 5 3-5zM10-21l3 6 3-6z", BONE);
        eye(pen, -8, -33, 6, phase);
        pen.at(12, -33, () => eye(pen, 0, 0, 6, phase), -1);
        eye(pen, 2, -44, 3.2, phase);
        for (const side of [-1, 1]) {
          const [x, y, turn] = raised
            ? [40, -52, -0.1]
            : landed
              ? [26, -6, -2]
              : [39, -17 + step * side * 2, -0.5];
          pen.at(
            0,
            0,
            () => {
              pen.rod(`M26-22Q42-24 ${x} ${y}`, shaded(colour, 0.15), 6);
              pen.at(
                x,
                y,
                () =>
                  pen.solid(
                    "M0 6q-14-2-12-16q1-8 7-12q-1 9 4 13q5-6 2-17q13 8 11 21q-2 10-12 11z",
                    claw,
                    4,
                  ),
                1,
                turn,
              );
            },
            side,
          );
        }
      },
      0.38,
    );
  },
  /** Straw on a post. */
  dummy(pen, colour, { phase }) {
    pen
      .rod("M0 0v-26M-13-20h26", "#8a5c3c", 2.6)
      .line("M-14-20l-3-3M-14-20l-3 3M14-20l3-3M14-20l3 3", "#f0d060", 1.5);
    pen
      .solid(box(-7.5, -24, 15, 17, 5), colour)
      .line(oval(0, -15.5, 4.4), PALETTE.danger, 1.8)
      .flat(oval(0, -15.5, 1.5), PALETTE.danger);
    pen
      .solid(oval(0, -29, 6), lit(colour, 0.2))
      .solid("M-5-33l1-6h8l1 6z", "#8793a0", 1)
      .line("M-2-26h4", PALETTE.ink, 0.8);
    for (const x of [-2.4, 2.4]) eye(pen, x, -29.5, 1.3, phase);
  },
};

/**
 * @param {import("./view.js").View} view @param {import("./scene.js").EnemyLook} kind
 * @param {import("./scene.js").SceneEnemy} enemy @param {import("./motion.js").Motion} motion
 * @param {boolean} hides Whether it stands in front of the player, who must show through it.
 */
export function drawCreature(view, { look, colour, radius }, enemy, motion, hides = false) {
  const { now } = view;
  const { phase, form } = enemy;
  const size = (radius * UNIT * 1.08) / DRAWN_RADIUS;
  const flash = now - motion.hitAt < 0.09; // too short to need a pose for each step of a walk
  const picture = phase <= PHASE.chase && !flash ? motion.step(STEPS, 1.1 * size) : -1;
  const step = picture < 0 ? 0 : Math.sin(((picture + 0.5) / STEPS) * TAU);
  const key = `${look} ${colour} ${radius} ${form} ${phase} ${step.toFixed(1)} ${flash}`;
  const sprite = view.bodySprite(
    motion,
    key,
    [34 * size, (look === "husk" ? 50 : 42) * size, 7 * size],
    (pen) => {
      pen.at(0, 0, () => LOOKS[look](pen, colour, { step, phase, form }), size);
      // A party hits a warden so often that a full flash would strobe, and hide its form.
      if (flash) blanch(pen, form === undefined ? undefined : 0.25);
    },
  );
  const side = Math.cos(enemy.facing) < 0 ? -1 : 1;
  const since = now - motion.phaseAt;
  const struck = now - motion.hitAt;
  let [x, y] = [enemy.x, enemy.y + radius * 0.55];
  let squash = Math.sin(view.ambient * 3 + enemy.id) * 0.025 + hump(struck / 0.16) * 0.14;
  let [turn, alpha] = [step * 0.04, hides ? 0.6 : 1];
  // A hit lifts its victim, which bobs back down as if through water.
  if (struck < 0.8) y -= (Math.abs(Math.sin(struck * 8)) * Math.exp(-struck * 5) * 0.5) / size;
  if (phase === PHASE.telegraph) {
    squash += enemy.progress * 0.12;
    turn = -side * enemy.progress * 0.14;
    if (!view.calm) x += Math.sin(now * 55) * 0.035 * enemy.progress;
  } else if (phase === PHASE.attack) {
    [squash, turn] = [0.16, side * 0.14];
  } else if (phase === PHASE.staggered) {
    turn = Math.sin(since * 11) * 0.16;
  } else if (phase === PHASE.dead) {
    [squash, turn, alpha] = [
      easeOut(since * 2) * 0.35,
      (-side * easeOut(since * 3) * 0.5) / size,
      clamp(1.6 - since * 1.6),
    ];
  }
  view.pose(sprite, x, y, side * (1 + squash), 1 - squash, turn, alpha);
  if (phase === PHASE.staggered) drawDaze(view, x, y - size * (look === "husk" ? 1.25 : 0.95));
}

/** @param {import("./view.js").View} view @param {number} x @param {number} y */
function drawDaze(view, x, y) {
  const sprite = view.sprite("daze", [6, 6, 6], (pen) =>
    pen.solid(star(0, 0, 5, 4, 2), "#ffe34a", 0),
  );
  for (let i = 0; i < 3; i++) {
    const angle = view.now * 6 + (i * TAU) / 3;
    view.stamp(sprite, x + Math.cos(angle) * 0.4, y + Math.sin(angle) * 0.12);
  }
}
