/** How each cue is shown. */

import { archetypeOf } from "../archetypes/table.js";
import { showMutation } from "./mutations.js";
import { PALETTE, lit } from "./palette.js";
import { showTaken } from "./pickups.js";
import { OPENING, hitAt, showSwing } from "./strikes.js";
import { showPeril } from "./perils.js";

/** @typedef {import("./scene.js").Cue} Cue */
/**
 * @typedef {object} Stage
 * @property {import("./scene.js").Scene} scene
 * @property {import("./motion.js").Motions} motions
 * @property {import("./flourishes.js").Flourishes} flourishes
 * @property {(node: number) => void} rattle
 * @property {(units: number) => void} shake
 */

const DUST = "#e8dcc0";

/** @param {Stage} stage @param {Extract<Cue, {type: "spark"}>} cue */
function showSpark({ scene, motions, flourishes }, cue) {
  const caster = scene.players.find(({ id }) => id === cue.body);
  const spark = { ...scene.content.sparks[cue.spark], ...(cue.look ?? caster?.sparks?.[cue.spark]) };
  const [body, to] = [motions.of(cue.body), { x: cue.toX, y: cue.toY }];
  body.windup = null;
  archetypeOf(spark).fired?.(flourishes, spark, { from: cue, to, body });
  flourishes.burst(cue, spark.colour, 6, 0.8, -0.5);
}

/** @param {Stage} stage @param {Extract<Cue, {body: number}>} cue @param {number} now */
function showOnBody(stage, cue, now) {
  const { scene, flourishes } = stage;
  const body = stage.motions.of(cue.body);
  if (Number.isNaN(body.x)) return;
  switch (cue.type) {
    case "windup":
      body.windup = { at: now, seconds: Math.max(0.01, cue.seconds), spark: cue.spark };
      body.harvestAt = cue.harvest ? now : -Infinity;
      if (!cue.spark) body.hit = hitAt(scene.content.player, cue.place ?? 0);
      return;
    case "swing":
      Object.assign(body, { windup: null, swingAt: now });
      return showSwing(stage, body);
    case "loot":
    case "mend":
      return showTaken(stage, cue);
    case "dash":
      Object.assign(body, { windup: null, dashAt: now });
      flourishes.burst(body, PALETTE.foam, 5, 0.6, -0.4);
      return flourishes.wake(body, PALETTE.foam);
    case "spark":
      return showSpark(stage, cue);
    case "hurt":
      body.hitAt = now;
      if (scene.players.some(({ id, own }) => own && id === cue.body)) stage.shake(0.16);
      flourishes.impact(body, 1);
      return flourishes.number({ x: body.x, y: body.y - 0.5 }, `−${cue.damage}`, "#ff8a7a", 15);
    case "downed":
      return flourishes.ring(body, PALETTE.danger, 0.3, 2.2, 0.7);
    case "equip":
      return flourishes.ring(body, PALETTE.paper, 0.9, 0.4);
    default: {
      const colour =
        cue.type === "revived"
          ? PALETTE.good
          : cue.type === "appear"
            ? PALETTE.shallows
            : PALETTE.amber;
      flourishes.ring(body, colour, 0.3, 1.4, 0.6);
      return flourishes.burst(body, colour, 12, 1, -1.3);
    }
  }
}

/** @param {Stage} stage @param {Cue} cue @param {number} now */
export function react(stage, cue, now) {
  const { scene, flourishes } = stage;
  showPeril(stage, cue);
  if (showMutation(stage, cue)) return;
  if ("body" in cue) return showOnBody(stage, cue, now);
  switch (cue.type) {
    case "hit": {
      const heavy = cue.lethal || cue.staggered;
      const { kind, exposed } = scene.enemies.find(({ id }) => id === cue.enemy) ?? {};
      const colour = kind ? scene.content.enemies[kind].colour : DUST;
      stage.motions.of(cue.enemy).hitAt = now;
      // A zone's many small hits would otherwise bury the fight.
      if (!heavy && cue.damage < scene.content.player.strike.damage)
        return flourishes.number(cue, `${cue.damage}`, PALETTE.steel, 9);
      if (Math.hypot(cue.x - scene.focus.x, cue.y - scene.focus.y) < 3)
        stage.shake(heavy ? 0.08 : 0.035);
      flourishes.impact(cue, heavy ? 1.3 : 0.9);
      flourishes.burst(cue, lit(colour, 0.15), cue.lethal ? 14 : 5, cue.lethal ? 1.6 : 1);
      if (cue.lethal) flourishes.burst(cue, PALETTE.shallows, 8, 0.7, -1.6);
      return flourishes.number(
        cue,
        `${cue.damage}`,
        exposed ? OPENING : heavy ? "#ffe34a" : "#ffffff",
        heavy || exposed ? 17 : 13,
      );
    }
    case "harvest": {
      const item = scene.content.items[cue.item];
      stage.rattle(cue.node);
      flourishes.burst(cue, item.colour, 9, 1.2);
      return flourishes.number(cue, `+${cue.count}`, PALETTE.paper, 13, item);
    }
    case "pulse": {
      const { colour, pull_speed, ...spark } = scene.content.sparks[cue.spark];
      const radius = cue.radius ?? spark.radius;
      return flourishes.ring(
        cue,
        lit(colour, 0.5),
        pull_speed ? radius : radius * 0.4,
        pull_speed ? 0.3 : radius,
      );
    }
    case "build":
      flourishes.ring(cue, PALETTE.paper, 0.5, 1.2);
      return flourishes.burst(cue, DUST, 10, 1.1, 0.3);
    case "demolish":
      return flourishes.burst(cue, PALETTE.wood, 14, 1.4);
    case "lens":
    case "light": {
      const colour = cue.colour ?? PALETTE.paper;
      stage.shake(cue.type === "light" ? 0.2 : 0.06);
      for (const reach of [4, 12, 26]) flourishes.ring(cue, colour, 1, reach, 1.8);
      return flourishes.burst({ x: cue.x, y: cue.y - 2.5 }, colour, 24, 3, 0.4);
    }
    case "victory":
      for (const [i, colour] of (scene.lighthouse?.colours ?? []).entries()) {
        flourishes.ring(scene.focus, colour, 0.5, 4 + i * 2, 2.2);
        flourishes.burst(scene.focus, colour, 8, 4, -0.6);
      }
      return;
    case "roar":
    case "felled": {
      const colour = lit(cue.colour, 0.4);
      if (Math.hypot(cue.x - scene.focus.x, cue.y - scene.focus.y) < 14) stage.shake(0.25);
      for (const reach of [3, 6]) flourishes.ring(cue, colour, 1, reach, 0.9);
      return flourishes.burst(cue, colour, 28, 3.5, cue.type === "felled" ? -1.5 : 1);
    }
    case "mark":
      return flourishes.mark(cue, cue.slot);
    case "docked":
      return stage.shake(0.1);
  }
}
