/** Pictures for the page's own canvases. Each fills the canvas at whatever size it has. */

import { mutationIcon } from "./emblems.js";
import { LOOKS } from "./creatures.js";
import { HOME_LOOK } from "./home.js";
import { badge, itemIcon, sparkIcon } from "./icons.js";
import { driftOf } from "./islands.js";
import { lensIcon } from "./lighthouse.js";
import { PALETTE, playerStyle, shaded } from "./palette.js";
import { Pen, UNIT, contextOf, newSurface, oval } from "./pen.js";
import { paintHeld, paintSailor } from "./sailors.js";
import { PHASE } from "./scene.js";
import { SHRINE_LIGHT } from "./shrine.js";
import { ALONE, RELIC, paintBuilding, riseOf } from "./structures.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./emblems.js").MutationLook} MutationLook */

/** Units across the minimap's shorter side. */
const MAP_UNITS = 52;
const CHART_PIXELS_PER_CELL = 3;

/**
 * A cleared canvas, with a square of `side` art pixels centred on it.
 * @param {HTMLCanvasElement} canvas @param {number} side
 */
function penFor(canvas, side) {
  const ctx = contextOf(canvas);
  const zoom = Math.min(canvas.width, canvas.height) / side;
  ctx.resetTransform();
  ctx.clearRect(0, 0, canvas.width, canvas.height);
  ctx.setTransform(zoom, 0, 0, zoom, canvas.width / 2, canvas.height / 2);
  return new Pen(ctx);
}

/** @param {HTMLCanvasElement} canvas @param {import("./scene.js").ItemLook | undefined} item */
export function paintItem(canvas, item) {
  itemIcon(penFor(canvas, 32), item);
}

/** @param {HTMLCanvasElement} canvas @param {import("./scene.js").SparkLook | undefined} spark @param {MutationLook[]} mutations */
export function paintSpark(canvas, spark, mutations = []) {
  const pen = penFor(canvas, 32);
  if (spark) sparkIcon(pen, spark);
  mutations.forEach((each, i) => pen.at(9.5 - i * 9.5, 9.5, () => mutationIcon(pen, each), 0.42));
}

