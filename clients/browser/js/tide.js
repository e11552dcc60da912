// The browser's port of driftlands/tide. The formulas are in docs/tide.md.
// Readings have the keys of the host's JSON. Times are Unix seconds, and may be fractional here,
// so that tints change smoothly.

/**
 * @typedef {{eviction_grace_s: number, arrival_frac: number, drift_out_frac: number}} TideConfig
 * @typedef {{docking: number, round: number, recent: string[]}} PoolStart
 * @typedef {{pool: string[], start: PoolStart}} Era
 *
 * @typedef {object} TideState
 * @property {number} last_good_t
 * @property {number} epoch
 * @property {number} activation_t
 * @property {number} window_s
 * @property {number} gap_s
 * @property {number} sockets
 * @property {string[]} pool
 * @property {PoolStart} pool_start
 * @property {Era[]} pending
 *
 * @typedef {object} SocketReading An empty socket describes the land that last left it.
 * @property {number} socket
 * @property {boolean} docked
 * @property {number} cycle
 * @property {number | null} progress
 * @property {string} template
 * @property {string} variation_seed Sixteen hex digits.
 * @property {number} amber
 * @property {number} violet
 * @property {number} changes_at
 *
 * @typedef {{sockets: SocketReading[], next_boundary: number}} TideReading
 * @typedef {{cycle: number, template: string, variationSeed: string}} Land
 */

const OFFSET_SALT = 1;
const DECK_SALT = 2;
const VARIATION_SALT = 3;
const MAX_CLIENT_LEAD_S = 5;

