/**
 * Draws a scene from the bottom up: sea, islands, what lies on the ground, what stands on it (north
 * first), light, and then what is only for the player's eyes. `scene.js` describes the interface.
 */

import { plain } from "../archetypes/plain.js";
import { archetypeOf } from "../archetypes/table.js";
import { ATTACK_STYLES } from "../attacks/table.js";
import { Camera } from "./camera.js";
import { LOOKS, drawCreature } from "./creatures.js";
import { Flourishes } from "./flourishes.js";
import { drawHazard } from "./hazards.js";
import { drawLandmark } from "./home.js";
import { Islands } from "./islands.js";
import { drawCache, drawFury, drawLair } from "./lairs.js";
import { Tint, drawLamp, drawMotes } from "./light.js";
import { drawBeams, drawLenses, hidesBehind } from "./lighthouse.js";
import { clamp } from "./maths.js";
import { Motions } from "./motion.js";
import { drawNode } from "./nodes.js";
import {
  drawBrackets,
  drawFooting,
  drawGhost,
  drawGrid,
  drawLabel,
  drawReticle,
} from "./overlay.js";
import { PALETTE } from "./palette.js";
import { Pickups } from "./pickups.js";
import { react } from "./reactions.js";
import { drawShield } from "./roamers.js";
import { drawSailor } from "./sailors.js";
import { PHASE, inItsForm } from "./scene.js";
import { drawSea } from "./sea.js";
import { Sharpness } from "./sharpness.js";
import { shrineOn } from "./shrine.js";
import { drawWindup } from "./sparks.js";
import { drawOpening } from "./strikes.js";
import { RELIC, drawStructure, joinery } from "./structures.js";
import { drawWarning } from "./telegraphs.js";
import { titleScene } from "./title.js";
import { View } from "./view.js";
import { Sky } from "./weather.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{y: number, draw: () => void}} Upright */

const MAX_WAITING_CUES = 64;
const RATTLE_S = 0.35;

/**
 * Where players are to build a lighthouse, one that is only scenery would mislead them.
 * @param {Scene} scene @param {import("./home.js").Landmark} mark @returns {import("./home.js").Landmark}
 */
function scenery({ content }, mark) {
  const isTheirs = () => Object.values(content.structures).some(({ kind }) => kind === mark.look);
  return mark.look === "lighthouse" && isTheirs() ? { ...mark, look: "palm" } : mark;
}

export class Renderer {
  #view;
  #flourishes;
  #islands = new Islands();
  #motions = new Motions();
  #pickups = new Pickups();
  #tint = new Tint();
  #sky = new Sky();
  #camera = new Camera();
  #sharpness = new Sharpness();
  #drawnMs = 0;
  #size = { width: 0, height: 0 };
  #fitted = "";
  /** @type {import("./scene.js").Cue[]} */
  #cues = [];
  /** When each node was last struck, while it still shakes. @type {Map<number, number>} */
  #rattles = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#view = new View(canvas);
    this.#flourishes = new Flourishes(this.#view);
    const measure = () => (this.#size = { width: canvas.clientWidth, height: canvas.clientHeight });
    new ResizeObserver(measure).observe(canvas);
    measure();
  }