/** @param {HTMLCanvasElement} canvas @param {MutationLook} mutation */
export function paintMutation(canvas, mutation) {
  mutationIcon(penFor(canvas, 32), mutation);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./scene.js").StructureLook | undefined} structure
 */
export function paintStructure(canvas, structure = RELIC) {
  const { kind, width, height } = structure;
  const rise = riseOf(structure);
  const pen = penFor(canvas, Math.max(width * UNIT + 4, height * UNIT + 22 + rise));
  pen.at(0, kind === "floor" ? 0 : 8 + rise / 2, () => paintBuilding(pen, structure, ALONE));
}

/** @param {HTMLCanvasElement} canvas @param {string} colour @param {boolean} isSet */
export function paintLens(canvas, colour, isSet) {
  lensIcon(penFor(canvas, 32), colour, isSet);
}

/**
 * @param {HTMLCanvasElement} canvas @param {import("./scene.js").FrameLook} frame
 * @param {number} slot
 */
export function paintFrame(canvas, { look }, slot = 0) {
  const pen = penFor(canvas, 52);
  pen.at(-2, 20, () => {
    paintSailor(pen.shadow(12), look, {
      colour: playerStyle(slot).colour,
      step: 0,
      away: false,
      out: false,
    });
    pen.at(11, -12, () => paintHeld(pen, look), 0.85, -1.2);
  });
}

/** @param {HTMLCanvasElement} canvas @param {import("./scene.js").EnemyLook} enemy */
export function paintCreature(canvas, { look, colour }) {
  const pen = penFor(canvas, 54);
  pen.at(0, 16, () => LOOKS[look](pen, colour, { step: 0, phase: PHASE.idle, form: 0 }));
}

/** @param {HTMLCanvasElement} canvas @param {number} slot */
export function paintBadge(canvas, slot) {
  badge(penFor(canvas, 32), playerStyle(slot));
}

/**
 * Each terrain's small picture, which goes when the terrain does.
 * @type {WeakMap<string[], HTMLCanvasElement>}
 */
const charts = new WeakMap();

/** @param {string[]} terrain @param {import("./scene.js").LandLook} look */
function chartOf(terrain, { palette }) {
  let chart = charts.get(terrain);
  if (!chart) {
    const size = CHART_PIXELS_PER_CELL;
    const ctx = newSurface(terrain[0].length * size, terrain.length * size);
    for (const [letter, colour] of Object.entries({
      ",": palette.shore,
      ".": palette.ground,
      "#": shaded(palette.rock),
      "=": PALETTE.wood,
    })) {
      ctx.fillStyle = colour;
      terrain.forEach((row, y) =>
        [...row].forEach(
          (cell, x) => cell === letter && ctx.fillRect(x * size, y * size, size, size),
        ),
      );
    }
    charts.set(terrain, (chart = ctx.canvas));
  }
  return chart;
}

/**
 * Centred on the scene's focus, north up. Friends and pings beyond its edge are held at the edge.
 * @param {HTMLCanvasElement} canvas @param {Scene} scene
 * @param {{slot: number, x: number, y: number}[]} pings
 */
export function paintMinimap(
  canvas,
  { content, lands, structures, enemies, players, focus, swings, lairs = [] },
  pings = [],
) {
  const pen = penFor(canvas, MAP_UNITS);
  const { ctx } = pen;
  /** @type {(colour: string, x: number, y: number, width?: number, height?: number) => void} */
  const block = (colour, x, y, width = 1, height = width) => {
    ctx.fillStyle = colour;
    ctx.fillRect(x, y, width, height);
  };
  /** @type {(terrain: string[], look: import("./scene.js").LandLook, x: number, y: number) => void} */
  const chart = (terrain, look, x, y) =>
    ctx.drawImage(chartOf(terrain, look), x, y, terrain[0].length, terrain.length);
  block(PALETTE.deep, -MAP_UNITS * 4, -MAP_UNITS * 4, MAP_UNITS * 8);
  ctx.translate(-focus.x, -focus.y);
  chart(content.home.terrain, HOME_LOOK, content.home.origin[0], content.home.origin[1]);
  for (const land of lands) {
    const { layout } = land;
    const drift = driftOf(land, content.home);
    ctx.globalAlpha = land.stage === "docked" ? 1 : drift.alpha * 0.7;
    chart(layout.terrain, content.lands[layout.template], layout.x + drift.x, layout.y + drift.y);
    for (const { id, kind, x, y } of land.stage === "docked" ? layout.nodes : []) {
      if (swings.get(id) !== 0) block(shaded(content.nodes[kind].colour, 0.25), x, y);
    }
  }
  ctx.globalAlpha = 1;
  for (const { x, y, width, height } of structures) block("#6b4830", x, y, width, height);
  for (const { x, y, phase, kind } of enemies) {
    if (phase === PHASE.dead || content.enemies[kind].hazard) continue;
    block(PALETTE.ink, x - 1, y - 1, 2);
    block(PALETTE.danger, x - 0.65, y - 0.65, 1.3);
  }
  /** @type {(at: import("./scene.js").Point, paint: () => void, zoom: number) => void} */
  const pin = ({ x, y }, paint, zoom) => {
    const [dx, dy] = [x - focus.x, y - focus.y];
    const held = Math.min(1, (MAP_UNITS / 2 - 3) / Math.hypot(dx, dy));
    pen.at(focus.x + dx * held, focus.y + dy * held, paint, zoom);
  };
  for (const lair of lairs.filter(({ state }) => state !== "empty")) {
    const colour = lair.state === "kept" ? PALETTE.danger : PALETTE.amber;
    const crown = "M-12 9l-3-19 9 7 6-11 6 11 9-7-3 19z";
    pin(lair, () => pen.line(crown, PALETTE.ink, 9).flat(crown, colour), 0.16);
  }
  const diamond = "M0-13l9 13-9 13-9-13z";
  for (const { layout, stage, shrineIsLit } of lands) {
    const [x, y] = layout.shrine ?? [0, 0];
    if (shrineIsLit && stage === "docked")
      pin({ x, y }, () => pen.line(diamond, PALETTE.ink, 6).flat(diamond, SHRINE_LIGHT), 0.15);
  }
  const ring = `${oval(0, 0, 15)}M0 0h.1`;
  for (const ping of pings)
    pin(
      ping,
      () => pen.line(ring, PALETTE.ink, 10).line(ring, playerStyle(ping.slot).colour, 5),
      0.2,
    );
  for (const player of players.filter(({ life }) => life !== "dead")) {
    pin(
      player,
      () => {
        if (player.own)
          pen.at(
            0,
            0,
            () => pen.line("M15-9l9 9-9 9", PALETTE.ink, 9).line("M15-9l9 9-9 9", PALETTE.paper, 4),
            1,
            player.facing,
          );
        badge(pen, playerStyle(player.slot));
        if (player.life === "downed") pen.line("M-12-12l24 24m0-24l-24 24", PALETTE.paper, 4);
      },
      0.16,
    );
  }
}
