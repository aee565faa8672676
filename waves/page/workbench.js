// A live run: the controls send commands to mipsoc, and the panels show what comes back.
import { makeTabs, selectTab } from "./controls.js";
import { byId, isShown } from "./dom.js";
import { Editor } from "./editor.js";
import { MemoryPanel, drawCaches, drawPredictor } from "./inspectors.js";
import { serverUrl } from "./live_types.js";
import { drawMachineForm } from "./machine.js";
import { Pacer } from "./pacer.js";
import { Panels } from "./panels.js";
import { drawScreen, makeKeyboard } from "./screen.js";

/** @import { Answer, Command, Goal, LiveProgram, LiveView, Send, Stops } from "./live_types.js" */

export class Workbench {
  /** @type {LiveProgram | undefined} */
  program;
  /** @type {Panels | undefined} */
  panels;
  /** @type {LiveView | undefined} */
  view;
  /** @type {{view?: LiveView, registers?: number[]}} the state that changes are marked from */
  before = {};
  /** @type {number[] | undefined} */
  registers;
  /** @type {Set<string>} "file,line" */
  breakpoints = new Set();
  /** @type {Set<number>} */
  watchedRegisters = new Set();
  /** @type {(() => unknown) | undefined} what was cut short for want of console input */
  starved;
  /** @type {Promise<unknown>} requests go one at a time */
  queue = Promise.resolve();
  pending = 0;
  /** Counts runs and pauses. A run goes on only while its own number stands here. */
  epoch = 0;
  running = false;

  /** @type {Send} */
  send = (command) => {
    document.body.setAttribute("aria-busy", String(++this.pending > 0));
    const answer = this.queue.then(() => this.exchange(command));
    this.queue = answer.catch(reportError).finally(() => {
      document.body.setAttribute("aria-busy", String(--this.pending > 0 || this.running));
    });
    return answer;
  };
  refresh = () => this.send({ name: "view" });
  memory = new MemoryPanel(this.refresh);
  editor = new Editor((command) => (this.pause(), this.send(command)));

