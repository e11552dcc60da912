/** What animation needs to remember about a body from one frame to the next. */

/** Long enough ago that no animation is still playing. */
const LONG_AGO = -1e9;
const FORGET_S = 2;

export class Motion {
  x = NaN;
  y = NaN;
  facing = 0;
  /** Units a second, smoothed. */
  speed = 0;
  /** Units walked. */
  stride = 0;
  phase = -1;
  phaseAt = LONG_AGO;
  hitAt = LONG_AGO;
  swingAt = LONG_AGO;
  dashAt = LONG_AGO;
  harvestAt = LONG_AGO;
  /** @type {{at: number, seconds: number, spark: string | null} | null} */
  windup = null;
  /** The latest strike. @type {ReturnType<typeof import("./strikes.js").hitAt> | null} */
  hit = null;

  /** @param {number} now */
  constructor(now) {
    this.seenAt = now;
  }

  /**
   * Which of a walk's pictures to show, or -1 when standing.
   * @param {number} pictures @param {number} cycleUnits
   */
  step(pictures, cycleUnits) {
    return this.speed < 0.3 ? -1 : Math.floor((this.stride / cycleUnits) * pictures) % pictures;
  }
}

export class Motions {
  /** @type {Map<number, Motion>} */
  #byId = new Map();
  #now = 0;

  /** @param {number} id */
  of(id) {
    let motion = this.#byId.get(id);
    if (!motion) this.#byId.set(id, (motion = new Motion(this.#now)));
    return motion;
  }

  /**
   * @param {{id: number, x: number, y: number, facing: number, phase?: number}[]} bodies
   * @param {number} now
   */
  follow(bodies, now) {
    const dt = now - this.#now;
    this.#now = now;
    for (const { id, x, y, facing, phase = 0 } of bodies) {
      const motion = this.of(id);
      const moved = Math.min(1, Math.hypot(x - motion.x, y - motion.y) || 0);
      motion.stride += moved;
      if (dt > 0) motion.speed += (moved / dt - motion.speed) * Math.min(1, dt * 16);
      if (phase !== motion.phase) motion.phaseAt = now;
      Object.assign(motion, { x, y, facing, phase, seenAt: now });
    }
    for (const [id, { seenAt }] of this.#byId) if (now - seenAt > FORGET_S) this.#byId.delete(id);
  }
}
