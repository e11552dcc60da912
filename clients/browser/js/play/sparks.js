// Predicts one's own Sparks: every cooldown, and whatever the archetype's module predicts.
// The host's answer to a press always ends its guesswork.

import { archetypeOf } from "../archetypes/table.js";
import { along, angleOf, between, clearDistance, distance, fan } from "../rules/geometry.js";
import { assistedAim } from "./assist.js";
import { activeOn, foldedLook } from "./mutations.js";
import { livingEnemies } from "./targets.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {{socket: number, spawnId: number, stats: Message, look: import("./mutations.js").FoldedLook,
 *   atMs: number, resolvesMs: number, resolved: boolean, undos: ((() => void) | void)[]}} Press
 *   One that the host has not answered.
 * @typedef {object} Projectile
 * @property {number} spawnId
 * @property {Message} stats
 * @property {Point} origin
 * @property {Point} direction
 * @property {number} reach
 * @property {number} firedMs
 * @property {number} furthest How far out it has been drawn.
 * @property {{entity: number, track: object, atMs: number, blendMs: number} | null} adopted
 */

export const SOCKETS = [0, 1, 2, 3];
const FIRE_COUNTS = 4096;

/** High to low: slot 14 bits, socket 2, fire count 12, fork 4. */
const spawnIdOf = (
  /** @type {number} */ slot,
  /** @type {number} */ socket,
  /** @type {number} */ count,
) => ((slot << 18) | (socket << 16) | (count << 4)) >>> 0;

/** The id of fork 0, which is the press's. @param {number} spawnId */
const pressOf = (spawnId) => spawnId - (spawnId % 16);

/**
 * A prediction that has reached its end waits there for the host's, instead of going back to meet it.
 * @param {Projectile} projectile @param {Point} at
 */
function onward(projectile, at) {
  const { origin, direction } = projectile;
  const out = (at.x - origin.x) * direction.x + (at.y - origin.y) * direction.y;
  projectile.furthest = Math.max(projectile.furthest, out);
  return along(at, direction, projectile.furthest - out);
}

