// What the host's rows say of mutations. The host folds them: nothing here works out a figure.

/**
 * @typedef {import("../mirror/mirror.js").Mirror} Mirror
 * @typedef {{range: number, forks: number, spread_deg: number, pierce: number, radius?: number,
 *   arc_deg?: number}} FoldedLook What goes over a Spark's definition, for one socket.
 */

/** @param {Mirror} mirror @param {string} player @param {number} socket @returns {FoldedLook} */
export function foldedLook(mirror, player, socket) {
  const range = mirror.rows.LoadoutRow.get(player)?.sockets[socket].range;
  const shape = mirror.rows.SparkShapeRow.get(player)?.sockets[socket];
  return { range, forks: 1, spread_deg: 0, pierce: 0, ...shape };
}

/** A player's mutations, by place in the index. @param {Mirror} mirror @returns {number[]} */
export const ownedMutations = (mirror, player = mirror.player) =>
  mirror.rows.MutationsRow.get(player)?.owned ?? [];

/** Those that anyone has found. @param {Mirror} mirror @returns {number[]} */
export const knownMutations = (mirror) => [...mirror.rows.KnownMutation.keys()];

/** Those that friends have found and this player lacks. @param {Mirror} mirror */
export const mutationsForSale = (mirror) =>
  knownMutations(mirror).filter((it) => !ownedMutations(mirror).includes(it));

/** One's own, in a socket. @param {Mirror} mirror @param {number} socket @returns {number[]} */
export const fittedTo = (mirror, socket) =>
  mirror.rows.SparkShapeRow.get(mirror.player)?.sockets[socket].fitted ?? [];

/** The names of the Sparks that it can be fitted to. @param {Mirror} mirror @param {number} mutation @returns {string[]} */
export const suitedSparks = ({ content }, mutation) =>
  content.mutation_suits[content.index.mutations[mutation]];

/** Whether it works on the Spark in one's own socket. @param {Mirror} mirror @param {number} mutation @param {number} socket */
export const suitsSocket = (mirror, mutation, socket) =>
  suitedSparks(mirror, mutation).includes(
    mirror.content.index.sparks[mirror.own("LoadoutRow")?.sockets[socket].spark],
  );

/** The definitions of those that work on one's own socket. @param {Mirror} mirror @param {number} socket */
export const activeOn = (mirror, socket) =>
  fittedTo(mirror, socket)
    .filter((mutation) => suitsSocket(mirror, mutation, socket))
    .map((mutation) => mirror.definition("mutations", mutation));

/** @param {Mirror} mirror @returns {number} */
export const frenzyStacks = (mirror) => mirror.rows.FrenzyRow.get(mirror.player)?.stacks ?? 0;

/** Its numbers, as short phrases. @param {any} mutation @returns {string[]} */
export function figuresOf({ chain, echo, burst, frenzy, heal, ward_s, pierce, ...mutation }) {
  const percent = (/** @type {number} */ share) => `${Math.round(share * 100)}%`;
  const scaled = ["damage", "stagger", "range", "size", "cooldown"]
    .filter((key) => mutation[key] !== 1)
    .map((key) => `${mutation[key] > 1 ? "+" : "−"}${percent(Math.abs(mutation[key] - 1))} ${key}`);
  return [
    mutation.forks > 1 && `${mutation.forks} shots`,
    pierce && `passes through ${pierce}`,
    chain && `${percent(chain.damage)} damage a leap`,
    echo && `echo deals ${percent(echo.damage)}`,
    burst && `${burst.damage} damage before gear`,
    frenzy && `−${percent(1 - frenzy.cooldown)} a stack, up to ${frenzy.stacks}`,
    frenzy && `lasts ${frenzy.duration_s}\u00a0s`,
    heal && `${heal} health a kill`,
    ward_s && `safe for ${ward_s}\u00a0s`,
    ...scaled,
  ].filter(Boolean);
}

/**
 * @param {Mirror} mirror @param {any} event @param {number} body That of the player it is about.
 * @param {any} [before]
 * @returns {import("../render/scene.js").Cue | false | undefined}
 */
export function mutationCue(mirror, event, body, before) {
  const { x, y } = event;
  const colourOf = (/** @type {string} */ table, /** @type {number} */ index) =>
    mirror.definition(table, index).colour;
  switch (event.type) {
    case "MutationGained":
      return { type: "mutate", body, colour: colourOf("mutations", event.mutation) };
    case "SparkLeapt": {
      const to = { x: event.to_x, y: event.to_y };
      return { type: "leap", x, y, to, colour: colourOf("sparks", event.spark) };
    }
    case "KillBurst":
      return { type: "burst", x, y, radius: event.radius, colour: colourOf("sparks", event.spark) };
    case "LifeSiphoned":
      return { type: "siphon", body, x, y, hp: event.hp };
    case "PlayerWarded":
      return { type: "ward", body, seconds: (event.ticks * mirror.timeline.tickMs) / 1000 };
    case "SparkShapeRow": {
      const fitting = (/** @type {any} */ row) =>
        JSON.stringify(row.sockets.map((/** @type {any} */ { fitted }) => fitted));
      const isRefitted = before
        ? fitting(before) !== fitting(event)
        : event.sockets.some((/** @type {any} */ { fitted }) => fitted.length);
      return isRefitted && event.player === mirror.player && { type: "equip", body };
    }
    case "FrenzyRow":
      return event.stacks > before?.stacks && { type: "frenzy", body, stacks: event.stacks };
  }
}
