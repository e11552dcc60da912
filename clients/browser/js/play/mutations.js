// What the host's rows say of mutations. The host folds them: nothing here works out a figure.

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {{range: number, forks: number, spread_deg: number, pierce: number, radius?: number,
 *   arc_deg?: number}} FoldedLook What goes over a Spark's definition, for one socket.
 */

/** @param {Mirror} mirror @param {string} player @param {number} socket @returns {FoldedLook} */
export function foldedLook(mirror, player, socket) {
  const range = mirror.rows.LoadoutRow.get(player)?.sockets[socket].range;
  const shape = mirror.rows.SparkShapeRow?.get(player)?.sockets[socket];
  return { range, forks: 1, spread_deg: 0, pierce: 0, ...shape };
}
