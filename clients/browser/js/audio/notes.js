/** What sounds are written in. The tuned ones share a pentatonic scale, so they never clash. */

/**
 * A tone, or noise through a band filter, that glides from one pitch to another as it dies away.
 * @typedef {[wave: OscillatorType | "noise", fromHz: number, toHz: number, seconds: number, gain: number, delaySeconds?: number]} Note
 */

const SCALE = [0, 2, 4, 7, 9];

/** Steps of the scale, up from the D above middle C. @param {number} step */
export const pitch = (step) =>
  293.66 * 2 ** (Math.floor(step / 5) + SCALE[((step % 5) + 5) % 5] / 12);

/** @type {(steps: number[], gap: number, seconds: number, gain?: number, wave?: OscillatorType) => Note[]} */
export const tune = (steps, gap, seconds, gain = 0.16, wave = "triangle") =>
  steps.map((step, i) => [wave, pitch(step), pitch(step), seconds, gain, i * gap]);
