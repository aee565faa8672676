// The page's end of worker.js.
import { gunzipSync, strToU8 } from "fflate";

/** @import { Files, Project } from "./project.js" */
/** @import { Reply } from "./worker.js" */

/** What build.js puts in the page. @typedef {{worker: string, wasm: string}} EngineCode */

export class Engine {
  /** @type {Map<number, (reply: Reply) => void>} */
  waiting = new Map();
  asked = 0;
  /** Why it will answer no more. */
  ended = "";

  /** It comes from a blob, as a page on a disk can load no other file. @param {EngineCode} code */
  constructor(code) {
    /** @type {Uint8Array | undefined} it goes with the first request */
    this.wasm = gunzipSync(strToU8(atob(code.wasm), true));
    this.worker = new Worker(
      URL.createObjectURL(new Blob([code.worker], { type: "text/javascript" })),
    );
    this.worker.onmessage = ({ data }) => {
      this.waiting.get(data.id)?.(data);
      this.waiting.delete(data.id);
    };
    this.worker.onerror = (event) => this.end(event.message || "the browser has stopped it");
  }

  /** `files` are written first. @type {(route: string, body: string, files?: Files) => Promise<Reply>} */
  ask(route, body, files) {
    const id = ++this.asked;
    if (this.ended) return Promise.resolve({ id, error: this.ended, changed: new Map() });
    this.worker.postMessage({ id, route, body, files, wasm: this.wasm });
    this.wasm = undefined;
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  /** @type {(route: "open" | "tests", project: Project, spec?: string) => Promise<Reply>} */
  askAbout(route, { files, sources }, spec) {
    return this.ask(route, JSON.stringify({ sources, spec }), files);
  }

  /** @param {string} error */
  end(error) {
    this.ended = error;
    this.worker.terminate();
    for (const [id, resolve] of this.waiting) resolve({ id, error, changed: new Map() });
    this.waiting.clear();
  }
}
