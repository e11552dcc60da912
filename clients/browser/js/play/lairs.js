// What the player is shown and told of wardens and their lairs.

import { middle } from "../rules/geometry.js";

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {import("../net/codec.js").Message} Message
 */

/** Wardens that stand, with their places. @param {Mirror} mirror */
export function standingWardens(mirror) {
  return mirror.all("WardenRow").flatMap(({ id }) => {
    const [row, at] = [mirror.rows.EnemyRow.get(id), mirror.rows.Transform.get(id)];
    return row && at && row.phase !== mirror.enums.Phase.DEAD
      ? [
          {
            warden: mirror.content.index.enemies[row.enemy],
            at: { x: at.x, y: at.y },
            socket: mirror.ground.landAt({ x: at.x, y: at.y })?.socket,
          },
        ]
      : [];
  });
}

/** @param {Mirror} mirror @returns {import("../render/lairs.js").SceneLair[]} */
export function lairsOf(mirror) {
  const wardens = standingWardens(mirror);
  return mirror.docked.flatMap(({ row: { socket }, layout }) => {
    const cache = mirror.rows.CacheRow.get(socket);
    const keeper = wardens.find((each) => each.socket === socket)?.warden;
    const fallen = cache && mirror.nameAt("enemies", cache.warden);
    const stocked = fallen && cache.stacks.length > 0; // even under a warden that was called since
    const warden = stocked ? fallen : (keeper ?? fallen);
    const [x, y] = cache ? [cache.x, cache.y] : (layout.lair ?? []);
    if (!warden || x === undefined) return [];
    const state = stocked ? "stocked" : keeper ? "kept" : "empty";
    return [{ socket, ...middle({ x, y }), warden, state }];
  });
}

/** @param {Mirror} mirror @param {number} id */
const kindOf = (mirror, id) => mirror.definition("enemies", mirror.rows.EnemyRow.get(id)?.enemy);

/** @param {Mirror} mirror @param {Message} warden @returns {import("../render/scene.js").Cue | undefined} */
export function formCue(mirror, { id, form }) {
  const [at, { colour, forms }] = [mirror.rows.Transform.get(id), kindOf(mirror, id)];
  return at && { type: "roar", x: at.x, y: at.y, colour: forms[form].colour ?? colour };
}

/**
 * A fall is news everywhere, and the rest only on the warden's land.
 * @param {Mirror} mirror @param {Message} event @param {Message} [before]
 * @returns {string | false | undefined}
 */
export function wardenNews(mirror, event, before) {
  if (event.type === "WardenFell") {
    const { title } = mirror.definition("enemies", event.warden);
    return `${title} has fallen.${event.shard ? " Its shard waits at home, for the lighthouse." : ""}`;
  }
  /** @param {number} body */
  const landOf = (body) => {
    const at = mirror.rows.Transform.get(body);
    return at && mirror.ground.landAt({ x: at.x, y: at.y });
  };
  if (!before || !mirror.rows.WardenRow.has(event.id)) return;
  if (landOf(event.id) !== landOf(mirror.own("PlayerRow")?.body)) return;
  const { title, forms } = kindOf(mirror, event.id);
  const { IDLE, CHASE } = mirror.enums.Phase;
  if (event.type === "EnemyRow")
    return before.phase === IDLE && event.phase === CHASE && `${title} wakes.`;
  return event.form > before.form ? forms[event.form].cry : `${title} is healing.`;
}
