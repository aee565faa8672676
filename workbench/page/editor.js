// Edits the program's files. The assembler's messages show on their lines.
import { CodeArea } from "./code_area.js";
import { conflictView } from "./conflict.js";
import { Documents } from "./documents.js";
import { byId, html } from "./dom.js";
import { isEditing, offerFiles } from "./file_chooser.js";
import { browserStore } from "./storage.js";
import { postJson } from "./transport.js";

/** @import { Diagnostic, SourceDocument } from "./documents.js" */

/**
 * What the editor needs of the workbench.
 * @typedef {object} EditorHost
 * @property {() => Promise<boolean>} assemble whether a new program has been loaded
 * @property {(text: string, alarm?: boolean) => void} say
 * @property {<T>(work: Promise<T>) => Promise<T>} busyWith
 * @property {(revision: number) => void} programIs
 * @property {() => string} fileShown in the source panel
 * @property {() => number} topLine there
 * @property {(name: string) => void} showFile there
 * @property {(name: string) => number[]} breakpoints their lines in the program that is loaded
 * @property {(name: string, line: number, on: boolean) => void} setBreakpoint
 */

const saved = "Saved.";
const unsentKey = () => `unsent ${location.search}`;

export class Editor {
  /** The document in the code area. Whatever is typed goes to it. */
  shown = "";
  /** Why the latest request failed. */
  trouble = "";
  /** How many times this page has asked for one. */
  assemblies = 0;
  /** @type {Map<string, string>} what each panel was last drawn from */
  drawn = new Map();
  /** @type {(file: SourceDocument) => HTMLElement[]} the site can offer to put it in the program */
  aboutUnused = () => [];
  documents = new Documents(
    (request) => postJson("documents", request),
    () => this.draw(),
  );
  text = new CodeArea({
    typed: (text, line) => this.host.busyWith(this.documents.edit(this.shown, text, line)),
    assemble: () => this.host.busyWith(this.assemble()),
    setBreakpoint: (line, on) => {
      if (on && !this.documents.all.get(this.shown)?.assembled)
        this.host.say("Assemble first: a breakpoint goes in the program that is loaded.", true);
      else this.host.setBreakpoint(this.shown, line, on);
    },
  });

