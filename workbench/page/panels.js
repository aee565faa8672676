// The panels that a report and the workbench share, drawn for one cycle of a view.
import { drawChart } from "./chart.js";
import { drawDatapath } from "./datapath.js";
import { byId, html, isShown } from "./dom.js";
import { drawFigures, drawProfile } from "./profile.js";
import { drawRegisters } from "./registers.js";
import { SourcePanel } from "./source.js";
import { TimeAxis } from "./time_axis.js";
import { Cause, causeNames } from "./types.js";
import { drawWaveform } from "./waveform.js";

/** @import { Moment, Program, View } from "./types.js" */

/** @type {(moment: Moment, problems: string) => void} */
function drawNotes({ timeline, number, cycle }, problems) {
  const items = timeline.notes
    .filter(({ first, last }) => first <= number && number <= last)
    .map(({ cause, text }) => {
      const kind = cause === Cause.none ? "forwarding" : causeNames[cause];
      return html("li", { class: `cause-${cause}` }, html("b", {}, kind), text);
    });
  if (problems) items.unshift(html("li", { class: "alarm" }, problems.trim()));
  const quiet = cycle ? "No hazard arises in this cycle." : "No cycle has run.";
  byId("notes").replaceChildren(...(items.length ? items : [html("li", { class: "dim" }, quiet)]));
}

export class Panels {
  /** @type {Set<number>} */
  watchedRegisters = new Set();
  /** @type {View | undefined} */
  view;
  /** @type {TimeAxis | undefined} */
  axis;

  /**
   * @param {Program} program
   * @param {(cycle: number) => void} goTo
   */
  constructor(program, goTo) {
    this.program = program;
    this.source = new SourcePanel(program);
    document.title = `${program.files[0]?.name ?? ""} – mipsoc`;
    for (const picture of [byId("chart"), byId("waveform")]) {
      picture.onclick = (event) => {
        const cycle = this.axis?.cycleAt(event.clientX - picture.getBoundingClientRect().left);
        if (cycle !== undefined) goTo(cycle);
      };
    }
    const field = byId("cycle", HTMLInputElement);
    field.onchange = () => {
      const cycle = Math.max(Math.floor(field.valueAsNumber) || 0, 0);
      field.blur();
      goTo(cycle);
    };
    const scrubber = byId("scrubber", HTMLInputElement);
    scrubber.oninput = () => goTo(scrubber.valueAsNumber);
  }

  /**
   * @param {View} view
   * @param {number} number of the cycle
   * @param {{follow?: boolean, registersBefore?: number[]}} [options]
   * @returns {number[]} the registers
   */
  draw(view, number, { follow = true, registersBefore } = {}) {
    const { program } = this;
    const { timeline, figures } = view;
    const moment = { program, timeline, number, cycle: timeline.cycles[number - timeline.first] };
    if (view !== this.view) {
      for (const [n, instruction] of view.instructions ?? []) program.instructions[n] = instruction;
      drawFigures(view);
      this.source.showCosts(view.profile.lines);
    }
    this.view = view;
    this.axis = new TimeAxis(moment);
    for (const field of [byId("cycle", HTMLInputElement), byId("scrubber", HTMLInputElement)]) {
      if (field.type === "range" || field !== document.activeElement) field.valueAsNumber = number;
    }
    this.source.showStages(moment, follow);
    const lastCycle = figures.measure?.whole_run_cycles ?? figures.cycles;
    drawNotes(moment, number > 0 && number === lastCycle ? view.problems : "");
    if (isShown("datapath")) drawDatapath(moment, figures.config);
    if (isShown("profile"))
      drawProfile(program, view, (instruction) => this.source.reveal(instruction));
    if (isShown("chart")) drawChart(moment, this.axis);
    if (isShown("waveform")) drawWaveform(moment, this.axis, figures.config);
    return drawRegisters(moment, this.watchedRegisters, registersBefore);
  }
}
