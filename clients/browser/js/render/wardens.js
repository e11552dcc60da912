/**
 * The wardens. Each faces east, stands on y = 0, and keeps within 85 to a side and 105 high. A later
 * form changes its outline as well as its colour, so that it can be told without seeing colour.
 */

import { eye } from "./eye.js";
import { PALETTE, lit, mix, shaded } from "./palette.js";
import { box, oval, star } from "./pen.js";
import { PHASE } from "./scene.js";

/** @typedef {import("./pen.js").Pen} Pen */
/** @typedef {import("./creatures.js").Pose} Pose */
/** @typedef {Required<Pose> & {raised: boolean, landed: boolean}} Stance Before a blow, or after it. */

const BONE = "#f4ead0";
const MAW = "#2a1430";
const FIRE = "#ff8a2e";
const SPARK = "#ffe34a";
const ICE = "#dff6ff";

/** @type {(pen: Pen, x: number, y: number, size: number, colour?: string) => void} */
const flame = (pen, x, y, size, colour = FIRE) =>
  void pen.at(
    x,
    y,
    () =>
      pen
        .solid("M0 0q-11-2-9-13q2-5 3-9q3 3 3 6q1-9 7-14q-1 9 4 14q5 14-8 16z", colour, 1)
        .flat("M0-2q-5-2-3-8q3-2 4-7q6 10-1 15z", lit(colour, 0.7)),
    size,
  );

/** @type {(pen: Pen, x: number, y: number, size: number, turn: number, colour: string) => void} */
const spike = (pen, x, y, size, turn, colour) =>
  void pen.at(
    x,
    y,
    () => pen.solid("M-5 2l-1-14 6-12 6 12-1 14z", colour).line("M0-20v20", "#ffffff90"),
    size,
    turn,
  );

/** Paints one side, and then its mirror image. @type {(pen: Pen, paint: (side: number) => void) => void} */
const mirrored = (pen, paint) => [-1, 1].forEach((side) => pen.at(0, 0, () => paint(side), side));