  /** @param {EditorHost} host */
  constructor(host) {
    this.host = host;
    const save = () => host.busyWith(this.save());
    byId("edit").onclick = () => this.open(host.fileShown(), host.topLine());
    byId("assemble").onclick = () => host.busyWith(this.assemble());
    byId("save").onclick = save;
    byId("reload").onclick = () => host.busyWith(this.reload());
    byId("close-editor").onclick = () => this.close();
    // Typing goes on in the text after a click, or its letters would be shortcuts.
    for (const id of ["assemble", "save", "reload", "notices"])
      byId(id).addEventListener("click", ({ target }) => {
        if (target instanceof HTMLButtonElement) this.text.focus();
      });
    addEventListener("keydown", (event) => {
      if (!["s", "S"].includes(event.key) || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    });
    addEventListener("beforeunload", (event) => this.hasEdits() && event.preventDefault());
    addEventListener("pagehide", () => this.handOver());
  }

  /** Opens on the first message, if the assembler has any. */
  async start() {
    const left = browserStore.keysWith(unsentKey());
    this.documents.unsent = left.flatMap((key) => JSON.parse(browserStore.get(key) || "[]"));
    await this.documents.look();
    if (!this.documents.cutOff) for (const key of left) browserStore.set(key, "");
    this.revealFirst();

    const look = async () => {
      await this.documents.look();
      this.host.programIs(this.documents.revision);
    };
    const keepLooking = () => setTimeout(() => look().finally(keepLooking), 1000);
    keepLooking();
    addEventListener("focus", look);
  }

  /** The last keystrokes of a page that is going. A browser sends 64 KiB at most after that. */
  handOver() {
    const edits = this.documents.lastUnsent();
    if (edits.length === 0) return;
    postJson("documents", { name: "look", edits }, { keepalive: true }).catch(() => {});
    browserStore.set(unsentKey() + this.documents.page, JSON.stringify(edits));
  }

  files() {
    return [...this.documents.all.values()];
  }

  fileInView() {
    return isEditing() ? this.shown : this.host.fileShown();
  }

  hasEdits() {
    return this.files().some(({ edited }) => edited);
  }

  /** @type {(failure: string, errors: string[]) => boolean} whether there were none */
  report(failure, errors) {
    this.trouble = errors.length > 0 ? `${failure}: ${errors.join("; ")}.` : "";
    if (this.trouble) this.host.say(this.trouble, true);
    this.draw();
    return !this.trouble;
  }

  /** Whether the program that is loaded has another text than the editor. */
  isAhead() {
    return this.files().some(({ assembled }) => !assembled);
  }

  /**
   * After an error it opens there. A program that is to run is not held up by warnings.
   * @param {"close" | "stay" | "run"} next
   * @returns {Promise<boolean>} whether a new program has been loaded
   */
  async assemble(next = "close") {
    const { typed } = this.documents;
    if (!this.report("Not assembled", await this.documents.look())) return false;
    const loaded = await this.host.assemble();
    ++this.assemblies;
    await this.documents.look();
    const stillTyping = typed !== this.documents.typed; // and the caret must stay there
    if (stillTyping || (loaded && next === "run")) return loaded;
    if (!this.revealFirst() && loaded && next === "close") this.close();
    return loaded;
  }

  async save() {
    if (this.documents.all.size === 0) return; // an ELF file has none
    const errors = await this.documents.save(this.fileInView());
    if (this.report("Not saved", errors) && !this.hasEdits()) this.host.say(saved);
    const torn = this.files().filter(({ conflict }) => conflict);
    if (errors.length > 0 && torn.length > 0 && !isEditing()) this.open(torn[0].name);
  }

  async reload() {
    if (this.hasEdits() && !confirm("Set your edits aside, and read the files again?")) return;
    if (this.report("Not reloaded", await this.documents.reload())) await this.assemble("stay");
  }

  /** @type {(name: string, topLine?: number) => void} */
  open(name, topLine) {
    const file = this.documents.all.get(name) ?? this.files()[0];
    if (!file) return;
    const staying = isEditing() && file.name === this.shown;
    document.body.classList.add("is-editing");
    this.shown = file.name;
    if (!staying) this.text.open(file.name, file.text, topLine);
    this.draw();
    this.text.focus();
  }

  close() {
    if (!isEditing()) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    document.body.classList.remove("is-editing");
    this.host.showFile(this.shown);
    this.draw();
  }

  /** @returns {boolean} whether there is one */
  revealFirst() {
    const { diagnostics } = this.documents;
    const first = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
    if (first) this.reveal(first);
    return Boolean(first);
  }

  /** @param {Diagnostic} diagnostic */
  reveal({ file, line }) {
    this.open(file);
    this.text.goToLine(line);
  }

  draw() {
    const { all, diagnostics } = this.documents;
    const files = this.files();
    const file = all.get(this.shown);
    if (isEditing() && !file) return this.open(""); // the program no longer includes it
    if (isEditing() && file) {
      const messagesOf = (/** @type {string} */ name) => diagnostics.filter((d) => d.file === name);
      const tabs = files.map((f) => ({ ...f, faulty: messagesOf(f.name).length > 0 }));
      offerFiles(tabs, files.indexOf(file), (n) => this.open(files[n].name));
      this.text.update(file.text);
      this.text.drawMessages(messagesOf(file.name), this.assemblies);
      this.drawBreakpoints();
    }
    const unsaved =
      files.some((f) => f.edited || f.conflict) || all.get(this.fileInView())?.deleted;
    if (unsaved && byId("status").textContent === saved) this.host.say("");
    this.drawMarks(files);
    this.drawNotices(files);
    this.drawOnChange("diagnostics", [diagnostics, files.map(({ label }) => label)], () =>
      diagnostics.map((diagnostic) => {
        const { line, severity, message } = diagnostic;
        const place = `${all.get(diagnostic.file)?.label}${line > 0 ? `:${line}` : ""}`;
        const kind = html("span", { class: "alarm" }, `${place}: ${severity}: `);
        const button = html("button", {}, kind, message);
        button.onclick = () => this.reveal(diagnostic);
        return button;
      }),
    );
  }

  drawBreakpoints() {
    const file = this.documents.all.get(this.shown);
    if (isEditing() && file)
      this.text.drawBreakpoints(this.host.breakpoints(file.name), file.assembled);
  }

  /** @param {SourceDocument[]} files */
  drawMarks(files) {
    /** @type {(mark: string, marked: SourceDocument[]) => string} */
    const named = (mark, marked) => {
      const which = files.length > 1 ? ` (${marked.map(({ label }) => label).join(", ")})` : "";
      return marked.length > 0 ? mark + which : "";
    };
    const marks = [
      this.isAhead() && "not assembled",
      named(
        "not saved",
        files.filter(({ edited }) => edited),
      ),
    ];
    byId("edit-state").textContent = marks.filter(Boolean).join(", ");
  }

  /** @param {SourceDocument[]} files */
  drawNotices(files) {
    const { documents, host } = this;
    const shown = isEditing() ? this.shown : "";
    /** @type {(request: Promise<string[]>) => void} */
    const act = (request) =>
      void host.busyWith(request.then((errors) => this.report("Not done", errors) && host.say("")));
    /** @type {(text: string, label: string, action: () => void) => HTMLElement} */
    const offer = (text, label, action) => {
      const button = html("button", {}, label);
      button.onclick = action;
      return html("p", {}, `${text} `, button);
    };
    /** @type {(file: SourceDocument) => HTMLElement[]} */
    const noticesOf = (file) => {
      const { name, label, conflict, deleted, setAside, unused } = file;
      if (conflict && name === shown)
        return conflictView(label, conflict, (side) =>
          act(documents.resolve(name, conflict, side)),
        );
      if (conflict) return [offer(`${label} has two texts.`, "Choose", () => this.open(name))];
      if (deleted) {
        const restore = () => (this.open(name), host.busyWith(this.save()));
        return [offer(`${label} has been deleted from the disk.`, "Write it again", restore)];
      }
      if (name !== shown) return [];
      const bringBack = () => act(documents.bringBack(name));
      return [
        ...(unused ? this.aboutUnused(file) : []),
        ...(setAside
          ? [offer("An earlier text has been set aside.", "Bring it back", bringBack)]
          : []),
      ];
    };
    const alarm = documents.cutOff
      ? "mipsoc does not answer. What you type is in this page alone, so copy it before you leave."
      : files.some(({ conflict }) => conflict)
        ? ""
        : this.trouble;
    const state = files.map((f) => [f.name, f.label, f.conflict, f.deleted, f.setAside, f.unused]);
    this.drawOnChange("notices", [alarm, shown, state], () => [
      ...(alarm ? [html("p", { class: "alarm" }, alarm)] : []),
      ...files.flatMap(noticesOf),
    ]);
  }

  /**
   * A button that is replaced loses its focus, and a click that has begun.
   * @type {(id: string, state: unknown, children: () => HTMLElement[]) => void}
   */
  drawOnChange(id, state, children) {
    const text = JSON.stringify(state);
    if (text !== this.drawn.get(id)) byId(id).replaceChildren(...children());
    this.drawn.set(id, text);
  }
}
