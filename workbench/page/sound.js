// Plays the samples that the engine makes, a little ahead of need.
import { byId } from "./dom.js";
import { transport } from "./transport.js";

const [sampleRate, secondsAhead] = [44100, 0.12];

export class Sound {
  /** @type {AudioContext | undefined} */
  context;
  playing = false;

  /** @param {() => boolean} wanted */
  constructor(wanted) {
    this.wanted = wanted;
  }

  /** Until the program is silent, or it is no longer wanted. */
  async play() {
    if (this.playing) return;
    this.playing = true;
    for (let end = 0; this.wanted();) {
      const bytes = await transport.ask("sound", "").catch(() => new Uint8Array());
      if (bytes.length === 0) break;
      const context = (this.context ??= new AudioContext({ sampleRate }));
      const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.copyToChannel(samples, 0);
      const audible = byId("sound-on", HTMLInputElement).checked && context.state === "running";
      if (context.state === "suspended") context.resume();
      end = Math.max(end, context.currentTime + 0.02);
      if (audible) {
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(context.destination);
        source.start(end);
        end += buffer.duration;
      }
      const wait = audible ? end - context.currentTime - secondsAhead : buffer.duration;
      await new Promise((resolve) => setTimeout(resolve, 1000 * wait));
    }
    this.playing = false;
  }
}