/** @type {Record<string, (pen: Pen, colour: string, stance: Stance) => void>} */
const PAINTERS = {
  /** A pine grows on its shell, and later burns. */
  tortoise(pen, colour, { step, phase, form, raised, landed }) {
    const hide = "#b3a273";
    pen.solid("M-38-16l-16 7 16 2z", hide);
    for (const [x, swing, dim] of [
      [-14, -1, 0.3],
      [26, 1, 0.3],
      [-26, 1, 0],
      [14, -1, 0],
    ]) {
      const at = x + step * swing * 4;
      pen.solid(box(at - 7, -20, 14, 21, 5), shaded(hide, dim)).line(`M${at - 4} 0h8`, BONE, 2.5);
    }
    const [x, y] = raised ? [42, -48] : landed ? [54, -12] : [48, -27];
    pen.rod(`M28-22Q40-20 ${x} ${y}`, hide, 13);
    pen.at(x, y, () => {
      pen.solid("M-10-3q2-11 14-9q11 2 13 12l-3 5-3-2q-6 7-16 5q-6-3-5-11z", hide, 3);
      pen.line("M14 3q-6 1-11-1", MAW, raised ? 4 : 1.4);
      eye(pen, 4, -4, 3.8, phase);
    });
    pen
      .solid("M-42-16q2-40 38-41q37 1 39 41z", colour, 7)
      .line(
        "M-14-44h20l7 13-7 13h-20l-7-13zM-14-44l-6-8M6-44l6-8M13-31l17-2M-21-31l-16-2",
        form ? SPARK : shaded(colour, 0.45),
        2,
      )
      .solid(box(-45, -20, 83, 9, 4), mix(colour, "#6a4a2c", 0.6));
    pen.rod("M-5-54v-16", "#7a5236", 5);
    if (form) {
      pen.rod("M-5-66l-11-8M-5-68l10-9", "#3a2a28", 2.5).glow(-5, -78, 26, FIRE);
      for (const [dx, dy, size] of [
        [-19, -66, 0.75],
        [9, -68, 0.8],
        [-5, -68, 1.2],
        [22, -44, 0.5],
      ])
        flame(pen, dx, dy, size);
    } else {
      for (const [top, half] of [
        [-80, 19],
        [-90, 15],
        [-100, 10],
      ])
        pen.solid(`M-5 ${top}l${half} 18q${-half} 5 ${-2 * half} 0z`, "#3f7d52");
      pen.solid("M-34-40q5-9 11-2z", "#f08c8c", 1).solid("M17-47q5-8 10 1z", BONE, 1);
    }
  },

  /** A jellyfish under a halo, which later bristles with lightning. */
  jelly(pen, colour, { step, phase, form, raised, landed }) {
    const spread = raised ? 0.6 : landed ? 1.8 : 1.1;
    [-24, 24, -12, 12, 0].forEach((x, i) => {
      const sway = (i % 2 ? -7 : 7) + step * 4;
      const lean = (x * (spread - 1)) / 2;
      const path = form
        ? `M${x} -36l${sway + lean / 2} 10l${-sway * 1.5} 7l${sway * 1.5 + lean} 7l${lean - sway} 11`
        : `M${x} -36q${sway} 9 ${lean} 17t${lean} 18`;
      pen.rod(path, form ? SPARK : lit(colour, i < 2 ? 0.1 : 0.4), form ? 2.6 : 4);
    });
    const [half, top] = raised ? [33, -82] : landed ? [44, -66] : [38, -76];
    const frill = `q${-half / 6} 10 ${-half / 3} 0`.repeat(6);
    if (form) pen.solid(star(0, top / 2 - 18, 12, half + 13, half - 12), lit(colour, 0.5), 0);
    pen
      .solid(`M${-half} -36Q${-half} ${top} 0 ${top}T${half} -36${frill}z`, colour, 6)
      .line(`M${12 - half} -54q4-12 16-15`, lit(colour, 0.65), 3);
    for (const x of [-27, -16, 28]) pen.flat(oval(x, -41, 2.4), lit(colour, 0.6));
    eye(pen, 0, -49, 6, phase);
    pen.at(18, -49, () => eye(pen, 0, 0, 6, phase), -1);
    pen.rod(oval(0, top - 13, 20, 5), form ? ICE : PALETTE.brass, 3);
  },

  /** It dangles a lamp, and later has three, and a ridge of thorns. */
  toad(pen, colour, { step, phase, form, raised }) {
    const light = form ? "#9dff6a" : "#ffd27a";
    /** @type {(stalk: string, x: number, y: number) => void} */
    const lamp = (stalk, x, y) =>
      void pen
        .rod(stalk, shaded(colour), 2.4)
        .glow(x, y, 20, light, 0.9)
        .solid(oval(x, y, 6, 7.5), light, 1);
    if (form) {
      lamp("M-8-52q-14-42-38-26", -48, -72);
      lamp("M0-54q-6-26-2-30", -1, -86);
      for (const [x, y, turn] of [
        [-36, -30, -1.1],
        [-28, -43, -0.7],
        [-15, -51, -0.35],
      ])
        spike(pen, x, y, 0.7, turn, BONE);
    }
    lamp("M12-54q14-46 40-24", 54, -71);
    pen.rod(`M26-16l${6 - step * 4} 14h8`, shaded(colour, 0.3), 7);
    pen
      .solid("M-42-14q-2-40 44-43q38 0 44 27q0 26-40 28q-40 2-48-12z", colour, 7)
      .solid(oval(22, -14, raised ? 25 : 19, raised ? 15 : 10), lit(colour, 0.6), 3)
      .flat(oval(-22, -38, 4) + oval(-10, -46, 2.6) + oval(-8, -34, 3), shaded(colour, 0.35));
    if (phase === PHASE.attack)
      pen
        .solid("M2-31q22 0 44-5q-4 20-22 18q-16 0-22-13z", MAW, 0)
        .rod("M24-25q26 6 46-2", "#f0708c", 5);
    else pen.line("M0-31q20 10 45 1", MAW, 2.2);
    pen
      .solid(oval(-24, -14, 18, 14), shaded(colour, 0.12), 4)
      .rod(`M${-32 + step * 4} -1h24`, shaded(colour, 0.12), 5)
      .rod(`M4-16l${2 + step * 4} 15h9`, colour, 7);
    for (const x of [30, 11]) {
      pen.solid(oval(x, -52, 10), colour);
      eye(pen, x + 1, -52, 6.2, phase);
    }
  },

  /** A walking kiln, whose crust later splits. */
  golem(pen, colour, { step, phase, form, raised, landed }) {
    const seam = form ? SPARK : shaded(colour, 0.5);
    mirrored(pen, (side) => {
      pen.solid(box(7, -18 - Math.max(0, step * side) * 5, 18, 19, 4), shaded(colour, 0.25));
      if (form) flame(pen, 27, -60, 1);
    });
    if (form) flame(pen, 0, -76, 0.95);
    else
      pen
        .flat(oval(-10, -95, 6, 4) + oval(-3, -100, 4, 3), "#d8d4dcb0")
        .solid(box(-14, -89, 10, 16), "#a8573f");
    pen
      .solid("M-24-12l-10-34 8-18h52l8 18-10 34z", colour, 6)
      .line("M-26-62l8 12-7 10M27-60l-7 10 8 9M-22-16l4-7M22-16l-3-8", seam, 2.2)
      .solid("M-14-18v-14q0-14 14-14t14 14v14z", raised || form ? SPARK : FIRE, 3)
      .glow(0, -30, raised ? 36 : 24, FIRE, 0.8);
    if (!form) pen.line("M-7-43v25M0-46v28M7-43v25", PALETTE.ink, 2.4);
    pen.solid(box(-13, -78, 32, 24, 6), lit(colour, 0.12), 3).flat(box(-8, -72, 24, 12, 4), MAW);
    eye(pen, -2, -66, 3.4, phase);
    pen.at(10, -66, () => eye(pen, 0, 0, 3.4, phase), -1);
    mirrored(pen, (side) => {
      const [x, y] = raised ? [36, -86] : landed ? [34, -8] : [48, -22 + step * side * 3];
      pen
        .rod(`M31-54Q50-52 ${x} ${y}`, shaded(colour, 0.15), 10)
        .solid(box(x - 12, y - 11, 24, 22, 7), colour, 4)
        .line(`M${x - 4} ${y - 9}l3 8-4 7M${x + 5} ${y + 2}v7`, seam, 2);
    });
  },

  /** One sickle for a sting, and later two, over a back of glass. */
  scorpion(pen, colour, { step, phase, form, raised, landed }) {
    /** @type {(turn: number, tint: string) => void} */
    const tail = (turn, tint) =>
      void pen.at(
        -28,
        -20,
        () => {
          for (const [x, y, r] of [
            [-7, -3, 9],
            [-15, -15, 8.5],
            [-16, -29, 8],
            [-10, -42, 7.5],
            [1, -51, 8],
          ])
            pen.solid(oval(x, y, r), tint, 3);
          pen.solid("M5-57q30-14 40 20q-14-18-38-9z", form ? ICE : BONE, 3);
        },
        1,
        turn,
      );
    /** @type {(x: number, y: number, tint: string) => void} */
    const claw = (x, y, tint) =>
      void pen
        .rod(`M20-16Q32 ${y + 8} ${x} ${y}`, shaded(tint, 0.15), 5)
        .at(
          x,
          y,
          () => pen.solid("M-4 0q2-15 26-8l-14 7 13 5q-20 11-25-4z", tint, 3),
          1,
          raised ? -0.6 : 0,
        );
    const swing = raised ? -0.3 : landed ? 0.55 : step * 0.05;
    if (form) tail(swing - 0.42, shaded(colour, 0.2));
    tail(swing, colour);
    claw(44, raised ? -42 : -30, shaded(colour, 0.2));
    if (form) for (const x of [-16, -3, 10]) spike(pen, x, -31, 0.8, x / 50, ICE);
    pen
      .solid("M-34-18q4-19 34-19q30 0 36 17q-4 14-36 14q-30 0-34-12z", colour, 6)
      .line("M-20-32q-4 12 0 24M-8-36q-4 14 0 29M4-36q-4 14 0 29", shaded(colour, 0.4), 1.8);
    [-22, -10, 2].forEach((x, i) =>
      pen.rod(`M${x} -12l-9-3l${step * (i % 2 ? -5 : 5) - 5} 16`, shaded(colour, 0.25), 3.4),
    );
    eye(pen, 17, -25, 4.8, phase);
    pen.at(29, -25, () => eye(pen, 0, 0, 4.2, phase), -1);
    claw(landed ? 52 : 42, raised ? -22 : -6, colour);
  },

  /** All blubber and tusk. Later, ice grows from its back. */
  walrus(pen, colour, { step, phase, form, raised, landed }) {
    const [x, y] = raised ? [20, -68] : landed ? [38, -32] : [28, -50];
    pen.solid(`M-40-10l-22 ${step * 4 - 14}q-2 10 5 14q-7 4-6 11z`, shaded(colour, 0.2));
    if (form)
      for (const [dx, dy, size, turn] of [
        [-36, -20, 0.9, -1],
        [-26, -32, 1.4, -0.7],
        [-12, -40, 1.8, -0.4],
        [2, -46, 1.3, -0.25],
      ])
        spike(pen, dx, dy, size, turn, ICE);
    pen
      .solid(
        `M-48-8Q-40-44 ${x - 18} ${y - 4}L${x + 16} ${y + 6}Q50 2 10 1H-34q-14 0-14-9z`,
        colour,
        8,
      )
      .line("M-24-28q-5 12-1 22M-10-34q-6 14-1 26", shaded(colour, 0.3), 1.8)
      .solid(`M6-18q-8 12 ${step * 4 - 10} 20h26q0-12-6-20z`, shaded(colour, 0.15));
    pen.at(
      x,
      y,
      () => {
        pen.solid(oval(0, 0, 21, 19), colour, 4);
        if (!form) pen.solid("M-17-10q16-20 33-2q-5 3-9-1q-5 5-10 0q-7 7-14 3z", "#f6fbff", 1);
        for (const dx of [-1, 13])
          pen.solid(
            `M${dx - 4} 10q-1 18 7 ${form ? 36 : 28}q0-16 1-${form ? 36 : 28}z`,
            form ? ICE : BONE,
            1.5,
          );
        pen
          .solid(oval(-1, 8, 9, 7) + oval(13, 8, 9, 7), lit(colour, 0.45))
          .flat(oval(6, 2, 4, 2.6), PALETTE.ink)
          .line("M-5 7l-9 0M-5 10l-8 3M17 7h9M17 10l8 3", PALETTE.ink, 0.9);
        eye(pen, -5, -5, 3.8, phase);
        pen.at(13, -5, () => eye(pen, 0, 0, 3.8, phase), -1);
      },
      1,
      raised ? -0.3 : 0,
    );
  },

  /** A toadstool whose cap later turns up, round a great eye. */
  mushroom(pen, colour, { step, phase, form, raised, landed }) {
    const flesh = "#e6dcc8";
    mirrored(pen, (side) => {
      const [x, y] = raised ? [44, -44] : landed ? [46, -4] : [36, -16];
      pen
        .rod(`M10-8q12 ${2 - Math.max(0, step * side) * 8} 20 7`, shaded(flesh, 0.25), 6)
        .rod(`M16-30Q30-30 ${x} ${y}`, flesh, 5)
        .solid(`M${x - 8} ${y}q8-16 16 0z`, colour);
    });
    pen.solid("M-17-54q2 26-7 48q24 12 48 0q-9-22-7-48z", flesh, 5);
    eye(pen, -4, -31, 4.6, phase);
    pen.at(11, -31, () => eye(pen, 0, 0, 4.6, phase), -1);
    pen.flat(oval(4, -17, 6, raised ? 6 : 1.8), MAW);
    pen.at(0, raised ? -54 : landed ? -42 : -48, () => {
      pen.glow(0, -14, 42, lit(colour, 0.3), 0.7);
      pen.solid(oval(0, 0, 42, 8), shaded(colour, 0.5), 0);
      const cap = form
        ? "M-58-24q14 6 22-6q14-14 36-14t36 14q8 12 22 6q-6 24-58 24t-58-24z"
        : "M-50-3q2-40 50-41q48 1 50 41q-50 8-100 0z";
      pen.solid(cap, colour, 6);
      const spots =
        oval(-30, -15, 6, 5) +
        oval(31, -14, 6.5, 5) +
        oval(-15, -31, 4.5, 3.5) +
        oval(19, -31, 4, 3);
      pen.flat(spots, lit(colour, 0.7));
      if (!form) return void pen.flat(oval(1, -17, 8, 6), lit(colour, 0.7));
      eye(pen, 1, -20, 11, phase);
      for (const [x, y] of [
        [-46, -40],
        [44, -42],
        [-62, -6],
        [62, -4],
      ])
        pen.solid(oval(x, y, 3), lit(colour, 0.6), 0);
    });
  },

  /** An empty robe with a crown and a sword. Later its cloak spreads, and the crown burns cold. */
  regent(pen, colour, { step, phase, form, raised, landed }) {
    const ghostly = "#8ff5e0";
    if (form)
      mirrored(pen, () =>
        pen.solid(
          "M10-56q26-30 54-24q-10 10-4 22q-12 2-10 16q-12 0-12 16l-20-6z",
          shaded(colour, 0.35),
          4,
        ),
      );
    const hem = step * 3;
    pen
      .solid(
        `M-18-58q-10 26 ${hem - 18} 58l11-7 8 9 9-8 10 8 9-8 9 7 9-6q${-hem}-28-11-53z`,
        colour,
        7,
      )
      .line("M3-50v42", PALETTE.brass, 3)
      .line("M-14-42q-6 12-3 20t-5 14", "#4f9a62", 2.6)
      .solid("M-25-52q2-12 25-12t25 12q-12 8-25 4q-13 4-25-4z", BONE, 3)
      .flat(oval(-14, -55, 1.4, 2.2) + oval(14, -55, 1.4, 2.2), PALETTE.ink);
    if (form) flame(pen, 2, -81, 0.8, ghostly);
    pen.solid(oval(2, -68, 14, 13), shaded(colour, 0.2)).flat(oval(4, -67, 10.5, 8.5), MAW);
    eye(pen, -1, -67, 3.3, phase);
    pen.at(9, -67, () => eye(pen, 0, 0, 3.3, phase), -1);
    pen
      .solid("M-11-77l-3-15 8 6 8-10 8 10 8-6-3 15q-13 3-26 0z", PALETTE.brass)
      .flat(oval(2, -82, 2.2), ghostly);
    const [x, y, turn] = raised ? [26, -56, -0.25] : landed ? [32, -24, 1.95] : [32, -32, 0.4];
    pen.rod(`M16-48Q24-38 ${x} ${y}`, colour, 8).at(
      x,
      y,
      () =>
        pen
          .solid("M-4-6v-33l4-9 4 9v33z", form ? ghostly : PALETTE.steel)
          .rod("M-9-5h18M0-4v12", PALETTE.brass, 2.6)
          .solid(oval(0, 1, 4.4), BONE, 1),
      1,
      turn,
    );
  },

  /** Arms out of a whirlpool. It raises more with each form, and at last opens many eyes. */
  kraken(pen, colour, { step, phase, form, raised, landed }) {
    pen
      .solid(oval(0, -3, 58, 15), "#173a66", 0)
      .line("M-50-3q6 10 40 11M50-3q-6-9-30-10M20 7q18-1 26-6", PALETTE.foam, 2);
    /** @type {(root: number, x: number, y: number, tint: string) => void} */
    const arm = (root, x, y, tint) => {
      const path = `M${root} -3C${x + 14} -6 ${x - 16} ${y + 16} ${x} ${y}q9-8 11 2`;
      pen
        .rod(path, tint, 7)
        .flat(oval(x - 2, y + 5, 1.7) + oval(x - 3, y + 13, 1.7), lit(tint, 0.6));
    };
    mirrored(pen, (side) => {
      const lift = (raised ? -16 : landed ? 14 : 0) + step * side * 4;
      if (form > 1) arm(14, 36, lift - 76, shaded(colour, 0.4));
      if (form) arm(20, 54, lift - 58, shaded(colour, 0.25));
      arm(28, 62, lift - 30, colour);
    });
    if (form) pen.solid(star(0, -58, 9, 42, 24), form > 1 ? BONE : lit(colour, 0.35), 1);
    pen
      .solid("M-24-3q2-16-6-34q-8-40 30-52q38 12 30 52q-8 18-6 34q-24 8-48 0z", colour, 7)
      .line("M-21-56q3-17 17-24", lit(colour, 0.45), 3)
      .solid(
        raised ? "M-8-20q10-5 20 0l-10 17z" : "M-6-19q8-4 16 0l-8 10z",
        raised ? MAW : BONE,
        1,
      );
    eye(pen, -10, -33, 7.5, phase);
    pen.at(14, -33, () => eye(pen, 0, 0, 7.5, phase), -1);
    if (form) eye(pen, 2, -53, 5.5, phase);
    if (form > 1)
      for (const [x, y] of [
        [-15, -52],
        [19, -52],
        [-7, -68],
        [11, -68],
      ])
        eye(pen, x, y, 3.6, phase);
    mirrored(pen, () => pen.rod(`M14 0q14 ${landed ? 12 : 8} 26 2q6-6 0-10`, lit(colour, 0.12), 6));
  },
};

/** Each is painted large and scaled down, so that its outline is no thicker than the others'. */
const SCALE = 0.38;

/** @type {Record<string, (pen: Pen, colour: string, pose: Pose) => void>} */
export const WARDEN_LOOKS = Object.fromEntries(
  Object.entries(PAINTERS).map(([look, paint]) => [
    look,
    (pen, colour, { form = 0, step, phase }) => {
      const raised = phase === PHASE.telegraph;
      const landed = phase === PHASE.attack || phase === PHASE.recover;
      pen.at(0, 0, () => paint(pen, colour, { form, step, phase, raised, landed }), SCALE);
    },
  ]),
);
