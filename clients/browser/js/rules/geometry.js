// Angles, arcs and rays: the port of driftlands/rules/geometry.py.

/** @typedef {{x: number, y: number}} Point */

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** The direction of (x, y); east, if it has none. @param {number} x @param {number} y */
export function unit(x, y) {
  const length = Math.hypot(x, y);
  return length > 1e-9 ? { x: x / length, y: y / length } : { x: 1, y: 0 };
}

/** @param {Point} origin @param {Point} target */
export const toward = (origin, target) => unit(target.x - origin.x, target.y - origin.y);

/** @param {Point} origin @param {Point} direction @param {number} length */
export function along(origin, direction, length) {
  return { x: origin.x + direction.x * length, y: origin.y + direction.y * length };
}

/** @param {Point} from @param {Point} to @param {number} share */
export const between = (from, to, share) =>
  along(from, { x: to.x - from.x, y: to.y - from.y }, share);

/** @param {Point} from @param {Point} to @param {number} most */
export const approach = (from, to, most) =>
  distance(from, to) <= most ? to : along(from, toward(from, to), most);

/** @param {Point} direction */
export const angleOf = (direction) => Math.atan2(direction.y, direction.x);

/** @param {number} facing In 256ths of a turn, as on the wire. */
export const radiansOf = (facing) => (facing / 256) * 2 * Math.PI;

/** The middle of a cell, or of a footprint. @param {Point & {width?: number, height?: number}} area */
export const middle = ({ x, y, width = 1, height = 1 }) => ({
  x: x + width / 2,
  y: y + height / 2,
});

/** @param {Point} first @param {Point} second */
export function degreesBetween(first, second) {
  const cosine = first.x * second.x + first.y * second.y;
  return (Math.acos(Math.max(-1, Math.min(1, cosine))) * 180) / Math.PI;
}

/**
 * Whether any of a circle lies in the arc about the direction `aim`.
 * @param {Point} origin @param {Point} aim @param {number} reach @param {number} arcDeg
 * @param {Point} target @param {number} radius
 */
export function inArc(origin, aim, reach, arcDeg, target, radius) {
  const gap = distance(origin, target);
  if (gap > reach + radius) return false;
  if (gap <= radius) return true;
  const halfWidthDeg = (Math.asin(radius / gap) * 180) / Math.PI;
  return degreesBetween(aim, toward(origin, target)) <= arcDeg / 2 + halfWidthDeg;
}

/**
 * How far a shot goes, up to `limit`. It visits each cell on its way, so it cannot tunnel.
 * @param {{solid: (x: number, y: number) => boolean}} ground
 * @param {Point} origin @param {Point} direction @param {number} limit
 */
export function clearDistance(ground, origin, direction, limit) {
  const from = [origin.x, origin.y];
  const heading = [direction.x, direction.y];
  const cell = from.map(Math.floor);
  const crossings = heading.map((speed, axis) =>
    speed ? (cell[axis] + Number(speed > 0) - from[axis]) / speed : Infinity,
  );
  for (let gone; (gone = Math.min(...crossings)) < limit;) {
    const axis = crossings.indexOf(gone);
    cell[axis] += Math.sign(heading[axis]);
    if (ground.solid(cell[0], cell[1])) return gone;
    crossings[axis] += Math.abs(1 / heading[axis]);
  }
  return limit;
}

/**
 * The first item with the lowest score, among those whose score is at most `limit`.
 * @template T @param {Iterable<T>} items @param {(item: T) => number} score
 */
export function least(items, score, limit = Number.MAX_VALUE) {
  let best = null;
  for (const item of items) {
    const itsScore = score(item);
    if (itsScore < limit || (best === null && itsScore === limit)) [best, limit] = [item, itsScore];
  }
  return best;
}

/**
 * How far a ray goes before it touches a circle; infinity if it never does.
 * @param {Point} origin @param {Point} direction @param {Point} centre @param {number} radius
 */
export function rayMeetsCircle(origin, direction, centre, radius) {
  const [dx, dy] = [centre.x - origin.x, centre.y - origin.y];
  if (Math.hypot(dx, dy) <= radius) return 0;
  const ahead = dx * direction.x + dy * direction.y;
  const aside = dx * direction.y - dy * direction.x;
  if (ahead < 0 || Math.abs(aside) > radius) return Infinity;
  return ahead - Math.sqrt(radius * radius - aside * aside);
}

/**
 * Fork 0 goes along the aim. The rest take turns to its right and left, further out.
 * @param {Point} aim @param {number} forks @param {number} spreadDeg @returns {Point[]}
 */
export const fan = (aim, forks, spreadDeg) =>
  Array.from({ length: forks }, (_, fork) => {
    const steps = Math.ceil(fork / 2) * (fork % 2 ? 1 : -1);
    const turn = angleOf(aim) + (steps * spreadDeg * Math.PI) / 180;
    return fork ? { x: Math.cos(turn), y: Math.sin(turn) } : aim;
  });
