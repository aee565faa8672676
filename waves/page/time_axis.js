// The columns that the chart and the waveform share: the cycles in view, around the current one.
import { byId, grouped, svg } from "./dom.js";

/** @import { Moment } from "./types.js" */

export const labelWidth = 180;
export const columnWidth = 38;
export const headingHeight = 18;

export class TimeAxis {
  /** @param {Moment} moment */
  constructor({ timeline, number }) {
    const room = Math.max(Math.floor((byId("time").clientWidth - labelWidth) / columnWidth), 4);
    const end = timeline.first + timeline.cycles.length;
    this.current = number;
    this.first = Math.max(timeline.first, Math.min(number + 3, end) - room);
    this.end = Math.min(this.first + room, end);
    this.cycles = Array.from({ length: this.end - this.first }, (_, n) => this.first + n);
  }

  /** @param {number} cycle */
  left(cycle) {
    return labelWidth + (cycle - this.first) * columnWidth;
  }

  /** @param {number} x */
  cycleAt(x) {
    return this.cycles[Math.floor((x - labelWidth) / columnWidth)];
  }

  // Where the numbers are long, the first is written out and the others show their last digits.
  /** @param {string} key what the corner says, when it has room */
  headings(key) {
    const long = this.end > 10_000;
    const parts = this.cycles.map((cycle) => {
      const text = long ? `…${String(cycle).slice(-3)}` : String(cycle);
      return svg("text", { class: "heading", x: this.left(cycle) + columnWidth / 2, y: 13 }, text);
    });
    const title = long ? `from cycle ${grouped(this.first)}` : key;
    parts.push(svg("text", { class: "heading label", x: 6, y: 13 }, title));
    if (!this.cycles.includes(this.current)) return parts;
    const x = this.left(this.current);
    return [svg("rect", { class: "now", x, width: columnWidth, height: "100%" }), ...parts];
  }
}
