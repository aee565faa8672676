// The engine's thread. The project's files are in its working directory, in memory, and an answer
// about documents says which have changed. build.js puts Emscripten's createEngine in front of this.
import { freeName, sameBytes } from "./project.js";

/** @import { Changes, Files } from "./project.js" */
/** @import { DocumentAnswer } from "../workbench/page/documents.js" */

/**
 * The first message has only the engine, gzipped and in base 64.
 * @typedef {{wasm: string} | {id: number, route: string, body: string, changes?: Changes}} Request
 * @typedef {{bytes: Uint8Array, changed: Changes, stops?: string, memory: number}} Answer
 * @typedef {{id: number} & (Answer | {error: string})} Reply
 *
 * @typedef {object} Engine
 * @property {(route: string, body: string) => Uint8Array | string} answer
 * @property {Uint8Array} HEAPU8
 * @property {{
 *   mkdirTree(path: string): void, chdir(path: string): void, readdir(path: string): string[],
 *   stat(path: string): {mode: number, mtime: Date}, isDir(mode: number): boolean,
 *   readFile(path: string): Uint8Array, writeFile(path: string, bytes: Uint8Array | string): void,
 *   unlink(path: string): void, utime(path: string, read: number, written: number): void,
 *   analyzePath(path: string): {exists: boolean}
 * }} FS
 */

const { createEngine } = /** @type {{createEngine(options: object): Promise<Engine>}} */ (
  /** @type {unknown} */ (globalThis)
);

/** @type {Promise<Engine>} */
let started;
/** @type {Files} as the page knows them */
const known = new Map();
/** @type {Map<string, string>} for each document that cannot be saved, where its text is */
const spares = new Map();

const decode = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);

/** @type {(packed: string) => Promise<Engine>} */
async function start(packed) {
  const gzipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const stream = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  const engine = await createEngine({ wasmBinary: await new Response(stream).arrayBuffer() });
  engine.FS.mkdirTree("/project");
  engine.FS.chdir("/project");
  return engine;
}

/** @type {(engine: Engine, route: string, body: string) => Uint8Array} */
function ask(engine, route, body) {
  const answer = engine.answer(route, body);
  if (typeof answer === "string") throw new Error(answer);
  return answer.slice();
}

/** Each edit is saved at once. A text that cannot be stands beside its file until it is. */
function askEditor(/** @type {Engine} */ engine, /** @type {string} */ body) {
  const { FS } = engine;
  /** @type {(request: object) => DocumentAnswer} */
  const send = (request) => JSON.parse(decode(ask(engine, "documents", JSON.stringify(request))));
  const request = JSON.parse(body);
  // The last keystrokes before a reload may be in a file that the program does not name.
  for (const { file } of request.edits ?? [])
    if (!request.known[file]) engine.answer("offer", file);
  let answer = send(request);
  const files = answer.documents
    .filter(({ edited, conflict }) => edited && !conflict)
    .map(({ name, version }) => ({ file: name, page: "site", version }));
  if (files.length > 0)
    answer = { ...send({ name: "save", files, known: request.known }), errors: answer.errors };

  const exists = (/** @type {string} */ path) => FS.analyzePath(path).exists;
  if (spares.size > 0 || answer.documents.some(({ edited }) => edited)) {
    for (const { name, edited, text } of send({ name: "look" }).documents) {
      const spare = spares.get(name) ?? freeName(`${name}.unsaved`, exists);
      if (edited) (spares.set(name, spare), FS.writeFile(spare, text ?? ""));
      else if (spares.delete(name) && exists(spare)) FS.unlink(spare);
    }
  }
  return new TextEncoder().encode(JSON.stringify(answer));
}

/** @type {(engine: Engine, changes: Changes) => void} */
function takeChanges({ FS }, changes) {
  for (const [path, bytes] of changes) {
    if (bytes) {
      FS.mkdirTree(`/project/${path.slice(0, path.lastIndexOf("/") + 1)}`);
      FS.writeFile(path, bytes);
      known.set(path, bytes);
    } else if (known.delete(path) && FS.analyzePath(path).exists) {
      FS.unlink(path);
    }
  }
}

/** A file that has been looked at is given the time 0, which the next write changes. */
function changedFiles(/** @type {Engine} */ { FS }) {
  /** @type {Changes} */
  const changed = new Map();
  const missing = new Set(known.keys());
  const folders = [""];
  for (const folder of folders) {
    for (const name of FS.readdir(folder || ".").filter((entry) => !/^\.\.?$/.test(entry))) {
      const path = folder + name;
      const { mode, mtime } = FS.stat(path);
      missing.delete(path);
      if (FS.isDir(mode)) {
        folders.push(`${path}/`);
      } else if (mtime.getTime() !== 0) {
        const bytes = FS.readFile(path);
        if (!sameBytes(bytes, known.get(path))) changed.set(path, bytes);
        known.set(path, bytes);
        FS.utime(path, 0, 0);
      }
    }
  }
  for (const path of missing) (known.delete(path), changed.set(path, undefined));
  return changed;
}

/** @type {(engine: Engine, route: string, body: string) => Answer} */
function answer(engine, route, body) {
  // The page asks after its documents every second, which is often enough for a program's files.
  const editing = route === "documents";
  /** @type {Uint8Array} */
  let bytes = new Uint8Array();
  if (route !== "files") bytes = editing ? askEditor(engine, body) : ask(engine, route, body);
  return {
    bytes,
    changed: editing ? changedFiles(engine) : new Map(),
    stops: editing || route === "command" ? decode(ask(engine, "stops", "")) : undefined,
    memory: engine.HEAPU8.length,
  };
}

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  if ("wasm" in data) return void (started = start(data.wasm));
  const { id, route, body, changes } = data;
  try {
    const engine = await started;
    if (changes) takeChanges(engine, changes);
    const reply = { id, ...answer(engine, route, body) };
    postMessage(reply, { transfer: [reply.bytes.buffer] });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : JSON.stringify(error) });
  }
});
