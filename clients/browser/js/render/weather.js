/** How an omen looks: things in the air over its land, and a veil for whoever stands there. */

import { HEADINGS } from "./island.js";
import { clamp, hump } from "./maths.js";
import { PALETTE, faded, lit } from "./palette.js";
import { newSurface, oval, star } from "./pen.js";
import { scatter } from "./sea.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").OmenLook} OmenLook */
/**
 * @typedef {object} Weather
 * @property {number} veil How strongly its colour closes in from the edges.
 * @property {[spacing: number, east: number, south: number]} [air] Units apart, and units a second.
 * @property {number} [size] Half the side of one speck, in art pixels.
 * @property {(pen: import("./pen.js").Pen, colour: string) => void} [speck]
 */

/** The veil is soft, so it is painted this many times smaller than the picture. */
const VEIL_SHRINK = 12;
const FADE_IN_UNITS = 5;

/** @type {Record<string, Weather>} */
export const WEATHERS = {
  clear: { veil: 0 },
  fog: {
    veil: 0.94,
    air: [4.5, 0.35, 0.05],
    size: 80,
    speck: (pen, colour) => pen.glow(0, 0, 80, lit(colour, 0.5), 0.5),
  },
  glints: {
    veil: 0.26,
    air: [2.3, 0, -0.35],
    speck: (pen, colour) =>
      pen.glow(0, 0, 13, colour, 0.8).flat(star(0, 0, 4, 8, 1.8), lit(colour, 0.7)),
  },
  gale: {
    veil: 0.36,
    air: [3.2, 7, 0.8],
    size: 30,
    speck: (pen, colour) =>
      pen
        .line("M-28-3q20-2 36 2t8-6", faded(lit(colour, 0.7), 0.7), 1.3)
        .solid("M18 4q5-6 10-1q-5 5-10 1z", colour, 0),
  },
  embers: {
    veil: 0.32,
    air: [2.1, 0.5, -1.3],
    speck: (pen, colour) => pen.glow(0, 0, 9, colour, 1).flat(oval(0, 0, 1.5, 2.2), "#ffe9a0"),
  },
  drowse: {
    veil: 0.4,
    air: [3.6, 0.15, -0.3],
    speck: (pen, colour) => pen.rod("M-7 1h6l-6 7h6M3-8h4l-4 5h4", lit(colour, 0.65), 1.2),
  },
  rain: {
    veil: 0.34,
    air: [1.7, -2.5, 11],
    size: 18,
    speck: (pen, colour) => pen.line("M4-17L-1 5M12 0l-3 13", lit(colour, 0.75), 1.3),
  },
  moonlight: {
    veil: 0.66,
    air: [3, 0.1, 0.15],
    speck: (pen) => pen.glow(0, 0, 10, "#dfe8ff", 0.8).flat(star(0, 0, 4, 4, 1), PALETTE.foam),
  },
};

/**
 * How far a player sees in a fog: further for each light at home.
 * @param {OmenLook} omen @param {Pick<Scene, "structures" | "content">} scene
 */
export function clearRadius({ fog_radius, fog_per_lamp }, { structures, content }) {
  const lamps = structures.filter(({ kind }) => content.structures[kind ?? ""]?.light_radius);
  return Math.min(2 * fog_radius, fog_radius + lamps.length * fog_per_lamp);
}

/** 0 at home, and 1 a few steps out toward this land. @param {Scene} scene @param {import("./scene.js").Layout} layout */
function depthIn({ content, focus }, { socket, x, y, terrain }) {
  const { position, facing } = content.home.sockets[socket];
  const [across, down] = [focus.x - x, focus.y - y];
  if (across < 0 || down < 0 || across > terrain[0].length || down > terrain.length) return 0;
  const { x: east, y: south } = HEADINGS[facing];
  return clamp(((focus.x - position[0]) * east + (focus.y - position[1]) * south) / FADE_IN_UNITS);
}

export class Sky {
  #veil = newSurface(1, 1);

  /** @param {View} view @param {Scene} scene */
  draw(view, scene) {
    for (const { layout, stage } of scene.lands) {
      const omen = scene.content.omens?.[layout.omen ?? ""];
      if (!omen || stage !== "docked") continue;
      this.#drawAir(view, omen, layout);
      const strength = WEATHERS[omen.weather].veil * depthIn(scene, layout);
      if (strength) this.#drawVeil(view, scene, omen, strength);
    }
  }

  /** @param {View} view @param {OmenLook} omen @param {import("./scene.js").Layout} layout */
  #drawAir(view, { weather, colour }, { x: west, y: north, terrain }) {
    const { air, speck, size = 14 } = WEATHERS[weather];
    const { left, top, right, bottom } = view.bounds(3);
    const [east, south] = [west + terrain[0].length, north + terrain.length];
    if (!air || !speck || right < west || left > east || bottom < north || top > south) return;
    const sprite = view.sprite(`${weather} ${colour}`, [size, size, size], (pen) => speck(pen, colour));
    scatter(view, ...air, (x, y, luck) => {
      const inside = clamp(Math.min(x - west, east - x, y - north, south - y) / 3);
      if (inside) view.stamp(sprite, x, y, inside * hump((view.ambient * 0.3 + luck * 9) % 1) * 1.4);
    });
  }

  /** @param {View} view @param {Scene} scene @param {OmenLook} omen @param {number} strength */
  #drawVeil(view, scene, omen, strength) {
    const [veil, { width, height }] = [this.#veil, view.canvas];
    const small = { width: Math.ceil(width / VEIL_SHRINK), height: Math.ceil(height / VEIL_SHRINK) };
    Object.assign(veil.canvas, small); // which also clears it
    veil.fillStyle = faded(omen.colour, strength);
    veil.fillRect(0, 0, small.width, small.height);
    veil.globalCompositeOperation = "destination-out";
    /** @type {(at: import("./scene.js").Point, clear: number, edge: number) => void} */
    const open = ({ x, y }, clear, edge) => {
      const unit = view.scale / VEIL_SHRINK;
      const [left, top] = [view.originX / VEIL_SHRINK + x * unit, view.originY / VEIL_SHRINK + y * unit];
      const hole = veil.createRadialGradient(left, top, clear * unit, left, top, edge * unit);
      hole.addColorStop(0, "#000");
      hole.addColorStop(1, "#0000");
      veil.fillStyle = hole;
      veil.fillRect(0, 0, small.width, small.height);
    };
    if (omen.fog_radius) {
      const radius = clearRadius(omen, scene);
      for (const at of [scene.focus, ...scene.players.filter(({ own }) => !own)])
        open(at, radius * 0.8, radius * 1.3);
      for (const effect of scene.effects) {
        const reach = Math.max(1.5, scene.content.sparks[effect.spark].radius);
        open(effect, reach * 0.8, reach * 1.3);
      }
    } else open(scene.focus, 0, scene.content.client.camera.view_units * 0.6);
    view.ctx.resetTransform();
    view.ctx.drawImage(veil.canvas, 0, 0, small.width * VEIL_SHRINK, small.height * VEIL_SHRINK);
  }
}
