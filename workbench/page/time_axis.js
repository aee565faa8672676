// The columns that the chart and the waveform share: the cycles in view, around the current one.
import { byId, grouped, svg } from "./dom.js";
import { Cause } from "./types.js";

/** @import { Moment } from "./types.js" */

export const labelWidth = 168;
export const columnWidth = 30;
export const headingHeight = 18;

export class TimeAxis {
  /** @param {Moment} moment */
  constructor({ timeline, number }) {
    const room = Math.max(Math.floor((byId("time").clientWidth - labelWidth) / columnWidth), 4);
    const stall = (/** @type {number} */ cycle) => timeline.cycles[cycle - timeline.first]?.stall;
    const frozen = (/** @type {number} */ cycle) =>
      cycle !== number && stall(cycle) >= Cause.icache;
    // The cycles of a freeze share a column, but for the current one.
    const folded = (/** @type {number} */ cycle) =>
      frozen(cycle) && frozen(cycle - 1) && stall(cycle) === stall(cycle - 1);
    const all = timeline.cycles.map((_, n) => timeline.first + n).filter((cycle) => !folded(cycle));
    const start = Math.max(Math.min(all.indexOf(number) + 3, all.length) - room, 0);
    this.current = number;
    this.cycles = all.slice(start, start + room);
    this.first = this.cycles[0] ?? timeline.first;
    this.end = all[start + room] ?? timeline.first + timeline.cycles.length;
  }

  /** @param {number} cycle one of `cycles` */
  left(cycle) {
    return labelWidth + this.cycles.indexOf(cycle) * columnWidth;
  }

  /** @param {number} x */
  cycleAt(x) {
    return this.cycles[Math.floor((x - labelWidth) / columnWidth)];
  }

  // Where the numbers are long, the first is written out and the others show their last digits.
  /** @param {string} key what the corner says, when it has room */
  headings(key) {
    const long = this.end > 1000;
    const parts = this.cycles.map((cycle, n) => {
      const more = (this.cycles[n + 1] ?? this.end) > cycle + 1 ? "+" : "";
      const text = (long ? `…${String(cycle).slice(-2)}` : String(cycle)) + more;
      return svg("text", { class: "heading", x: this.left(cycle) + columnWidth / 2, y: 13 }, text);
    });
    const title = long ? `from cycle ${grouped(this.first)}` : key;
    parts.push(svg("text", { class: "heading label", x: 6, y: 13 }, title));
    if (!this.cycles.includes(this.current)) return parts;
    const x = this.left(this.current);
    return [svg("rect", { class: "now", x, width: columnWidth, height: "100%" }), ...parts];
  }
}
