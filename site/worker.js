// The engine's thread. The project's files are in its working directory, in memory, and each answer
// says which of them have changed. build.js puts Emscripten's createEngine in front of this.
import { sameBytes } from "./project.js";

/** @import { Files } from "./project.js" */
/** @import { DocumentAnswer } from "../workbench/page/documents.js" */

/**
 * @typedef {{id: number, route: string, body: string, files?: Files, wasm?: Uint8Array}} Request
 * @typedef {{id: number, bytes?: Uint8Array, error?: string, changed: Files, memory?: number}} Reply
 *
 * @typedef {object} Engine
 * @property {(route: string, body: string) => Uint8Array | string} answer
 * @property {Uint8Array} HEAPU8
 * @property {{
 *   mkdirTree(path: string): void, chdir(path: string): void, readdir(path: string): string[],
 *   stat(path: string): {mode: number, mtime: Date}, isDir(mode: number): boolean,
 *   readFile(path: string): Uint8Array, writeFile(path: string, bytes: Uint8Array | string): void
 * }} FS
 */

const { createEngine } = /** @type {{createEngine(options: object): Promise<Engine>}} */ (
  /** @type {unknown} */ (globalThis)
);

/** @type {Promise<Engine> | undefined} */
let started;
/** @type {Files} as the page knows them */
const known = new Map();
let lastLook = 0;

/** @type {(engine: Engine, route: string, body: string) => Uint8Array} */
function ask(engine, route, body) {
  const answer = engine.answer(route, body);
  if (typeof answer === "string") throw new Error(answer);
  return answer.slice();
}

/** Each edit is saved at once. A text that cannot be is put beside its file. */
function askEditor(/** @type {Engine} */ engine, /** @type {string} */ body) {
  /** @type {(request: object) => DocumentAnswer} */
  const send = (request) =>
    JSON.parse(new TextDecoder().decode(ask(engine, "documents", JSON.stringify(request))));
  const request = JSON.parse(body);
  let answer = send(request);
  const files = answer.documents
    .filter(({ edited, conflict }) => edited && !conflict)
    .map(({ name, version }) => ({ file: name, page: "site", version }));
  if (files.length > 0)
    answer = { ...send({ name: "save", files, known: request.known }), errors: answer.errors };
  if (answer.documents.some(({ edited }) => edited)) {
    for (const { name, edited, text } of send({ name: "look" }).documents)
      if (edited) engine.FS.writeFile(`${name}.unsaved`, text ?? "");
  }
  return new TextEncoder().encode(JSON.stringify(answer));
}

/** @type {(engine: Engine) => Files} */
function changedFiles({ FS }) {
  /** @type {Files} */
  const changed = new Map();
  const since = lastLook;
  lastLook = Date.now();
  const folders = [""];
  for (const folder of folders) {
    for (const name of FS.readdir(folder || ".").filter((entry) => !/^\.\.?$/.test(entry))) {
      const path = folder + name;
      const { mode, mtime } = FS.stat(path);
      if (FS.isDir(mode)) {
        folders.push(`${path}/`);
      } else if (mtime.getTime() >= since || since > lastLook) {
        const bytes = FS.readFile(path);
        if (!sameBytes(bytes, known.get(path))) changed.set(path, bytes);
        known.set(path, bytes);
      }
    }
  }
  return changed;
}

/** @type {(wasmBinary?: Uint8Array) => Promise<Engine>} */
async function start(wasmBinary) {
  const engine = await createEngine({ wasmBinary });
  engine.FS.mkdirTree("/project");
  engine.FS.chdir("/project");
  return engine;
}

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  /** @type {Reply} */
  const reply = { id: data.id, changed: new Map() };
  try {
    const engine = await (started ??= start(data.wasm));
    for (const [path, bytes] of data.files ?? []) {
      engine.FS.mkdirTree(`/project/${path.slice(0, path.lastIndexOf("/") + 1)}`);
      engine.FS.writeFile(path, bytes);
      known.set(path, bytes);
    }
    // The page asks after its documents every second, which is often enough for a program's files.
    const editing = data.route === "documents";
    reply.bytes = editing ? askEditor(engine, data.body) : ask(engine, data.route, data.body);
    reply.memory = engine.HEAPU8.length;
    if (editing) reply.changed = changedFiles(engine);
  } catch (error) {
    reply.error = error instanceof Error ? error.message : String(error);
  }
  postMessage(reply, { transfer: reply.bytes ? [reply.bytes.buffer] : [] });
});
