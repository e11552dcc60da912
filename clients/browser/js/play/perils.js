// What the host's rows say of hazards, of enemies' defences, and of omens.

/** @typedef {import("../mirror/mirror.js").Mirror} Mirror */

/** Whether the host lets nothing hit it just now. @param {Mirror} mirror @param {any} row An EnemyRow. */
export function isUnderground(mirror, { enemy, phase }) {
  const { buried, hazard } = mirror.definition("enemies", enemy);
  return Boolean(buried && (hazard || phase < mirror.enums.Phase.ATTACK));
}

/** @param {Mirror} mirror @param {{omen?: string | null}} [layout] @returns {any} Its definition, if any. */
export const omenOf = (mirror, layout) => mirror.content.omens?.[layout?.omen ?? ""];

/** @param {Mirror} mirror @param {any} event @param {any} [before] @returns {import("../render/scene.js").Cue | undefined} */
export function perilCue(mirror, event, before) {
  /** @param {number} id */
  const placeOf = (id) => {
    const { x = NaN, y = NaN } = mirror.rows.Transform.get(id) ?? {};
    return { x, y };
  };
  if (event.type === "Blocked") return { type: "block", ...placeOf(event.enemy) };
  if (event.type === "Mended")
    return { type: "tend", ...placeOf(event.mender), to: placeOf(event.patient) };
  if (event.type !== "EnemyRow" || event.phase === before?.phase) return;
  const { hazard, buried } = mirror.definition("enemies", event.enemy);
  const [{ TELEGRAPH, ATTACK }, at] = [mirror.enums.Phase, placeOf(event.id)];
  if (hazard && event.phase === TELEGRAPH) return { type: buried ? "rumble" : "fuse", ...at };
  if (hazard && event.phase === ATTACK)
    return { type: buried ? "spout" : "blast", kind: mirror.content.index.enemies[event.enemy], ...at };
}
