/** All sound, synthesised as it is needed. `render/scene.js` describes the interface. */

import { Bed } from "./bed.js";
import { notesFor } from "./effects.js";

/** @typedef {import("../render/scene.js").Scene} Scene */
/** @typedef {import("./notes.js").Note} Note */

const MAX_VOICES = 28;
const EARSHOT_UNITS = 20;
/** Copies of one effect that start closer together than this would only sound louder. */
const MIN_REPEAT_S = 0.04;
/** These are heard however much else is sounding. */
const URGENT = ["warning", "downed", "mark"];
const NOISE_S = 3;
const SLACK_TIDE = { amber: 0, violet: 0 };

export class Sound {
  /** @type {{context: BaseAudioContext, master: GainNode, noise: AudioBuffer, bed: Bed} | null} */
  #rig = null;
  #volume = 0.7;
  #voices = 0;
  #nextBubbleAt = 0;
  /** @type {WeakMap<Note[], number>} */
  #playedAt = new WeakMap();

  /**
   * Browsers allow sound only after a gesture.
   * @param {BaseAudioContext} [offline] Renders there instead of to the speakers.
   */
  unlock(offline) {
    if (!this.#rig) {
      const context = offline ?? new AudioContext();
      const master = new GainNode(context, { gain: this.#volume ** 2 });
      master
        .connect(new DynamicsCompressorNode(context, { threshold: -12, knee: 10 }))
        .connect(context.destination);
      const noise = context.createBuffer(1, context.sampleRate * NOISE_S, context.sampleRate);
      noise.copyToChannel(
        Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
        0,
      );
      this.#rig = { context, master, noise, bed: new Bed(context, noise, master) };
    }
    const { context } = this.#rig;
    if (context instanceof AudioContext && context.state !== "running") context.resume();
  }

  /** @param {number} volume 0 to 1, as heard. */
  setVolume(volume) {
    if (volume === this.#volume) return;
    this.#volume = volume;
    this.#rig?.master.gain.setTargetAtTime(volume ** 2, this.#rig.context.currentTime, 0.02);
  }

  /** Every second or two, follows the tide and lets a bubble go. @param {Scene | null} scene */
  update(scene) {
    if (!this.#rig || this.#rig.context.currentTime < this.#nextBubbleAt) return;
    this.#nextBubbleAt = this.#rig.context.currentTime + 0.5 + Math.random() * 2;
    this.#rig.bed.follow(scene?.tide ?? SLACK_TIDE);
    const hz = 250 + Math.random() * 450;
    this.#play([["sine", hz, hz * 2.2, 0.07, 0.025]], 1, Math.random() * 1.6 - 0.8);
  }

  /**
   * What happens elsewhere is quieter, and to one side.
   * @param {import("../render/scene.js").Cue} cue @param {Scene | null} [scene]
   */
  cue(cue, scene) {
    if (!this.#rig) return;
    const notes = notesFor(cue, scene?.content);
    const now = this.#rig.context.currentTime;
    const source =
      "x" in cue ? cue : "body" in cue ? scene?.players.find(({ id }) => id === cue.body) : null;
    const [dx, dy] =
      source && scene ? [source.x - scene.focus.x, source.y - scene.focus.y] : [0, 0];
    const nearness = Math.max(0, 1 - Math.hypot(dx, dy) / EARSHOT_UNITS) ** 2;
    const level = cue.type === "mark" || cue.type === "downed" ? Math.max(0.6, nearness) : nearness;
    if (!level || now - (this.#playedAt.get(notes) ?? -1) < MIN_REPEAT_S) return;
    if (this.#voices + notes.length > MAX_VOICES && !URGENT.includes(cue.type)) return;
    this.#playedAt.set(notes, now);
    this.#play(notes, level, Math.tanh(dx / 12) * 0.8);
  }

  /** @param {Note[]} notes @param {number} level @param {number} pan */
  #play(notes, level, pan) {
    if (!this.#rig || !this.#volume) return;
    const { context, master, noise } = this.#rig;
    // A slightly different pitch each time keeps a run of hits from sounding mechanical.
    const detune = (Math.random() - 0.5) * 40;
    for (const [wave, fromHz, toHz, seconds, gain, delay = 0] of notes) {
      const [start, end] = [context.currentTime + delay, context.currentTime + delay + seconds];
      const tone = wave === "noise" ? null : new OscillatorNode(context, { type: wave, detune });
      const source = tone ?? new AudioBufferSourceNode(context, { buffer: noise, loop: true });
      const pitched = tone ?? new BiquadFilterNode(context, { type: "bandpass", Q: 1.2 });
      if (!tone) source.connect(pitched);
      pitched.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, end);
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(gain * level, start + seconds * 0.06)
        .exponentialRampToValueAtTime(gain * level * 0.01, end);
      const panner = pitched.connect(envelope).connect(new StereoPannerNode(context, { pan }));
      panner.connect(master);
      this.#voices++;
      source.onended = () => {
        this.#voices--;
        panner.disconnect();
      };
      source.start(start);
      source.stop(end);
    }
  }
}
