// Each Spark archetype's module, by its name in the content. Nothing else compares those names.

import { cone } from "./cone.js";
import { hitscan } from "./hitscan.js";
import { movement } from "./movement.js";
import { plain } from "./plain.js";
import { projectile } from "./projectile.js";
import { spawn } from "./spawn.js";
import { zone } from "./zone.js";

/**
 * @typedef {import("../render/scene.js").Point} Point
 * @typedef {import("../render/scene.js").SparkLook} SparkLook
 *
 * @typedef {object} Cast One's own Spark, as its windup ends.
 * @property {SparkLook} spark
 * @property {import("../net/codec.js").Message} stats With mutations, frame and gear folded in.
 * @property {Point} origin
 * @property {Point} direction
 * @property {(Point & {radius: number})[]} enemies
 * @property {import("../play/body.js").OwnBody} body
 * @property {(reach: number) => void} launch Starts a predicted projectile, which walls also stop.
 *
 * @typedef {object} Archetype
 * @property {import("../audio/notes.js").Note[]} sound
 * @property {(pen: import("../render/pen.js").Pen, spark: SparkLook) => void} icon
 * @property {(cast: Cast) => (() => void) | void} [predict] With one, the player is shown their own
 *   Spark at once. What it returns is called if the host rejects the press.
 * @property {boolean} [assisted] Whether aim assist turns the prediction, as it does the host's shot.
 * @property {(ctx: CanvasRenderingContext2D, spark: SparkLook, done: number) => void} [outline]
 *   Traces where it will hit, during the windup, for a caster at the origin who faces east.
 * @property {(flourishes: import("../render/flourishes.js").Flourishes, spark: SparkLook,
 *   shot: {from: Point, to: Point, body: Point}) => void} [fired]
 * @property {{layer: "ground" | "upright" | "air", draw: (view: import("../render/view.js").View,
 *   spark: SparkLook, effect: import("../render/scene.js").SceneEffect,
 *   scene: import("../render/scene.js").Scene) => void}} [effect] What it leaves in the world.
 */

/** @type {Record<string, Archetype>} */
export const ARCHETYPES = { projectile, cone, hitscan, spawn, zone, movement, plain };

/** @param {{archetype: string}} spark */
export const archetypeOf = (spark) => ARCHETYPES[spark.archetype];