  /**
   * Shown on the next frame. A hidden page draws none, and keeps only the newest.
   * @param {import("./scene.js").Cue} cue
   */
  cue(cue) {
    if (this.#cues.push(cue) > MAX_WAITING_CUES) this.#cues.shift();
  }

  /** @param {number} px @param {number} py */
  toWorld(px, py) {
    const { density, originX, originY, scale } = this.#view;
    return { x: (px * density - originX) / scale, y: (py * density - originY) / scale };
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    const { density, originX, originY, scale } = this.#view;
    return { x: (x * scale + originX) / density, y: (y * scale + originY) / density };
  }

  /** @param {number} dtSeconds @param {boolean} reducedMotion */
  drawTitle(dtSeconds, reducedMotion = false) {
    this.#cues.length = 0;
    this.draw(titleScene(this.#view.ambient, reducedMotion), dtSeconds);
  }

  /** @param {Scene} scene @param {number} dtSeconds */
  draw(scene, dtSeconds) {
    const view = this.#view;
    const nowMs = performance.now();
    if (scene.players.some(({ own }) => own))
      this.#sharpness.note(nowMs - this.#drawnMs, view.density);
    [this.#drawnMs, view.painted] = [nowMs, 0];
    this.#fit(scene.content.client.camera.view_units);
    this.#advance(scene, clamp(dtSeconds, 0, 0.25));
    const { home, lands } = this.#islands.match(scene);
    const settingOf = joinery(scene);
    const players = scene.players.filter(({ life, x, y }) => life !== "dead" && view.sees(x, y));
    const islands = [home, ...lands.values()];
    drawSea(view, islands);
    for (const island of islands) island.draw(view);

    /** @type {Upright[]} */
    const uprights = [
      ...home.landmarks
        .filter(({ x, y }) => view.sees(x, y))
        .map((mark) => ({ y: mark.y, draw: () => drawLandmark(view, scenery(scene, mark)) })),
      ...this.#lairs(scene),
      ...this.#structures(scene, settingOf),
      ...scene.lands.flatMap((land) => shrineOn(view, land, lands.get(land.layout)?.drift)),
      ...[...lands].flatMap(([layout, island]) => this.#nodes(scene, layout, island.drift)),
    ];
    if (scene.ghost) drawGrid(view, scene);
    uprights.push(
      ...this.#effects(scene),
      ...this.#pickups.uprights(view, scene),
      ...this.#enemies(scene),
      ...this.#players(scene, players),
    );
    for (const upright of uprights.sort((a, b) => a.y - b.y)) upright.draw();

    for (const island of islands)
      if (island.inSight && !island.drift.x && !island.drift.y) drawMotes(view, island);
    this.#sky.draw(view, scene);
    this.#light(scene);
    this.#markReferent(scene);
    if (scene.ghost) drawGhost(view, scene, scene.ghost, settingOf);
    for (const player of players) drawLabel(view, player);
    this.#flourishes.draw();
    if (scene.aim) drawReticle(view, scene.aim, scene.referent?.type === "enemy");
  }

  /** @param {number} viewUnits */
  #fit(viewUnits) {
    const [width, height] = [this.#size.width || 1, this.#size.height || 1];
    const density = Math.min(devicePixelRatio, this.#sharpness.limit);
    const fitted = `${width} ${height} ${density} ${viewUnits}`;
    if (fitted !== this.#fitted) this.#view.fit(width, height, viewUnits, density);
    this.#fitted = fitted;
  }

  /** Moves time, the animations and the camera on. @param {Scene} scene @param {number} dt */
  #advance(scene, dt) {
    const [view, motions] = [this.#view, this.#motions];
    const { reducedMotion } = scene;
    view.now += dt;
    view.calm = reducedMotion;
    if (!reducedMotion) view.ambient += dt;
    motions.follow([...scene.players, ...scene.enemies], view.now);
    for (const [node, at] of this.#rattles)
      if (view.now - at > RATTLE_S) this.#rattles.delete(node);
    /** @type {import("./reactions.js").Stage} */
    const stage = {
      scene,
      motions,
      flourishes: this.#flourishes,
      rattle: (node) => this.#rattles.set(node, view.now),
      shake: (units) => this.#camera.shake(units),
    };
    for (const cue of this.#cues.splice(0)) react(stage, cue, view.now);

    const { x, y } = this.#camera.follow(scene, dt);
    view.centreOn(x, y);
  }

  /**
   * Draws floors, and gives the rest.
   * @param {Scene} scene @param {ReturnType<typeof joinery>} settingOf
   * @returns {Upright[]}
   */
  #structures({ structures, content, lighthouse, focus }, settingOf) {
    const view = this.#view;
    const uprights = [];
    for (const structure of structures) {
      const { kind, x, y, width, height } = structure;
      const middle = { x: x + width / 2, y: y + height / 2 };
      if (!view.sees(middle.x, middle.y, 4)) continue;
      const look = kind ? content.structures[kind] : { ...RELIC, width, height };
      const isTower = look.kind === "lighthouse";
      const alpha = isTower && hidesBehind(middle, focus) ? 0.5 : 1;
      const draw = () => {
        drawStructure(view, look, structure, settingOf(structure), alpha);
        if (isTower && lighthouse) drawLenses(view, middle, lighthouse.colours, alpha);
      };
      if (look.kind === "floor") draw();
      else uprights.push({ y: y + height - 0.5, draw });
    }
    return uprights;
  }

  /**
   * @param {Scene} scene @param {import("./scene.js").Layout} layout
   * @param {{x: number, y: number, alpha: number}} drift
   * @returns {Upright[]}
   */
  #nodes({ content, swings, focus }, layout, drift) {
    const view = this.#view;
    const uprights = [];
    for (const spot of layout.nodes) {
      const { id, kind } = spot;
      const [x, y] = [spot.x + 0.5 + drift.x, spot.y + 0.5 + drift.y];
      if (!view.sees(x, y, 2)) continue;
      const node = content.nodes[kind];
      const left = swings.get(id) ?? node.swings;
      const struck = (view.now - (this.#rattles.get(id) ?? view.now)) / RATTLE_S;
      const hides =
        node.look === "tree" && Math.abs(focus.x - x) < 0.9 && focus.y < y && focus.y > y - 1.6;
      const alpha = drift.alpha * (hides && left ? 0.55 : 1);
      uprights.push({
        y: left ? y : y - 1,
        draw: () =>
          drawNode(
            view,
            node,
            { x, y, id },
            left,
            Math.sin(struck * 16) * (1 - struck) * 0.18,
            alpha,
          ),
      });
    }
    return uprights;
  }

  /** Draws their floors, and gives their caches. @param {Scene} scene @returns {Upright[]} */
  #lairs({ lairs = [], content }) {
    const view = this.#view;
    return lairs.flatMap((lair) => {
      if (!view.sees(lair.x, lair.y)) return [];
      const { colour } = content.enemies[lair.warden];
      drawLair(view, lair, colour);
      return lair.state === "kept" ? [] : { y: lair.y, draw: () => drawCache(view, lair, colour) };
    });
  }

  /** Draws what lies on the ground, and gives the rest. @param {Scene} scene @returns {Upright[]} */
  #effects(scene) {
    const view = this.#view;
    return scene.effects.flatMap((effect) => {
      const usual = scene.content.sparks[effect.spark];
      const spark = effect.radius ? { ...usual, radius: effect.radius } : usual;
      const { layer, draw } = archetypeOf(spark).effect ?? plain.effect;
      const paint = () => draw(view, spark, effect, scene);
      if (layer !== "ground") return { y: layer === "air" ? Infinity : effect.y, draw: paint };
      paint();
      return [];
    });
  }

  /**
   * Draws shadows and telegraphs, and gives the bodies.
   * @param {Scene} scene
   * @returns {Upright[]}
   */
  #enemies({ enemies, focus, content }) {
    const view = this.#view;
    const uprights = [];
    for (const enemy of enemies) {
      const [kind, motion] = [inItsForm(content, enemy), this.#motions.of(enemy.id)];
      const attack = kind.attacks[enemy.attack];
      if (attack && (enemy.phase === PHASE.telegraph || enemy.phase === PHASE.attack)) {
        const elapsed = view.now - motion.phaseAt;
        const [striking, flight] = [enemy.phase === PHASE.attack, clamp(elapsed / attack.attack_s)];
        const blow = { enemy, kind, attack, radius: attack.radius, striking, flight };
        const { ground, air } = ATTACK_STYLES[attack.style];
        ground(view, blow);
        const draw = () => (striking ? air?.(view, blow) : drawWarning(view, enemy, kind, elapsed));
        uprights.push({ y: Infinity, draw });
      }
      if (!view.sees(enemy.x, enemy.y, 2 + kind.radius * 2)) continue;
      if (kind.hazard) {
        const draw = () => drawHazard(view, kind, enemy, motion, LOOKS[kind.look]);
        uprights.push({ y: kind.buried ? -Infinity : enemy.y, draw });
        continue;
      }
      drawShield(view, kind, enemy);
      if (enemy.exposed && content.combat)
        uprights.push(
          drawOpening(view, enemy, kind, view.now - motion.phaseAt, content.combat.punish),
        );
      if (enemy.phase !== PHASE.dead)
        view.shadow(enemy.x, enemy.y + kind.radius * 0.55, kind.radius * 1.25);
      if (enemy.phase !== PHASE.dead) drawFury(view, enemy, kind);
      const [aside, behind] = [Math.abs(focus.x - enemy.x), enemy.y - focus.y];
      const hides =
        kind.radius > 1 && aside < kind.radius * 1.3 && behind > 0 && behind < kind.radius * 2;
      uprights.push({ y: enemy.y, draw: () => drawCreature(view, kind, enemy, motion, hides) });
    }
    return uprights;
  }

  /**
   * Draws what is at their feet, and gives the bodies.
   * @param {Scene} scene @param {Scene["players"]} players
   * @returns {Upright[]}
   */
  #players({ content }, players) {
    const view = this.#view;
    return players.map((player) => {
      const motion = this.#motions.of(player.id);
      const { windup } = motion;
      drawFooting(view, player);
      if (windup?.spark && player.life === "alive") {
        const spark = { ...content.sparks[windup.spark], ...player.sparks?.[windup.spark] };
        const progress = (view.now - windup.at) / windup.seconds;
        drawWindup(view, spark, archetypeOf(spark), player, progress);
      }
      const y = player.life === "downed" ? Infinity : player.y; // no enemy may hide the fallen
      return { y, draw: () => drawSailor(view, content, player, motion) };
    });
  }

  /** @param {Scene} scene */
  #light({ structures, content, lighthouse, tide }) {
    const view = this.#view;
    this.#tint.draw(view, tide);
    for (const { kind, x, y, width, height } of structures) {
      const look = content.structures[kind ?? ""];
      const at = { x: x + width / 2, y: y + height / 2 };
      if (look?.light_radius && view.sees(at.x, at.y, look.light_radius))
        drawLamp(view, at, look.light_radius, look.colour, tide.violet);
      if (look?.kind === "lighthouse" && lighthouse) drawBeams(view, at, lighthouse);
    }
  }

  /** @param {Scene} scene */
  #markReferent({ referent, enemies, lands, structures, content }) {
    if (!referent) return;
    const named = (/** @type {{id: number}} */ { id }) => id === referent.id;
    const enemy = referent.type === "enemy" && enemies.find(named);
    const node =
      referent.type === "node" && lands.flatMap(({ layout }) => layout.nodes).find(named);
    const built = referent.type === "structure" && structures.find(named);
    if (enemy) {
      const { radius } = content.enemies[enemy.kind];
      drawBrackets(
        this.#view,
        enemy.x,
        enemy.y - radius * 0.6,
        radius * 1.7,
        radius * 1.7,
        "#ffb4a0",
      );
    } else if (node)
      drawBrackets(this.#view, node.x + 0.5, node.y + 0.35, 0.68, 0.68, PALETTE.paper);
    else if (built) {
      const [w, h] = [built.width / 2, built.height / 2];
      drawBrackets(this.#view, built.x + w, built.y + h - 0.1, w + 0.1, h + 0.15, PALETTE.paper);
    }
  }
}
