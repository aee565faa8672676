// The page's end of workbench/editor.cpp. The server owns each file's text; this sends it what
// is typed, and keeps that until the server has it. It knows nothing of the DOM or of HTTP.
import { Queue } from "./queue.js";

/**
 * @typedef {object} Conflict
 * @property {number} number
 * @property {"disk" | "page" | "set aside"} origin of the other text
 * @property {{line: number, mine: string[], theirs: string[]}[]} differences
 *
 * @typedef {object} SourceDocument
 * @property {string} name
 * @property {string} label as much of the name as tells it from the others
 * @property {string} text with LF line ends
 * @property {number} version of the server's text that this is, or was typed over
 * @property {boolean} edited since it was read or saved
 * @property {boolean} deleted from the disk
 * @property {boolean} assembled whether it is the text that runs
 * @property {boolean} unused by the program, and by the latest attempt to assemble one
 * @property {boolean} setAside whether a text that was dropped can be brought back
 * @property {Conflict} [conflict]
 *
 * @typedef {{file: string, line: number, severity: "error" | "warning" | "note", message: string}}
 *   Diagnostic
 *
 * @typedef {{file: string, page: string, version: number}} Seen
 * @typedef {Seen & {number: number, text: string, caretLine?: number}} Edit
 * @typedef {"mine" | "theirs" | "both"} Choice
 *
 * @typedef {{name: "look" | "reload"}
 *   | {name: "save", files: Seen[]}
 *   | {name: "resolve", file: string, conflict: number, choice: Choice}
 *   | {name: "bring back", file: string}} DocumentAction
 *
 * The edits are made first. An answer leaves out each text whose version is known.
 * @typedef {DocumentAction & {edits: Edit[], known?: Record<string, number>}} DocumentRequest
 *
 * @typedef {object} DocumentAnswer
 * @property {(Omit<SourceDocument, "text"> & {text?: string})[]} documents
 * @property {Diagnostic[]} diagnostics of the latest assembly
 * @property {number} revision of the program that is loaded
 * @property {string[]} errors
 */

export class Documents {
  /** @type {Map<string, SourceDocument>} by name */
  all = new Map();
  /** @type {Diagnostic[]} */
  diagnostics = [];
  revision = 0;
  /** @type {Edit[]} what the server may not have yet */
  unsent = [];
  /** @type {WeakSet<Edit>} those that changed the number of lines */
  reshaping = new WeakSet();
  /** How many edits this page has made. */
  typed = 0;
  /** Whether the latest request went unanswered. */
  cutOff = false;
  page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  requests = new Queue();

  /**
   * @param {(request: DocumentRequest) => Promise<DocumentAnswer>} post
   * @param {() => void} changed
   */
  constructor(post, changed) {
    this.post = post;
    this.changed = changed;
  }

  /**
   * The caret's line, from 0, tells which of several equal lines is the new one.
   * @type {(name: string, text: string, caretLine?: number) => Promise<string[]>}
   */
  edit(name, text, caretLine) {
    const file = this.all.get(name);
    if (!file) throw new Error(`${name} is not open`);
    const whole = text.replace(/\p{Surrogate}/gu, "\ufffd"); // half a character is not JSON
    const edit = { ...this.seen(file), number: ++this.typed, text: whole, caretLine };
    // An edit replaces those before it, but the server follows lines by the few that split or join.
    const earlier = this.unsent.filter((other) => other.file === name && other.page === this.page);
    const kept = earlier.filter((other) => this.reshaping.has(other)).slice(-4);
    this.unsent = [...this.unsent.filter((other) => !earlier.includes(other)), ...kept, edit];
    if (text.split("\n").length !== file.text.split("\n").length) this.reshaping.add(edit);
    Object.assign(file, { text, edited: true, assembled: false });
    this.changed();
    return this.ask(() => (this.unsent.length > 0 ? { name: "look" } : undefined));
  }

  /** The last edit of each file that the server may not have. */
  lastUnsent() {
    return [...new Map(this.unsent.map((edit) => [edit.page + edit.file, edit])).values()];
  }

  /** Hears what other pages and the disk have changed. */
  look() {
    return this.ask(() => ({ name: "look" }));
  }

  /** Each edited file, and the one that is named even if it has no edits. @param {string} name */
  save(name) {
    return this.ask(() => {
      const wanted = [...this.all.values()].filter((file) => file.edited || file.name === name);
      return { name: "save", files: wanted.map((file) => this.seen(file)) };
    });
  }

  reload() {
    return this.ask(() => ({ name: "reload" }));
  }

  /** @type {(file: string, conflict: Conflict, choice: Choice) => Promise<string[]>} */
  resolve(file, { number }, choice) {
    return this.ask(() => ({ name: "resolve", file, conflict: number, choice }));
  }

  /** @param {string} file */
  bringBack(file) {
    return this.ask(() => ({ name: "bring back", file }));
  }

  /** @type {(file: SourceDocument) => Seen} */
  seen({ name, version }) {
    return { file: name, page: this.page, version };
  }

  /**
   * @param {() => DocumentAction | undefined} makeAction when its turn comes
   * @returns {Promise<string[]>} what went wrong
   */
  ask(makeAction) {
    return this.requests.add(async () => {
      const action = makeAction();
      if (!action) return [];
      const edits = [...this.unsent];
      const known = Object.fromEntries([...this.all].map(([name, file]) => [name, file.version]));
      const answer = await this.post({ ...action, edits, known }).catch(() => undefined);
      this.cutOff = !answer;
      if (answer) {
        this.unsent = this.unsent.filter((edit) => !edits.includes(edit));
        this.take(answer);
      }
      this.changed();
      return answer?.errors ?? ["mipsoc does not answer"];
    });
  }

  /** A file that has been typed in since the request stays as it is. @param {DocumentAnswer} answer */
  take({ documents, diagnostics, revision }) {
    const before = this.all;
    this.all = new Map();
    for (const file of documents) {
      this.all.set(file.name, { ...file, text: file.text ?? before.get(file.name)?.text ?? "" });
    }
    for (const { file } of this.unsent) {
      const typedIn = before.get(file);
      if (typedIn) this.all.set(file, typedIn);
    }
    Object.assign(this, { diagnostics, revision });
  }
}