  constructor() {
    document.body.classList.add("is-live");
    makeTabs(this.refresh);
    makeKeyboard((key) => this.send({ name: "key", key }), this.refresh);
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      restart: () => this.once({ name: "restart" }),
      run: () => (this.running ? this.pause() : this.run("end")),
      back: () => this.once({ name: "back" }),
      step: () => this.once({ name: "step" }),
      "step-instruction": () => this.run("instruction"),
      "step-over": () => this.run("over call"),
      "next-stall": () => this.run("stall"),
      "next-miss": () => this.run("miss"),
      "next-misprediction": () => this.run("misprediction"),
      "end-input": () => this.give({ name: "end input" }),
    };
    // A key that is held down must not pile up requests.
    for (const [id, action] of Object.entries(buttons))
      byId(id).onclick = () => this.pending < 8 && action();
    byId("input-form").onsubmit = (event) => {
      event.preventDefault();
      const field = byId("input", HTMLInputElement);
      this.give({ name: "input", text: `${field.value}\n` });
      field.value = "";
    };
    byId("source").onclick = ({ target }) => {
      const line =
        target instanceof Element && target.matches(".code .number") && target.parentElement;
      if (!line) return;
      const place = `${byId("file", HTMLSelectElement).selectedIndex},${line.dataset.line}`;
      if (line.classList.toggle("breakpoint")) this.breakpoints.add(place);
      else this.breakpoints.delete(place);
    };
    byId("registers").onpointerdown = ({ target }) => {
      const cell = target instanceof Element && target.closest("[data-register]");
      if (!cell) return;
      const register = Number(cell.getAttribute("data-register"));
      if (cell.classList.toggle("watched")) this.watchedRegisters.add(register);
      else this.watchedRegisters.delete(register);
    };
    this.refresh().then(({ program }) => {
      if (!program?.diagnostics.length) return;
      this.editor.open();
      this.editor.showDiagnostics(program.diagnostics);
      if (!program.assembled) this.say("It does not assemble. Mend it, and press Assemble.", true);
    });
  }

  /** @returns {Stops} */
  stops() {
    return {
      lines: [...this.breakpoints].map((place) => place.split(",").map(Number)),
      registers: [...this.watchedRegisters],
      words: [...this.memory.watched],
    };
  }

  pause() {
    ++this.epoch;
    if (this.running) this.queue.then(() => this.running || this.say("Paused."));
    this.setRunning(false);
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.running = running;
    this.starved = undefined;
    byId("run").textContent = running ? "Pause" : "Run";
    document.body.setAttribute("aria-busy", String(this.pending > 0 || running));
  }

  /** @param {Command} command */
  async once(command) {
    ++this.epoch;
    this.setRunning(false);
    const { state } = await this.send(command);
    if (state === "starved") this.starved = () => this.once(command);
  }

  /**
   * Sends commands until one arrives somewhere, or the person does something else.
   * @param {(first: boolean) => Promise<Command | undefined> | Command} next
   * @param {() => unknown} again
   */
  async repeat(next, again) {
    const epoch = ++this.epoch;
    this.setRunning(true);
    for (let first = true; ;) {
      await this.queue;
      const command = await next(first);
      if (epoch !== this.epoch) return;
      if (!command) continue;
      first = false;
      const { state } = await this.send(command);
      if (epoch !== this.epoch) return;
      if (state === "under way") continue;
      this.setRunning(false);
      if (state === "starved") this.starved = again;
      else if (document.activeElement === byId("screen")) byId("screen").blur();
      return;
    }
  }

  /** @param {number} cycle */
  goTo(cycle) {
    this.repeat(
      () => ({ name: "go", cycle }),
      () => this.goTo(cycle),
    );
  }

  /** @param {Goal} goal */
  run(goal) {
    const pacer = new Pacer();
    const playing = () => goal === "end" && this.view?.isGame;
    if (playing()) this.showScreen();
    this.repeat(
      async (first) => {
        const simulated = this.view?.figures.seconds ?? 0;
        if (first || !playing()) pacer.start(simulated);
        const seconds = await pacer.next(simulated);
        if (seconds === undefined) return undefined;
        const more = { stops: this.stops(), seconds: goal === "end" ? seconds : undefined };
        return first ? { name: "run", goal, ...more } : { name: "continue", ...more };
      },
      () => this.run(goal),
    );
  }

  showScreen() {
    selectTab("Screen");
    byId("screen").focus();
  }

  /** @param {Command} input */
  async give(input) {
    const { starved } = this;
    await this.send(input);
    if (starved) byId("input").blur();
    starved?.();
  }

  /** @type {(text: string, alarm?: boolean) => void} */
  say(text, alarm = false) {
    Object.assign(byId("status"), {
      textContent: text,
      title: text,
      className: alarm ? "alarm" : "",
    });
  }

  /** @type {(command: Command) => Promise<Answer>} */
  async exchange(command) {
    const body = JSON.stringify({
      ...command,
      ...this.memory.question,
      revision: this.program?.revision,
      caches: isShown("caches"),
      predictor: isShown("predictor"),
    });
    /** @type {Answer} */
    const answer = await fetch(serverUrl("command"), { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ view: null, error: "mipsoc does not answer. Has it been stopped?" }));
    if (!answer.view) {
      this.say(answer.error ?? "", true);
      return answer;
    }
    if (answer.program) this.load(answer.program, answer.view);
    this.editor.unsaved =
      answer.unsaved || (this.editor.unsaved && !("files" in command) && command.name !== "reload");
    this.editor.drawState();
    this.draw(answer.view, answer.furthest, command.name);
    if (command.name !== "view" && command.name !== "key") this.drawState(answer, answer.view);
    if (isShown("screen")) await drawScreen();
    return answer;
  }

  /** @type {(program: LiveProgram, view: LiveView) => void} */
  load(program, view) {
    const { selectedIndex } = byId("file", HTMLSelectElement);
    this.program = this.editor.program = program;
    this.panels = new Panels(program, (cycle) => this.goTo(cycle));
    this.panels.watchedRegisters = this.watchedRegisters;
    this.panels.source.showFile(program.files[selectedIndex] ? selectedIndex : 0);
    for (const place of this.breakpoints) {
      const [file, line] = place.split(",").map(Number);
      const element = this.panels.source.lines[file]?.[line - 1];
      if (element?.matches(".code")) element.classList.add("breakpoint");
      else this.breakpoints.delete(place);
    }
    byId("edit", HTMLButtonElement).disabled = !program.editable;
    for (const button of document.querySelectorAll("header .buttons button"))
      button.toggleAttribute("disabled", !program.assembled);
    this.memory.load(program);
    drawMachineForm(program, view, (command) => (this.pause(), this.send(command)));
    this.view = this.registers = undefined;
    this.say("Step or run. Click a line's number for a breakpoint.");
  }

  /** @type {(view: LiveView, furthest: number, command: string) => void} */
  draw(view, furthest, command) {
    if (!this.panels || !this.program) return;
    const cycle = view.profile.total.cycles;
    const moved = cycle !== this.view?.profile.total.cycles;
    if (moved) this.before = { view: this.view, registers: this.registers };
    if (view.isGame && this.view?.isGame === false && this.running) this.showScreen();
    const printed = view.console !== this.view?.console;
    this.view = view;

    Object.assign(byId("scrubber"), { min: 0, max: furthest });
    const editing = document.body.classList.contains("is-editing");
    this.registers = this.panels.draw(view, cycle, {
      follow: moved && !editing && !(command === "continue" && isShown("screen") && this.running),
      registersBefore: this.before.registers,
    });
    byId("vcd", HTMLAnchorElement).href = `${serverUrl("vcd")}&from=${this.panels.axis?.first}`;
    if (isShown("memory")) this.memory.draw(view.memory, this.before.view?.memory);
    if (isShown("caches")) drawCaches(view.caches);
    if (isShown("predictor"))
      drawPredictor(this.program, view.figures.config.predictor, view.branches);
    if (this.program.assembled && (printed || moved)) this.drawConsole(view.console);
  }

  /** @type {(answer: Answer, view: LiveView) => void} */
  drawState({ state, text, program, diagnostics }, view) {
    byId("input").classList.toggle("wanted", state === "starved");
    if (state === "starved") {
      this.drawConsole(text);
      this.say("The program waits for console input.", true);
      byId("input").focus();
    } else if (diagnostics?.some(({ error }) => error)) {
      this.say("It does not assemble, so nothing new is loaded.", true);
    } else if (view.ending) {
      this.say(`The run ${view.ending}.`, view.problems !== "");
    } else if (!program) {
      this.say(state === "under way" ? "Running…" : text);
    }
    // Where a run has stopped is worth seeing, even behind a game.
    if (state === "arrived" && text)
      this.panels?.draw(view, view.profile.total.cycles, {
        registersBefore: this.before.registers,
      });
  }

  /** @param {string} text */
  drawConsole(text) {
    const panel = byId("console");
    if (panel.textContent === text) return;
    panel.textContent = text;
    panel.scrollTop = panel.scrollHeight;
  }
}
