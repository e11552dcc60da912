// The hints of a first fight: the chain, the opening after a miss, and the spoils.

import { fitsInBag } from "../play/pickups.js";
import { distance, least } from "../rules/geometry.js";

const FIGHT_UNITS = 6;
const SPOILS_UNITS = 8;

/** Whether an enemy nearby is roused. @param {Pick<import("../play/session.js").Session, "mirror" | "body">} session */
export function isFighting({ mirror, body }) {
  const { IDLE, DEAD } = mirror.enums.Phase;
  return mirror.all("EnemyRow").some(({ id, enemy, phase }) => {
    const at = /** @type {any} */ (mirror.rows.Transform.get(id));
    const isFoe = phase !== IDLE && phase !== DEAD && !mirror.definition("enemies", enemy).hazard;
    return isFoe && distance(body.at, at) < FIGHT_UNITS;
  });
}

/**
 * @param {import("../play/session.js").Session} session
 * @param {import("../play/lessons.js").Lessons} lessons
 * @returns {import("./hints.js").Hint | null}
 */
export function fightingHint({ mirror, body }, lessons) {
  const { player, combat } = mirror.content;
  if (lessons.lacks("combo") && player.combo?.length && isFighting({ mirror, body })) {
    const punish = combat.punish > 1 ? " An enemy that misses is open to harder hits." : "";
    const chain = `Hold {strike} for a chain of ${player.combo.length + 1}: the last hits hardest.`;
    return { title: "Fight", words: `${chain} {dash} dodges.${punish}` };
  }
  if (!lessons.lacks("loot")) return null;
  const wanted = mirror
    .all("PickupRow")
    .filter((row) => distance(body.at, row) < SPOILS_UNITS && fitsInBag(mirror, row))
    .filter(({ item }) => !mirror.definition("items", item).heals);
  const pickup = least(wanted, (row) => distance(body.at, row));
  if (!pickup) return null;
  const target = { x: pickup.x, y: pickup.y, label: mirror.definition("items", pickup.item).title };
  return {
    title: "Take the spoils",
    words: "Walk over them. The best gear is made of them.",
    target,
  };
}
