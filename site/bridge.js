// Carries the page's requests to the engine, and keeps the engine's files and the shelf's the same.
import { strFromU8, strToU8 } from "fflate";
import { settingsFile } from "./project.js";

/** @import { Engine } from "./engine.js" */
/** @import { Changes } from "./project.js" */
/** @import { Details, Work } from "./work.js" */

/** The machine's options replace those in the file. @type {(text: string, changed: string[][]) => string} */
function withSettings(text, changed) {
  const keyOf = (/** @type {string} */ line) =>
    line.split("=")[0].trim().toLowerCase().replaceAll("_", "-");
  const others = text
    .split(/\r\n?|\n/)
    .filter((line) => !changed.some(([key]) => key === keyOf(line)));
  const lines = changed.filter(([, value]) => value).map((pair) => pair.join(" = "));
  return `${[others.join("\n").trim(), ...lines].join("\n").trim()}\n`;
}

export class Bridge {
  /** @type {Promise<unknown>} whatever may change a file goes one at a time */
  queue = Promise.resolve();

  /**
   * @param {Engine} engine
   * @param {Work} work
   */
  constructor(engine, work) {
    this.engine = engine;
    this.work = work;
  }

  /** @type {<T>(step: () => Promise<T>) => Promise<T>} */
  inTurn(step) {
    const result = this.queue.then(step);
    this.queue = result.catch(() => {});
    return result;
  }

  /** As transport.ask. @type {(route: string, body: string) => Promise<Uint8Array>} */
  ask = async (route, body) => {
    if (route === "documents") return this.inTurn(() => this.askEditor(body));
    const { bytes } = await this.engine.ask(route, body);
    if (route === "command" && JSON.parse(body).name === "machine") {
      const { settings } = JSON.parse(strFromU8(bytes));
      const text = strFromU8(this.work.project.files.get(settingsFile) ?? strToU8(""));
      if (settings)
        await this.change(new Map([[settingsFile, strToU8(withSettings(text, settings))]]));
    }
    return bytes;
  };

  /** The page hears that an edit is done only once it is kept. @param {string} body */
  async askEditor(body) {
    const { engine, work } = this;
    const { bytes, changed } = await engine.ask("documents", body, await work.look());
    const saving = JSON.parse(body).name === "save";
    if (changed.size === 0 && !saving && work.allKept) return bytes;
    if ((await work.keep(changed)) || !saving) return bytes;
    const errors = [`the browser refuses, as ${work.trouble}`];
    return strToU8(JSON.stringify({ ...JSON.parse(strFromU8(bytes)), errors }));
  }

  /** @type {(changes: Changes, details?: Details) => Promise<unknown>} */
  change(changes, details) {
    return this.inTurn(() =>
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
    const open = (plain = false) => this.engine.ask("open", JSON.stringify({ sources, plain }));
    return open().then(
      () => "",
      (error) => open(true).then(() => error.message),
    );
  }
}
