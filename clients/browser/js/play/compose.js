// Gathers a session into the plain Scene that is drawn and heard.

import { stageName } from "./cues.js";
import { lairsOf } from "./lairs.js";
import { lastWardensLand, lighthouseOf } from "./lenses.js";
import { scenePickups } from "./pickups.js";
import { angleOf, radiansOf } from "../rules/geometry.js";
import { foldedLook } from "./mutations.js";
import { shrineIsLit } from "./shrine.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../render/scene.js").Scene} Scene
 */

const LIVES = /** @type {const} */ (["alive", "downed", "dead"]);

/**
 * @param {Session} session
 * @param {number} nowMs
 * @param {{aiming: boolean, reducedMotion: boolean}} view
 * @returns {Scene}
 */
export function composeScene(session, nowMs, { aiming, reducedMotion }) {
  const { mirror, referent, usable, builder } = session;
  const sockets = session.tides.read(nowMs);
  const lands = mirror.lands.map(({ row, layout }) => {
    const stage = stageName(mirror, row.stage);
    return {
      layout,
      stage,
      shrineIsLit: shrineIsLit(mirror, { row, layout }),
      progress: sockets[row.socket][stage === "arriving" ? "arriving" : "leaving"],
    };
  });
  return {
    content: mirror.content,
    lands,
    tide: tideLight(lands, sockets),
    swings: { get: (node) => mirror.rows.NodeRow.get(node)?.swings },
    structures: mirror
      .all("StructureRow")
      .map(({ instance, structure, x, y, width, height, open }) => {
        return {
          id: instance,
          kind: mirror.nameAt("structures", structure),
          x,
          y,
          width,
          height,
          open,
        };
      }),
    lighthouse: sceneLighthouse(mirror),
    players: mirror.all("PlayerRow").flatMap((row) => scenePlayer(session, row, nowMs) ?? []),
    enemies: mirror.all("EnemyRow").flatMap((row) => sceneEnemy(mirror, row) ?? []),
    effects: sceneEffects(session, nowMs),
    lairs: lairsOf(mirror),
    pickups: scenePickups(mirror),
    focus: session.body.shown,
    aim: aiming ? session.reticle : null,
    referent:
      referent ??
      (usable && !builder.active ? { type: "structure", id: usable.row.instance } : null),
    ghost: aiming ? builder.ghost : null,
    reducedMotion,
  };
}

/**
 * Amber swells as a land drifts in, and violet fades as one drifts out, so the light never jumps.
 * @param {Scene["lands"]} lands @param {{amber: number, violet: number}[]} sockets
 */
function tideLight(lands, sockets) {
  const light = { amber: 0, violet: 0 };
  for (const { layout, stage, progress } of lands) {
    const { amber, violet } = sockets[layout.socket];
    light.amber = Math.max(light.amber, stage === "arriving" ? progress : amber);
    light.violet = Math.max(light.violet, stage === "leaving" ? 1 - progress : violet);
  }
  return light;
}

/** @param {Mirror} mirror @returns {Scene["lighthouse"]} */
function sceneLighthouse(mirror) {
  const { lenses, victories } = lighthouseOf(mirror);
  const lair = lastWardensLand(mirror)?.lair;
  return {
    colours: mirror.content.lighthouse.lenses
      .slice(0, lenses.length)
      .map((/** @type {any} */ { colour }) => colour),
    lair: lair && { x: lair[0] + 0.5, y: lair[1] + 0.5 },
    won: victories > 0,
  };
}

/** Where a remote body is drawn, and which way it faces. @param {Mirror} mirror @param {number} id */
function pose(mirror, id) {
  const at = mirror.tracks.get(id)?.shown;
  return at && { id, ...at, facing: radiansOf(mirror.rows.Transform.get(id)?.facing) };
}

/** @param {Session} session @param {any} row @param {number} nowMs */
function scenePlayer(session, { player, body, slot, name, frame }, nowMs) {
  const { mirror } = session;
  const { timeline, content } = mirror;
  const own = player === mirror.player;
  const vitals = mirror.rows.VitalsRow.get(player);
  const placed = own
    ? { id: body, ...session.body.shown, facing: angleOf(session.aim) }
    : pose(mirror, body);
  if (!body || !placed || !vitals) return null;
  const now = timeline.tickAt(nowMs);
  /** @param {number} ticks @param {number} ofS */
  const share = (ticks, ofS) => Math.max(0, Math.min(1, (ticks * timeline.tickMs) / 1000 / ofS));
  const [weapon, armour, tool] = (mirror.rows.EquipmentRow.get(player)?.slots ?? []).map(
    (/** @type {any} */ stack) => (stack.count ? mirror.nameAt("items", stack.item) : null),
  );
  const sparks = (mirror.rows.LoadoutRow.get(player)?.sockets ?? []).map(
    (/** @type {any} */ { spark }, /** @type {number} */ socket) => [
      mirror.nameAt("sparks", spark),
      foldedLook(mirror, player, socket),
    ],
  );
  // One Spark may be in two sockets, with different mutations.
  if (own && sparks.length) sparks.push(sparks[session.sparks.lastSocket]);
  return {
    ...placed,
    sparks: Object.fromEntries(sparks),
    slot,
    name,
    own,
    weapon,
    armour,
    tool,
    frame: content.index.frames[frame],
    health: Math.min(1, vitals.hp / mirror.definition("frames", frame).hp),
    life: LIVES[vitals.life],
    // Bleeding pauses during a revive, whose whole length `until_tick` already allows for.
    bleed: share(
      vitals.until_tick - Math.max(now, vitals.revived_tick),
      content.player.bleed_out_s,
    ),
    revive: vitals.reviver
      ? 1 - share(vitals.revived_tick - now, content.player.revive_s)
      : undefined,
  };
}

/** Its phase is the newest known, not delayed like its place: a telegraph is time to dodge. @param {Mirror} mirror @param {any} row */
function sceneEnemy(mirror, { id, enemy, phase, frame, attack, mark_x, mark_y, exposed }) {
  const placed = pose(mirror, id);
  if (!placed || !mirror.ground.isDry(placed)) return null; // its land is drifting away
  const progress = (frame + 1) / mirror.content.combat.animation_frames;
  return {
    ...placed,
    kind: mirror.content.index.enemies[enemy],
    phase,
    progress,
    attack,
    markX: mark_x,
    markY: mark_y,
    exposed,
    form: mirror.rows.WardenRow.get(id)?.form,
  };
}

/** @param {Session} session @param {number} nowMs */
function sceneEffects({ mirror, sparks, body, bodyId }, nowMs) {
  const adopted = sparks.projectiles.map((projectile) => projectile.adopted?.entity);
  const theirs = mirror.all("EffectRow").flatMap(({ id, spark, caster, reeling }) => {
    const placed = !adopted.includes(id) && pose(mirror, id);
    if (!placed) return [];
    const { radius, follows } = mirror.rows.EffectShapeRow.get(id) ?? {};
    const carried = follows && caster === bodyId ? body.shown : {};
    const name = mirror.content.index.sparks[spark];
    return [{ ...placed, ...carried, spark: name, caster, reeling, radius }];
  });
  return [...theirs, ...sparks.shown(nowMs)];
}
