// A waveform strip of the cycles in view, with the names that the VCD has.
import { byId, svg } from "./dom.js";
import { columnWidth, headingHeight, labelWidth } from "./time_axis.js";
import { EX, cacheEventNames, causeNames, pathNames } from "./types.js";

/** @import { Cycle, Moment } from "./types.js" */
/** @import { TimeAxis } from "./time_axis.js" */

/**
 * A signal at rest has the empty text.
 * @typedef {{name: string, tint?: string, value: (cycle: Cycle, number: number) => string}} Signal
 * @type {(moment: Moment) => Signal[]}
 */
function waveformSignals({ program, timeline }) {
  const stages = ["if", "id", "ex", "mem", "wb"].map((name, stage) => ({
    name: `${name}_stage.asm`,
    tint: `stage-${stage}`,
    value: (/** @type {Cycle} */ c) => program.instructions[c.stages[stage]]?.text ?? "",
  }));
  /** @type {(operand: number) => Signal["value"]} */
  const forward = (operand) => (_, number) => {
    const used = timeline.forwards.find(
      (f) => f.cycle === number && f.to === EX && f.operand === operand,
    );
    return used ? pathNames[used.path].split("/")[0] : "";
  };
  return [
    ...stages,
    { name: "hazard_unit.stall", value: (c) => (c.stall ? causeNames[c.stall] : "") },
    { name: "if_stage.flush", value: (c) => (c.flushed ? "flush" : "") },
    { name: "forward_a", value: forward(0) },
    { name: "forward_b", value: forward(1) },
    { name: "icache.access", value: (c) => cacheEventNames[c.caches[0]] },
    { name: "dcache.access", value: (c) => cacheEventNames[c.caches[1]] },
    { name: "write_reg", value: (c) => program.registers[c.writes[0]?.[0]] ?? "" },
  ];
}

/** @type {(text: string, left: number, width: number, y: number, tint: string) => SVGElement} */
function waveformValue(text, left, width, y, tint) {
  if (!text) return svg("path", { d: `M${left} ${y}h${width}` });
  const room = Math.floor(width / 6);
  const word = text.length < room ? text : text.split(" ")[0];
  const fits = word.length > room ? `${word.slice(0, room - 1)}…` : word;
  return svg(
    "g",
    { class: tint },
    svg("title", {}, text),
    svg("path", { d: `M${left} ${y}l3 -6h${width - 6}l3 6l-3 6h${6 - width}z` }),
    svg("text", { x: left + width / 2, y: y + 4 }, fits),
  );
}

/** @type {(moment: Moment, axis: TimeAxis) => void} */
export function drawWaveform(moment, axis) {
  const { cycles, first } = moment.timeline;
  const signals = waveformSignals(moment);
  const pitch = (byId("waveform").clientHeight - headingHeight) / (signals.length + 1);
  const middle = (/** @type {number} */ row) => headingHeight + (row + 0.5) * pitch;
  const tick = `v-10h${columnWidth / 2}v10h${columnWidth / 2}`.repeat(axis.cycles.length);
  const parts = [
    svg("text", { class: "label", x: 6, y: middle(0) + 4 }, "clk"),
    svg("path", { d: `M${labelWidth} ${middle(0) + 5}${tick}` }),
  ];
  for (const [n, { name, tint = "", value }] of signals.entries()) {
    parts.push(svg("text", { class: "label", x: 6, y: middle(n + 1) + 4 }, name));
    const values = axis.cycles.map((number) => value(cycles[number - first], number));
    for (let from = 0, to = 1; from < values.length; from = to++) {
      while (values[to] === values[from]) ++to;
      const width = (to - from) * columnWidth;
      parts.push(
        waveformValue(values[from], axis.left(axis.cycles[from]), width, middle(n + 1), tint),
      );
    }
  }
  byId("waveform").replaceChildren(...axis.headings("cycle"), ...parts);
}
