/**
 * The sea as a hydrophone hears it: rumble, swell, and a chord that brightens or darkens with the
 * tide.
 */

const GLIDE_S = 1.5;
const FADE_IN_S = 4;

export class Bed {
  #context;
  #swell;
  #amber;
  #violet;

  /** @param {BaseAudioContext} context @param {AudioBuffer} noise @param {AudioNode} output */
  constructor(context, noise, output) {
    this.#context = context;
    const fade = new GainNode(context, { gain: 0 });
    fade.gain
      .setValueAtTime(0, context.currentTime)
      .linearRampToValueAtTime(1, context.currentTime + FADE_IN_S);
    fade.connect(output);
    /** A gain that rises and falls by itself. @type {(level: number, hz: number) => GainNode} */
    const breathing = (level, hz) => {
      const gain = new GainNode(context, { gain: level });
      const breath = new OscillatorNode(context, { frequency: hz });
      breath.connect(new GainNode(context, { gain: level * 0.6 })).connect(gain.gain);
      breath.start();
      gain.connect(fade);
      return gain;
    };
    /** @type {(pitches: number[], breathHz: number) => GainNode} */
    const chord = (pitches, breathHz) => {
      const level = new GainNode(context, { gain: 0 });
      for (const frequency of pitches) {
        const voice = new OscillatorNode(context, { frequency });
        voice.connect(level);
        voice.start();
      }
      level.connect(breathing(0.014, breathHz));
      return level;
    };
    const water = new AudioBufferSourceNode(context, {
      buffer: noise,
      loop: true,
      playbackRate: 0.5,
    });
    this.#swell = new BiquadFilterNode(context, { type: "bandpass", frequency: 420, Q: 0.9 });
    water
      .connect(new BiquadFilterNode(context, { type: "lowpass", frequency: 130 }))
      .connect(breathing(0.2, 0.07));
    water.connect(this.#swell).connect(breathing(0.045, 0.13));
    water.start();
    this.#amber = chord([146.83, 220.3, 369.99], 0.11);
    this.#violet = chord([123.47, 146.83, 185, 124.4], 0.17);
  }

  /** @param {{amber: number, violet: number}} tide */
  follow({ amber, violet }) {
    const now = this.#context.currentTime;
    this.#swell.frequency.setTargetAtTime(420 + amber * 300 - violet * 170, now, GLIDE_S);
    this.#amber.gain.setTargetAtTime(amber, now, GLIDE_S);
    this.#violet.gain.setTargetAtTime(violet, now, GLIDE_S);
  }
}
