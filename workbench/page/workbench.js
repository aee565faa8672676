// A live run: the controls send commands to mipsoc, and the panels show what comes back.
import { CachesPanel } from "./caches.js";
import { drawConsole, makeConsole } from "./console.js";
import { makeTabs, selectTab } from "./controls.js";
import { byId, counted, isShown } from "./dom.js";
import { makeDownloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { isEditing } from "./file_chooser.js";
import { makeLayout } from "./layout.js";
import { MachineForm } from "./machine.js";
import { MemoryPanel } from "./memory.js";
import { Pacer } from "./pacer.js";
import { Panels } from "./panels.js";
import { drawPredictor } from "./predictor.js";
import { Queue } from "./queue.js";
import { drawScreen, makeKeyboard } from "./screen.js";
import { ScreenForm } from "./screen_form.js";
import { Sound } from "./sound.js";
import { offerStops } from "./stops.js";
import { postJson } from "./transport.js";
import { endingOf } from "./types.js";

/** @import { Answer, Command, Goal, Key, LiveProgram, LiveView, Send, Stop, Waiting } from "./live_types.js" */

/** The panels take longer to draw than a game's screen, so during play they skip frames. */
const betweenPanelsMs = 250;

/** @type {(program: LiveProgram) => boolean} */
const isEmpty = ({ editable, files }) => editable && files.every(({ code }) => code.length === 0);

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
  /** @type {Waiting | null} */
  waiting = null;
  /** @type {number[][]} a file's index and a line */
  breakpoints = [];
  requests = new Queue();
  pending = 0;
  /** @type {Key[]} they go with the next request, so that none waits in the queue */
  keys = [];
  /** Counts runs and pauses. A run goes on only while its own number stands here. */
  epoch = 0;
  running = false;
  /** When the panels were last drawn, and whether a game has gone on since. */
  drawn = { at: 0, behind: false };

  /** @type {Send} */
  send = (command) => this.busyWith(this.requests.add(() => this.exchange(command)));
  refresh = () => this.send({ name: "view" });
  memory = new MemoryPanel(this.refresh);
  caches = new CachesPanel(this.refresh);
  sound = new Sound(() => this.running || Boolean(this.view?.ending));
  screenForm = new ScreenForm(this.send);
  machine = new MachineForm((command) => (this.pause(), this.send(command)));
  editor = new Editor({
    assemble: async () => (this.pause(), Boolean((await this.send({ name: "assemble" })).loaded)),
    say: this.say,
    busyWith: (work) => this.busyWith(work),
    programIs: (revision) => revision === this.program?.revision || this.refresh(),
    fileShown: () => this.program?.files[this.panels?.source.shown ?? 0].document ?? "",
    topLine: () => this.panels?.source.topLine() ?? 1,
    showFile: (name) => this.panels?.source.showFile(Math.max(this.fileOf(name), 0)),
    breakpoints: (name) =>
      this.breakpoints.filter(([file]) => file === this.fileOf(name)).map(([, line]) => line),
    setBreakpoint: (name, line, on) => {
      const file = this.fileOf(name);
      if (this.panels?.source.holdsCode(file, line)) this.setStop({ line: [file, line] }, on);
      else this.say(`Line ${line} holds no instruction.`, true);
    },
  });

  constructor() {
    document.body.classList.add("is-live");
    makeLayout(this.refresh);
    makeTabs(this.refresh);
    makeConsole((input) => this.give(input));
    offerStops(
      (stop, on) => this.setStop(stop, on),
      () => this.panels?.source.shown ?? 0,
    );
    makeKeyboard(
      (key) => {
        if (!key.repeat || this.keys.length === 0) this.keys.push(key);
        if (this.running) return;
        if (this.waiting?.key) this.resume(this.waiting);
        else if (this.pending < 2) this.refresh();
      },
      this.refresh,
      () => Boolean(this.waiting?.key),
    );
    /** An edit does not end a run that is being stepped through. @param {() => void} move */
    const stepping = (move) => () => (this.view?.cycle ? move() : this.withLatestText(move));
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      restart: () => this.once({ name: "restart" }),
      run: () => (this.running ? this.pause() : this.withLatestText(() => this.run("end"))),
      back: () => this.once({ name: "back" }),
      step: stepping(() => this.once({ name: "step" })),
      "step-instruction": stepping(() => this.run("instruction")),
      "step-over": stepping(() => this.run("over call")),
      "next-stall": stepping(() => this.run("stall")),
      "next-miss": stepping(() => this.run("miss")),
      "next-misprediction": stepping(() => this.run("misprediction")),
    };
    // A key that is held down must not pile up requests.
    for (const [id, action] of Object.entries(buttons))
      byId(id).onclick = () => this.pending < 8 && action();
    addEventListener("focus", this.refresh); // another tab may have moved the run
    makeDownloads(() => this.panels?.axis?.first ?? 0, this.say);
    this.started = this.busyWith(this.start());
  }

  async start() {
    await this.editor.start();
    const { waiting } = await this.refresh();
    if (waiting) this.askForInput();
  }

  /** The engine has started on other files or settings, and counts its revisions afresh. */
  async takeNewSession() {
    await this.requests.done;
    this.program = undefined;
    await this.refresh();
    await this.editor.documents.look();
  }

  /**
   * @template T
   * @param {Promise<T>} work
   */
  busyWith(work) {
    document.body.setAttribute("aria-busy", String(++this.pending > 0));
    return work.finally(() => {
      document.body.setAttribute("aria-busy", String(--this.pending > 0 || this.running));
    });
  }

  /** Its index in the program that is loaded, or -1. @param {string} document */
  fileOf(document) {
    return this.program?.files.findIndex((file) => file.document === document) ?? -1;
  }

  /** @type {(stop: Stop, on: boolean) => void} */
  setStop(stop, on) {
    this.send({ name: "stop", on, ...stop });
  }

  pause() {
    ++this.epoch;
    if (this.running) this.requests.done.then(() => this.running || this.say("Paused."));
    this.setRunning(false);
    if (this.drawn.behind) this.refresh();
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.running = running;
    byId("run").textContent = running ? "Pause" : "Run";
    document.body.setAttribute("aria-busy", String(this.pending > 0 || running));
  }

  /** @param {() => void} move */
  async withLatestText(move) {
    if (!this.editor.isAhead() || (await this.busyWith(this.editor.assemble("run")))) move();
  }

  /** @param {Command} command */
  once(command) {
    ++this.epoch;
    this.setRunning(false);
    this.send(command);
  }

  /**
   * Sends commands until one arrives somewhere, or the person does something else.
   * @param {(first: boolean) => Promise<Command | undefined> | Command} next
   * @returns {Promise<void>}
   */
  async repeat(next) {
    const epoch = ++this.epoch;
    this.setRunning(true);
    for (let first = true; ;) {
      await this.requests.done;
      if (epoch !== this.epoch) return;
      const command = await next(first);
      if (epoch !== this.epoch) return;
      if (!command) continue;
      first = false;
      const { state } = await this.send(command);
      if (epoch !== this.epoch) return;
      if (state === "under way") continue;
      this.setRunning(false);
      if (this.waiting?.key) return this.keys.length > 0 ? this.resume(this.waiting) : undefined;
      if (document.activeElement === byId("screen")) byId("screen").blur();
      return;
    }
  }

  /** @param {number} cycle */
  goTo(cycle) {
    this.repeat(() => ({ name: "go", cycle }));
  }

  /** @param {Goal} goal */
  run(goal, resuming = false) {
    const pacer = new Pacer(() => this.screenForm.speed());
    const playing = () => goal === "end" && this.view?.isGame;
    if (playing()) this.showScreen();
    this.repeat(async (first) => {
      if (first && goal === "end" && this.view?.ending) await this.send({ name: "restart" });
      const simulated = this.view?.figures.seconds ?? 0;
      if (first || !playing()) pacer.start(simulated);
      const seconds = await pacer.next(simulated);
      if (seconds === undefined) return undefined;
      const pace = goal === "end" ? { seconds } : {};
      return first && !resuming ? { name: "run", goal, ...pace } : { name: "continue", ...pace };
    });
  }

  showScreen() {
    selectTab("Screen");
    if (!this.editor.text.hasFocus()) byId("screen").focus();
  }

  /** @param {Command} input */
  async give(input) {
    const { waiting } = await this.send(input);
    if (!waiting || this.running) return;
    byId("input").blur();
    this.resume(waiting);
  }

  /** @param {Waiting} waiting */
  resume(waiting) {
    if ("goal" in waiting.move) this.run(waiting.move.goal, true);
    else this.goTo(waiting.move.cycle);
  }

  askForInput() {
    const key = this.waiting?.key;
    this.say(`The program waits for ${key ? "a key" : "console input"}.`, true);
    if (key && this.view?.isGame) this.showScreen();
    else if (!this.editor.text.hasFocus()) byId("input").focus();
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
    const request = {
      ...command,
      ...this.memory.question,
      ...this.caches.question,
      revision: this.program?.revision,
      keys: this.keys.splice(0),
      caches: isShown("caches"),
      predictor: isShown("predictor"),
    };
    /** @type {Answer} */
    const answer = await postJson("command", request).catch(() => ({
      view: null,
      error: "mipsoc does not answer. Has it been stopped?",
    }));
    if (!answer.view) {
      this.say(answer.error ?? "", true);
      return answer;
    }
    // The engine draws the screen while the page draws the rest.
    const screen = isShown("screen") && drawScreen();
    if (answer.program) this.load(answer.program, answer.view);
    this.waiting = answer.waiting;
    this.screenForm.draw(answer.display);
    this.memory.watched = new Set(answer.stops.words);
    if (this.panels) this.panels.watchedRegisters = new Set(answer.stops.registers);
    this.breakpoints = answer.stops.lines;
    this.panels?.source.showBreakpoints(this.breakpoints);
    this.editor.drawBreakpoints();
    const playing = this.running && answer.state === "under way" && this.view?.isGame && screen;
    if (playing && performance.now() < this.drawn.at + betweenPanelsMs) {
      this.view = answer.view;
      this.drawn.behind = true;
      this.sound.play();
    } else {
      this.drawn = { at: performance.now(), behind: false };
      this.draw(answer.view, answer.furthest, command.name);
    }
    if (!["view", "count", "stop", "display"].includes(command.name))
      this.drawState(answer, answer.view);
    const resting = answer.state !== "under way" || !this.running;
    if (answer.view.counted < answer.view.cycle && resting && this.pending < 2)
      this.send({ name: "count" });
    await (screen || (isShown("screen") && drawScreen()));
    return answer;
  }

  /** @type {(program: LiveProgram, view: LiveView) => void} */
  load(program, view) {
    const shown = this.program?.files[this.panels?.source.shown ?? 0].name;
    this.program = program;
    this.panels = new Panels(program, (cycle) => this.goTo(cycle));
    const index = program.files.findIndex(({ name }) => name === shown);
    if (index > 0) this.panels.source.showFile(index);
    byId("edit", HTMLButtonElement).disabled = !program.editable;
    for (const button of document.querySelectorAll("header .buttons button:not(#run)"))
      button.toggleAttribute("disabled", !program.assembled);
    this.memory.load(program);
    this.machine.draw(program, view);
    const labels = program.labels.map(({ name }) => name);
    this.editor.text.learn(program.vocabulary, labels);
    this.view = this.registers = undefined;
    if (!program.assembled) this.say("It does not assemble. Mend it, and press Assemble.", true);
    else if (isEmpty(program)) this.say("Write a program, and press Run.");
    else this.say("Step or run. Click a line's number for a breakpoint.");
  }

  /** @type {(view: LiveView, furthest: number, command: string) => void} */
  draw(view, furthest, command) {
    if (!this.panels || !this.program) return;
    const { cycle } = view;
    const moved = cycle !== this.view?.cycle;
    if (moved) this.before = { view: this.view, registers: this.registers };
    if (view.isGame && this.view?.isGame === false && this.running) this.showScreen();
    this.view = view;

    Object.assign(byId("scrubber"), { min: 0, max: furthest });
    this.registers = this.panels.draw(view, cycle, {
      follow:
        moved && !isEditing() && !(command === "continue" && isShown("screen") && this.running),
      registersBefore: this.before.registers,
    });
    if (view.isGame) this.sound.play();
    if (view.counted < cycle) {
      byId("totals").textContent = `${counted(cycle, "cycle")} so far`;
      byId("profile").textContent = `Counting… ${Math.floor((100 * view.counted) / cycle)}%`;
    }
    if (isShown("memory")) this.memory.draw(view.memory, this.before.view?.memory);
    if (isShown("caches")) this.caches.draw(view.caches);
    if (isShown("predictor"))
      drawPredictor(this.program, String(view.figures.config.predictor), view.predictor);
    const blank = cycle === 0 && isEmpty(this.program); // and not worth a warning yet
    drawConsole(blank ? "" : (this.waiting?.console ?? view.console), Boolean(this.waiting));
  }

  /** @type {(answer: Answer, view: LiveView) => void} */
  drawState({ state, text, program, loaded }, view) {
    if (state === "starved") {
      this.askForInput();
    } else if (loaded === false) {
      this.say("It does not assemble, so nothing new is loaded.", true);
    } else if (view.ending) {
      this.say(`${text} ${endingOf(view)}`.trim(), view.problems !== "");
    } else if (!program) {
      this.say(state === "under way" ? "Running…" : text);
    }
    // Where a run has stopped is worth seeing, even behind a game.
    if (state === "arrived" && text)
      this.panels?.draw(view, view.cycle, {
        registersBefore: this.before.registers,
      });
  }
}