/** One step of splitmix64. @param {bigint} z */
function mix(z) {
  z = BigInt.asUintN(64, z + 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** @param {(bigint | number)[]} values */
function hash64(...values) {
  let folded = 0n;
  for (const value of values) folded = mix(folded ^ BigInt.asUintN(64, BigInt(value)));
  return folded;
}

/**
 * Floored division, as Python's: `%` would go wrong before the epoch's first docking.
 * @param {number} dividend
 * @param {number} divisor
 * @returns {[number, number]}
 */
function divmod(dividend, divisor) {
  const quotient = Math.floor(dividend / divisor);
  return [quotient, dividend - quotient * divisor];
}

/** One epoch's schedule, right on both sides of any pending change of pool. */
export class Tide {
  #seed;
  #config;
  #state;
  #cycleS;
  #strideS;
  #firstDockT;
  /** The land last seen at each socket, so that a frame does no BigInt work. @type {Land[]} */
  #lands = [];

  /**
   * @param {string} seedHex
   * @param {TideConfig} config
   * @param {TideState} state
   */
  constructor(seedHex, config, state) {
    this.#seed = BigInt(`0x${seedHex}`);
    this.#config = config;
    this.#state = state;
    this.#cycleS = state.window_s + state.gap_s;
    this.#strideS = this.#cycleS / state.sockets;
    const offsetS = hash64(this.#seed, OFFSET_SALT, state.epoch) % BigInt(this.#strideS);
    this.#firstDockT = state.activation_t + Number(offsetS);
  }

  /**
   * @param {number} t
   * @returns {TideReading}
   */
  evaluate(t) {
    const sockets = Array.from({ length: this.#state.sockets }, (_, s) => this.#read(s, t));
    return { sockets, next_boundary: Math.min(...sockets.map((socket) => socket.changes_at)) };
  }

  /**
   * @param {number} socket
   * @param {number} t
   * @returns {SocketReading}
   */
  #read(socket, t) {
    const { arrival_frac, drift_out_frac, eviction_grace_s } = this.#config;
    const windowS = this.#state.window_s;
    const firstDockT = this.#firstDockT + socket * this.#strideS;
    const [cycle, phaseS] = divmod(t - firstDockT, this.#cycleS);
    const docked = phaseS < windowS;
    const progress = phaseS / windowS;
    const land = this.#land(socket, cycle);
    return {
      socket,
      docked,
      cycle,
      progress: docked ? progress : null,
      template: land.template,
      variation_seed: land.variationSeed,
      amber: docked ? Math.max(0, 1 - progress / arrival_frac) : 0,
      violet: docked
        ? Math.max(0, (progress - (1 - drift_out_frac)) / drift_out_frac)
        : Number(phaseS - windowS < eviction_grace_s),
      changes_at: firstDockT + cycle * this.#cycleS + (docked ? windowS : this.#cycleS),
    };
  }

  /**
   * @param {number} socket
   * @param {number} cycle
   */
  #land(socket, cycle) {
    if (this.#lands[socket]?.cycle !== cycle) {
      const variation = hash64(this.#seed, VARIATION_SALT, this.#state.epoch, socket, cycle);
      this.#lands[socket] = {
        cycle,
        template: this.#template(cycle * this.#state.sockets + socket),
        variationSeed: variation.toString(16).padStart(16, "0"),
      };
    }
    return this.#lands[socket];
  }

  /** @param {number} number The docking's place in time order, across all sockets. */
  #template(number) {
    const { sockets, pending } = this.#state;
    let { pool, pool_start: start } = this.#state;
    for (const era of pending) if (era.start.docking <= number) ({ pool, start } = era);
    const [rounds, slot] = divmod(number - start.docking, pool.length);
    const round = start.round + rounds;
    const followsAChange = rounds === 0 && start.recent.length > 0;
    const recent = followsAChange ? start.recent : this.#shuffled(pool, round - 1).slice(-sockets);
    const deck = this.#shuffled(pool, round);
    for (let i = 0; i < sockets; i++) {
      const j = deck.findIndex((name, at) => at >= i && !recent.includes(name, i));
      [deck[i], deck[j]] = [deck[j], deck[i]];
    }
    return deck[slot];
  }

  /**
   * @param {string[]} pool
   * @param {number} round
   */
  #shuffled(pool, round) {
    const deck = [...pool];
    for (let i = deck.length - 1; i > 0; i--) {
      const j = Number(hash64(this.#seed, DECK_SALT, this.#state.epoch, round, i) % BigInt(i + 1));
      [deck[i], deck[j]] = [deck[j], deck[i]];
    }
    return deck;
  }
}

/** An estimate of the host's `t`, for display only. The caller supplies monotonic seconds. */
export class ClientClock {
  #t;
  #floorT;
  #syncedS;

  /**
   * @param {number} t
   * @param {number} monotonicS
   */
  constructor(t, monotonicS) {
    this.#t = t;
    this.#floorT = t;
    this.#syncedS = monotonicS;
  }

  /**
   * Take a `t` from the host. One that merely came late does not turn the estimate back.
   * @param {number} t
   * @param {number} monotonicS
   */
  sync(t, monotonicS) {
    this.#floorT = t >= this.#t ? this.now(monotonicS) : t;
    this.#t = t;
    this.#syncedS = monotonicS;
  }

  /**
   * The estimate, which waits for a silent host once it leads by MAX_CLIENT_LEAD_S.
   * @param {number} monotonicS
   * @returns {number}
   */
  now(monotonicS) {
    const leadS = Math.min(Math.max(0, monotonicS - this.#syncedS), MAX_CLIENT_LEAD_S);
    return Math.max(this.#floorT, this.#t + leadS);
  }
}

/** @type {[number, string][]} */
const HINTS = [
  [60, "any moment now"],
  [10 * 60, "in a few minutes"],
  [3600, "within the hour"],
  [6 * 3600, "in a few hours"],
  [86400, "within a day"],
  [2 * 86400, "in a day or two"],
];

/**
 * When the socket next changes, too vaguely to be a countdown: "leaves within a day".
 * @param {SocketReading} socket
 * @param {number} t
 */
export function coarseHint(socket, t) {
  const when = HINTS.find(([limitS]) => socket.changes_at - t <= limitS)?.[1] ?? "days from now";
  return `${socket.docked ? "leaves" : "arrives"} ${when}`;
}
