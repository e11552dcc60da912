// Turns what the host says into what is seen and heard.

import { along, middle, radiansOf } from "../rules/geometry.js";
import { towerOf } from "./lenses.js";
import { formCue } from "./lairs.js";
import { foldedLook, mutationCue } from "./mutations.js";
import { perilCue } from "./perils.js";
import { strikeReferent } from "./targets.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../render/scene.js").Cue} Cue
 */

/** @param {Mirror} mirror @param {number} stage @returns {any} "arriving", "docked" or "leaving". */
export const stageName = (mirror, stage) =>
  Object.keys(mirror.enums.Stage)
    .find((name) => mirror.enums.Stage[name] === stage)
    ?.toLowerCase();

/**
 * @param {Mirror} mirror
 * @param {any} event An outcome or a row.
 * @param {Message} [before] The row that it replaced.
 * @returns {Cue | false | null | undefined}
 */
export function cueFor(mirror, event, before) {
  const peril = perilCue(mirror, event, before);
  if (peril) return peril;
  const { rows } = mirror;
  const { x, y } = event;
  const body = (event.player ? rows.PlayerRow.get(event.player) : mirror.playerIn(event.owner))
    ?.body;
  const remote = event.owner !== mirror.slot; // one's own moves were shown when they were made
  const spark = /** @type {string} */ (mirror.nameAt("sparks", event.spark));
  switch (event.type) {
    case "PlayerJoined":
    case "PlayerSnapped":
      return { type: "appear", body };
    case "WindupStarted":
      return remote && windupCue(mirror, body, spark, event);
    case "PlayerDashed":
      return remote && { type: "dash", body };
    case "SparkFired": {
      const caster = mirror.playerIn(event.owner)?.player;
      const look = caster && foldedLook(mirror, caster, (event.spawn_id >>> 16) & 3);
      return { type: "spark", body, spark, look, x, y, toX: event.to_x, toY: event.to_y };
    }
    case "ZonePulsed": {
      const [zone, at] = [rows.EffectRow.get(event.zone), rows.Transform.get(event.zone)];
      const radius = rows.EffectShapeRow.get(event.zone)?.radius;
      const name = mirror.content.index.sparks[zone?.spark];
      return zone && at && { type: "pulse", spark: name, x: at.x, y: at.y, radius };
    }
    case "SwingLanded":
      return { ...event, type: "hit", enemy: event.victim };
    case "DamageAbsorbed":
      return { type: "hurt", body, damage: event.damage };
    case "PlayerDowned":
      return { type: "downed", body };
    case "PlayerRevived":
      return { type: "revived", body };
    case "HarvestResolved": {
      const node = mirror.lands
        .flatMap(({ layout }) => layout.nodes)
        .find(({ id }) => id === event.node);
      const item = mirror.content.index.items[event.item];
      return node && { type: "harvest", node: node.id, item, count: event.count, ...middle(node) };
    }
    case "LootTaken":
    case "PickupHealed": {
      const [item, amount] = [mirror.content.index.items[event.item], event.count ?? event.hp];
      return { type: event.type === "LootTaken" ? "loot" : "mend", body, item, amount, x, y };
    }
    case "AttackMissed": {
      const at = rows.Transform.get(event.enemy);
      return at && { type: "opening", x: at.x, y: at.y };
    }
    case "CraftCommitted":
      return { type: "craft", body };
    case "GearHoned":
      return { type: "hone", body };
    case "EquipmentChanged":
      return { type: "equip", body };
    case "StructurePlaced":
      return {
        type: "build",
        ...middle({ ...mirror.definition("structures", event.structure), x, y }),
      };
    case "StructureDemolished":
      return { type: "demolish", ...middle(event) };
    case "LensSupplied":
      return { type: "equip", body };
    case "LensSet":
    case "LighthouseLit": {
      const tower = towerOf(mirror);
      const colour = mirror.content.lighthouse.lenses[event.lens]?.colour;
      return tower && { type: colour ? "lens" : "light", colour, ...middle(tower) };
    }
    case "VoyageWon":
      return { type: "victory" };
    case "WardenFell":
      return { type: "felled", x, y, colour: mirror.definition("enemies", event.warden).colour };
    case "MapMarked":
      return { type: "mark", slot: event.owner, x, y };
    default:
      return mutationCue(mirror, event, body, before) ?? cueForRow(mirror, event, before);
  }
}

/** @param {Mirror} mirror @param {number} body @param {string | null} spark @param {Message} windup @returns {Cue} */
function windupCue(mirror, body, spark, { facing, ticks }) {
  const at = mirror.tracks.get(body)?.at(Infinity);
  const aim = { x: Math.cos(radiansOf(facing)), y: Math.sin(radiansOf(facing)) };
  const harvest = at && strikeReferent(mirror, at, along(at, aim, 1))?.type === "node";
  return { type: "windup", body, spark, seconds: (ticks * mirror.timeline.tickMs) / 1000, harvest };
}

/** @param {Mirror} mirror @param {any} row @param {Message} [before] @returns {ReturnType<typeof cueFor>} */
function cueForRow(mirror, row, before) {
  const { IDLE, CHASE, TELEGRAPH } = mirror.enums.Phase;
  switch (row.type) {
    case "StructureRow":
      return before && before.open !== row.open && { type: "door", ...middle(row) };
    case "EnemyRow": {
      const warden = mirror.rows.WardenRow.get(row.id);
      if (warden && before?.phase === IDLE && row.phase === CHASE) return formCue(mirror, warden);
      return (
        row.phase === TELEGRAPH &&
        before?.phase !== TELEGRAPH && { type: "telegraph", x: row.mark_x, y: row.mark_y }
      );
    }
    case "WardenRow":
      return before && row.form > before.form && formCue(mirror, row);
    case "LandRow":
      return (
        row.stage !== before?.stage && { type: stageName(mirror, row.stage), socket: row.socket }
      );
    case "KnownRecipe":
      return { type: "learn" };
    case "Said":
      return { type: "chat" };
  }
}
