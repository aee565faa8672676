// The source, with what each line has cost and the stages that its instructions are in.
import { byId, counted, html, replaceAll } from "./dom.js";
import { isEditing, offerFiles } from "./file_chooser.js";
import { stackOf } from "./profile.js";
import { EX, MEM, stageNames } from "./types.js";

/** @import { Costs, Moment, Program } from "./types.js" */

const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export class SourcePanel {
  /** @type {HTMLElement[][]} by file, and then from line 1 */
  lines = [];
  /** @type {HTMLElement[]} */
  marked = [];
  /** @type {HTMLElement[]} */
  costed = [];
  /** @type {HTMLElement[]} */
  stopped = [];
  shown = 0;

  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    this.lines = program.files.map((file) =>
      file.lines.map((text, n) =>
        html(
          "div",
          { class: "line", "data-line": n + 1 },
          html("span", { class: "number" }, String(n + 1)),
          html("span", { class: "marks" }),
          html("span", { class: "text" }, text),
          html("span", { class: "cost" }),
          html("span", { class: "gauge" }),
        ),
      ),
    );
    for (const [file, { code }] of program.files.entries())
      for (const line of code) this.lines[file][line - 1].classList.add("code");
    this.showFile(0);
  }

  /** @param {number} file */
  showFile(file) {
    this.shown = file;
    if (!isEditing()) offerFiles(this.program.files, file, (chosen) => this.showFile(chosen));
    replaceAll(byId("source"), this.lines[file] ?? []);
  }

  /** @param {number[][]} places each a file's index and a line */
  showBreakpoints(places) {
    for (const line of this.stopped.splice(0)) line.classList.remove("breakpoint");
    this.stopped = places.flatMap(([file, line]) => this.lines[file]?.[line - 1] ?? []);
    for (const line of this.stopped) line.classList.add("breakpoint");
  }

  /** @type {(file: number, line: number) => boolean} */
  holdsCode(file, line) {
    return this.lines[file]?.[line - 1]?.classList.contains("code") ?? false;
  }

  /** The first that is in view. */
  topLine() {
    const { scrollTop } = byId("source");
    return (this.lines[this.shown]?.findIndex((line) => line.offsetTop >= scrollTop) ?? 0) + 1;
  }

  /** @type {(instruction: number) => HTMLElement | undefined} */
  lineOf(instruction) {
    const { file = 0, line = 0 } = this.program.instructions[instruction] ?? {};
    return this.lines[file]?.[line - 1];
  }

  /** @param {number} instruction */
  reveal(instruction) {
    const line = this.lineOf(instruction);
    if (!line) return;
    this.showFile(this.program.instructions[instruction].file);
    for (const earlier of this.lines.flat()) earlier.classList.toggle("revealed", earlier === line);
    this.layOutNear(line);
    line.scrollIntoView({ block: "center" });
  }

  /** A line that wraps has its true height only once it is laid out. @param {HTMLElement} line */
  layOutNear(line) {
    const n = Number(line.dataset.line);
    for (const near of this.lines[this.shown].slice(Math.max(n - 100, 0), n + 100))
      near.classList.add("near");
  }

  /** @param {Costs[]} lines */
  showCosts(lines) {
    for (const line of this.costed.splice(0)) {
      for (const part of line.querySelectorAll(".cost, .gauge")) part.replaceChildren();
    }
    const dearest = lines.reduce((most, { cycles }) => Math.max(most, cycles), 1);
    const short = (/** @type {number} */ n) =>
      (n < 10_000 ? String(n) : brief.format(n)).padStart(4);
    for (const costs of lines) {
      const line = this.lineOf(costs.instruction);
      if (!line) continue;
      const bar = html("span", { class: "bar" }, ...stackOf(costs));
      bar.style.width = `${(100 * costs.cycles) / dearest}%`;
      const title = `${counted(costs.executions, "run")}, ${counted(costs.cycles, "cycle")}`;
      const text = `${short(costs.executions)} ${short(costs.cycles)}`;
      line.querySelector(".cost")?.append(html("span", { title }, text));
      line.querySelector(".gauge")?.append(bar);
      this.costed.push(line);
    }
  }

  /**
   * @param {Moment} moment
   * @param {boolean} follow whether to scroll to them
   */
  showStages({ cycle }, follow) {
    for (const line of this.marked.splice(0)) {
      line.classList.remove(...stageNames.map((_, stage) => `stage-${stage}`));
      line.querySelector(".marks")?.replaceChildren();
    }
    const held = cycle?.stages ?? [];
    const places = held
      .map((instruction, stage) => ({ instruction, stage, place: stageNames[stage] }))
      .filter(({ stage }) => !(stage === EX && cycle?.enters));
    for (const { instruction, stage, place } of [...places, ...(cycle?.units ?? [])]) {
      const line = this.lineOf(instruction);
      line?.classList.add(`stage-${stage}`);
      line?.querySelector(".marks")?.prepend(`${place} `);
      if (line) this.marked.push(line);
    }
    // After a jump they may be far apart. The one in MEM is where a breakpoint stops.
    const followed = [held[MEM], ...held].find((instruction) => this.lineOf(instruction));
    if (!follow || followed === undefined) return;
    const { file } = this.program.instructions[followed];
    if (file !== this.shown) this.showFile(file);
    // scrollIntoView would move a phone's whole page too.
    const panel = byId("source");
    const wanted = [...this.marked, this.lineOf(followed)].flatMap((line) =>
      line?.isConnected ? [line] : [],
    );
    for (const line of wanted) this.layOutNear(line);
    for (const line of wanted) {
      const margin = Math.min(54, panel.clientHeight / 4);
      const least = line.offsetTop + line.offsetHeight + margin - panel.clientHeight;
      panel.scrollTop = Math.min(Math.max(panel.scrollTop, least), line.offsetTop - margin);
    }
  }
}
