// The page's end of worker.js.

/** @import { Changes } from "./project.js" */
/** @import { Answer, Reply } from "./worker.js" */

/** What build.js puts in the page. @typedef {{worker: string, wasm: string}} EngineCode */

export class Engine {
  /** @type {Map<number, (reply: Reply) => void>} */
  waiting = new Map();
  asked = 0;
  /** Why it will answer no more. */
  ended = "";

  /** It comes from a blob, as a page on a disk can load no other file. @param {EngineCode} code */
  constructor(code) {
    this.worker = new Worker(
      URL.createObjectURL(new Blob([code.worker], { type: "text/javascript" })),
    );
    this.worker.onmessage = ({ data }) => {
      this.waiting.get(data.id)?.(data);
      this.waiting.delete(data.id);
    };
    this.worker.onerror = (event) => this.end(event.message || "the browser has stopped it");
    this.worker.postMessage({ wasm: code.wasm });
  }

  /**
   * `changes` are made first. It rejects with the cause.
   * @type {(route: string, body: string, changes?: Changes) => Promise<Answer>}
   */
  async ask(route, body, changes) {
    if (this.ended) throw new Error(this.ended);
    const id = ++this.asked;
    this.worker.postMessage({ id, route, body, changes });
    /** @type {Reply} */
    const reply = await new Promise((resolve) => this.waiting.set(id, resolve));
    if ("error" in reply) throw new Error(reply.error);
    return reply;
  }

  /** @param {string} error */
  end(error) {
    this.ended = error;
    this.worker.terminate();
    for (const [id, resolve] of this.waiting) resolve({ id, error });
    this.waiting.clear();
  }
}
