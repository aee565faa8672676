// Carries the page's requests to the engine, and keeps the engine's files and the shelf's the same.
import { strFromU8, strToU8 } from "fflate";
import { Queue } from "../workbench/page/queue.js";
import { browserStore } from "../workbench/page/storage.js";
import { settingsFile, textOf } from "./project.js";

/** @import { Engine } from "./engine.js" */
/** @import { Changes } from "./project.js" */
/** @import { Details, Work } from "./work.js" */
/** @import { Answer } from "./worker.js" */

/** @type {(line: string) => string} */
const keyOf = (line) => line.split("=")[0].trim().toLowerCase().replaceAll("_", "-");

/** The machine's options replace those in the file. @type {(text: string, changed: string[][]) => string} */
function withSettings(text, changed) {
  const others = text
    .split(/\r\n?|\n/)
    .filter((line) => !changed.some(([key]) => key === keyOf(line)));
  const lines = changed.filter(([, value]) => value).map((pair) => pair.join(" = "));
  return `${[others.join("\n").trim(), ...lines].join("\n").trim()}\n`;
}

export class Bridge {
  /** Of whatever may change a file. */
  queue = new Queue();

  /**
   * @param {Engine} engine
   * @param {Work} work
   * @param {() => void} outdated when another tab has changed what the run was started with
   */
  constructor(engine, work, outdated) {
    this.engine = engine;
    this.work = work;
    this.outdated = outdated;
    this.stopsKey = `stops ${work.id}`;
    /** The breakpoints and watches, which each new run is given. */
    this.stops = browserStore.get(this.stopsKey);
    this.displayKey = `display ${work.id}`;
  }

  /** The lines of the settings that state a display. */
  bitmapSetting() {
    const lines = textOf(this.work.project.files, settingsFile).split(/\r\n?|\n/);
    return lines.filter((line) => keyOf(line) === "bitmap").join();
  }

  /** @param {{name: string, columns?: number, rows?: number, base?: number}} command */
  keepDisplay({ name, columns, rows, base }) {
    const kept = { command: { name, columns, rows, base }, setting: this.bitmapSetting() };
    browserStore.set(this.displayKey, base === undefined ? "" : JSON.stringify(kept));
  }

  /** What was chosen under the screen holds until the settings state another display. */
  async restoreDisplay() {
    const { command, setting } = JSON.parse(browserStore.get(this.displayKey) || "{}");
    if (setting === this.bitmapSetting()) await this.engine.ask("command", JSON.stringify(command));
    else browserStore.set(this.displayKey, "");
  }

  /** @type {(route: string, body: string, changes?: Changes) => Promise<Answer>} */
  async askEngine(route, body, changes) {
    const answer = await this.engine.ask(route, body, changes);
    const { stops = this.stops } = answer;
    if (stops !== this.stops) browserStore.set(this.stopsKey, (this.stops = stops));
    return answer;
  }

  /** As transport.ask. @type {(route: string, body: string) => Promise<Uint8Array>} */
  ask = async (route, body) => {
    if (route === "documents") return this.queue.add(() => this.askEditor(body));
    const { bytes } = await this.askEngine(route, body);
    const command = route === "command" ? JSON.parse(body) : {};
    if (command.name === "display") this.keepDisplay(command);
    if (command.name === "machine") {
      const { settings } = JSON.parse(strFromU8(bytes));
      const text = textOf(this.work.project.files, settingsFile);
      if (settings)
        await this.change(new Map([[settingsFile, strToU8(withSettings(text, settings))]]));
    }
    return bytes;
  };

  /** The page hears that an edit is done only once it is kept. @param {string} body */
  async askEditor(body) {
    const { work } = this;
    const setup = () => `${work.project.sources}\n${textOf(work.project.files, settingsFile)}`;
    const before = setup();
    const news = await work.look();
    if (setup() !== before) this.outdated();
    const { bytes, changed } = await this.askEngine("documents", body, news);
    const saving = JSON.parse(body).name === "save";
    if (changed.size === 0 && !saving && work.allKept) return bytes;
    if ((await work.keep(changed)) || !saving) return bytes;
    const errors = [`the browser refuses, as ${work.trouble}`];
    return strToU8(JSON.stringify({ ...JSON.parse(strFromU8(bytes)), errors }));
  }

  /** @type {(changes: Changes, details?: Details) => Promise<unknown>} */
  change(changes, details) {
    return this.queue.add(() =>
      Promise.all([this.work.keep(changes, details), this.engine.ask("files", "", changes)]),
    );
  }

  /**
   * Starts a run of the project as it now is. If its settings do not suit it, that is without them,
   * so that it can still be edited. It throws if there can be no run at all.
   * @returns {Promise<string>} what is wrong with the settings
   */
  async open() {
    const { sources } = this.work.project;
    const open = (plain = false) =>
      this.engine.ask("open", JSON.stringify({ sources, plain, stops: this.stops }));
    const fault = await open().then(
      () => "",
      (error) => open(true).then(() => error.message),
    );
    await this.restoreDisplay();
    return fault;
  }
}