export class Sparks {
  /** @type {Projectile[]} */
  projectiles = [];
  lastSocket = 0;
  /** @type {Press[]} */
  #presses = [];
  /** @type {number[]} */
  #fireCounts = [];
  #acceptedReadyMs = SOCKETS.map(() => -Infinity);
  #session;
  #mirror;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#mirror = session.mirror;
  }

  /** A socket's effective stats, its Spark and its mutations, or null if it is empty. @param {number} socket */
  loaded(socket) {
    const stats = this.#mirror.own("LoadoutRow")?.sockets[socket];
    const spark = stats && this.#mirror.definition("sparks", stats.spark);
    if (!spark) return null;
    const cooldownMs = stats.cooldown_ticks * this.#mirror.timeline.tickMs;
    return { stats, spark, cooldownMs, mutations: activeOn(this.#mirror, socket) };
  }

  /** How long until a press would reach the host in time. @param {number} socket @param {number} nowMs */
  waitMs(socket, nowMs) {
    const { timeline } = this.#mirror;
    const readyTick = this.#mirror.own("CooldownRow")?.sockets[socket].ready_tick ?? 0;
    const hostWaitMs =
      (readyTick - timeline.tickAt(nowMs + this.#session.connection.rttMs)) * timeline.tickMs;
    const press = this.#presses.findLast((each) => each.socket === socket);
    const readyMs = press ? this.#readyMs(press) : this.#acceptedReadyMs[socket];
    return Math.max(0, hostWaitMs, readyMs - nowMs);
  }

  /** @param {number} socket @param {number} nowMs */
  press(socket, nowMs) {
    const loaded = this.loaded(socket);
    if (!loaded) return this.#session.refuse("EmptySocket");
    if (this.waitMs(socket, nowMs) > 0) return;
    const { stats, spark } = loaded;
    const lastCount =
      this.#fireCounts[socket] ?? this.#mirror.own("CooldownRow")?.sockets[socket].fire_count ?? 0;
    const fire_count = (this.#fireCounts[socket] = (lastCount + 1) % FIRE_COUNTS);
    const spawnId = spawnIdOf(this.#mirror.slot, socket, fire_count);
    const windupMs = this.#session.wholeTicksMs(spark.windup_s);
    const press = {
      socket,
      spawnId,
      stats,
      look: foldedLook(this.#mirror, this.#mirror.player, socket),
      atMs: nowMs,
      resolvesMs: nowMs + windupMs,
      resolved: false,
      undos: [],
    };
    this.lastSocket = socket;
    this.#presses.push(press);
    this.#session.submit({ type: "FireSpark", socket, fire_count }, (accepted) =>
      this.#answered(press, accepted),
    );
    this.#session.cueSelf({ type: "windup", spark: this.#nameOf(stats), seconds: windupMs / 1000 });
  }

  /** @param {number} nowMs */
  advance(nowMs) {
    for (const press of this.#presses)
      if (nowMs >= press.resolvesMs) this.#resolve(press, press.resolvesMs);
    // Ids are used again, so a projectile knows its entity by the track.
    this.projectiles = this.projectiles.filter(
      ({ adopted }) => !adopted || this.#mirror.tracks.get(adopted.entity) === adopted.track,
    );
  }

  /**
   * Take the host's word on one's own Spark.
   * @param {Message} fired A SparkFired.
   * @param {number} nowMs
   * @returns {boolean} Whether the player has been shown it already.
   */
  confirm(fired, nowMs) {
    const press = this.#presses.find(({ spawnId }) => spawnId === pressOf(fired.spawn_id));
    if (!press || fired.spawn_id - press.spawnId >= press.look.forks) return false;
    // On a fast link, the host's word can beat the frame in which the windup ends.
    this.#resolve(press, Math.min(nowMs, press.resolvesMs));
    const projectile = this.projectiles.find(({ spawnId }) => spawnId === fired.spawn_id);
    const track = this.#mirror.tracks.get(fired.entity);
    if (projectile && track) {
      // Slow enough that closing the gap never looks like flying backward.
      const gapS =
        distance(this.#flown(projectile, nowMs), { x: fired.x, y: fired.y }) /
        projectile.stats.speed;
      const blendMs = Math.max(this.#mirror.content.client.adopt_blend_s, 2 * gapS) * 1000;
      projectile.adopted = { entity: fired.entity, track, atMs: nowMs, blendMs };
    }
    return Boolean(archetypeOf(this.#mirror.definition("sparks", press.stats.spark)).predict);
  }

  /** One's own projectiles, as drawn. @param {number} nowMs @returns {import("../render/scene.js").SceneEffect[]} */
  shown(nowMs) {
    return this.projectiles.map((projectile) => {
      const { adopted, spawnId, stats, direction } = projectile;
      const reeling = this.#mirror.rows.EffectRow.get(adopted?.entity)?.reeling ?? 0;
      const theirs = adopted && this.#mirror.tracks.get(adopted.entity)?.shown;
      let at = this.#flown(projectile, nowMs);
      if (theirs) at = between(at, theirs, Math.min(1, (nowMs - adopted.atMs) / adopted.blendMs));
      if (!reeling) at = onward(projectile, at);
      const caster = this.#session.bodyId;
      return {
        id: -1 - spawnId,
        ...at,
        facing: angleOf(direction),
        spark: this.#nameOf(stats),
        caster,
        reeling,
      };
    });
  }

  /** @param {Press} press @param {number} firedMs */
  #resolve(press, firedMs) {
    if (press.resolved) return;
    press.resolved = true;
    const { stats, look } = press;
    const spark = { ...this.#mirror.definition("sparks", stats.spark), ...look };
    const { predict, assisted } = archetypeOf(spark);
    if (!predict || !this.#session.alive) return;
    const { body, facing } = this.#session;
    const origin = body.at;
    const aim = assisted ? assistedAim(this.#mirror, origin, facing, stats) : facing;
    const enemies = livingEnemies(this.#mirror);
    press.undos = fan(aim, look.forks, look.spread_deg).map((direction, fork) => {
      const clear = clearDistance(this.#mirror.ground, origin, direction, stats.range);
      const shot = { spawnId: press.spawnId + fork, stats, origin, direction, firedMs };
      const launch = (/** @type {number} */ reach) =>
        this.projectiles.push({ ...shot, reach: Math.min(clear, reach), adopted: null, furthest: 0 });
      const { x: toX, y: toY } = along(origin, direction, clear);
      this.#session.cueSelf({ type: "spark", spark: this.#nameOf(stats), look, ...origin, toX, toY });
      return predict({ spark, stats, origin, direction, enemies, body, launch });
    });
  }

  /** @param {Press} press @param {boolean} accepted */
  #answered(press, accepted) {
    this.#presses = this.#presses.filter((each) => each !== press);
    this.projectiles = this.projectiles.filter(
      ({ spawnId, adopted }) => adopted || pressOf(spawnId) !== press.spawnId,
    );
    if (accepted) this.#acceptedReadyMs[press.socket] = this.#readyMs(press);
    else for (const undo of press.undos) undo?.();
  }

  /** @param {Press} press */
  #readyMs(press) {
    return press.atMs + press.stats.cooldown_ticks * this.#mirror.timeline.tickMs;
  }

  /** @param {Projectile} projectile @param {number} nowMs */
  #flown({ origin, direction, reach, stats, firedMs }, nowMs) {
    return along(
      origin,
      direction,
      Math.min(reach, (stats.speed * Math.max(0, nowMs - firedMs)) / 1000),
    );
  }

  /** @param {Message} stats */
  #nameOf(stats) {
    return this.#mirror.content.index.sparks[stats.spark];
  }
}
