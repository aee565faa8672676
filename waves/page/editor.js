// Edits the program's files. The assembler's messages show on their lines.
import { byId, html, replaceAll } from "./dom.js";

/** @import { Diagnostic, LiveProgram, Send } from "./live_types.js" */

export class Editor {
  /** @type {Record<string, string>} the files that have been typed in, by name */
  drafts = {};
  /** @type {Diagnostic[]} */
  diagnostics = [];
  /** @type {LiveProgram | undefined} */
  program;
  area = byId("editor-text", HTMLTextAreaElement);
  chooser = byId("file", HTMLSelectElement);
  unsaved = false;

  /** @param {Send} send */
  constructor(send) {
    const assemble = async () => {
      const { program, diagnostics = [] } = await send({ name: "assemble", files: this.drafts });
      this.showDiagnostics(diagnostics);
      if (program && diagnostics.length === 0) this.close();
    };
    const save = async () => {
      const { error } = await send({ name: "save", files: this.drafts });
      if (!error) byId("status").textContent = "Saved.";
    };
    byId("edit").onclick = () => this.open();
    byId("assemble").onclick = assemble;
    byId("save").onclick = save;
    byId("close-editor").onclick = () => this.close();
    byId("reload").onclick = async () => {
      if (this.unsaved && !confirm("Drop your edits, and read the files again?")) return;
      this.drafts = {};
      await send({ name: "reload" });
      this.showDiagnostics([]);
      this.showFile();
    };
    this.chooser.addEventListener("change", () => this.showFile());
    this.area.onscroll = () => (byId("editor-lines").scrollTop = this.area.scrollTop);
    this.area.oninput = () => {
      this.drafts[this.fileName()] = this.area.value;
      this.unsaved = true;
      this.drawState();
      this.drawLines();
    };
    this.area.onkeydown = (event) => {
      const indent = () => document.execCommand("insertText", false, "\t"); // which can be undone
      /** @type {Record<string, () => unknown>} */
      const actions = event.ctrlKey || event.metaKey ? { Enter: assemble } : { Tab: indent };
      if (!actions[event.key] || event.shiftKey) return;
      event.preventDefault();
      actions[event.key]();
    };
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      save();
    });
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  drawState() {
    const stale = this.program?.files.some(
      ({ name }, n) => name in this.drafts && this.drafts[name] !== this.loadedText(n),
    );
    const marks = [stale && "not assembled", this.unsaved && "not saved"];
    byId("edit-state").textContent = marks.filter(Boolean).join(", ");
  }

  /** With the line ends that a text area gives. @param {number} file */
  loadedText(file) {
    return (this.program?.files[file]?.text ?? "").replaceAll("\r\n", "\n");
  }

  fileName() {
    return this.program?.files[this.chooser.selectedIndex]?.name ?? "";
  }

  open() {
    const { scrollTop } = byId("source");
    document.body.classList.add("is-editing");
    this.showFile();
    this.area.setSelectionRange(0, 0);
    this.area.focus();
    this.area.scrollTop = scrollTop;
  }

  close() {
    document.body.classList.remove("is-editing");
    this.area.blur();
  }

  showFile() {
    this.area.value = this.drafts[this.fileName()] ?? this.loadedText(this.chooser.selectedIndex);
    this.drawLines();
  }

  drawLines() {
    const here = this.diagnostics.filter(({ file }) => file === this.fileName());
    const faulty = new Set(here.map(({ line }) => line));
    const lines = this.area.value
      .split("\n")
      .map((_, n) => html("div", { class: faulty.has(n + 1) ? "error" : "" }, String(n + 1)));
    replaceAll(byId("editor-lines"), lines);
    byId("editor-lines").scrollTop = this.area.scrollTop;
  }

  /** @param {Diagnostic[]} diagnostics */
  showDiagnostics(diagnostics) {
    this.diagnostics = diagnostics;
    const buttons = diagnostics.map((diagnostic) => {
      const { line, error, message } = diagnostic;
      const kind = html(
        "span",
        { class: "alarm" },
        `Line ${line}, ${error ? "error" : "warning"}: `,
      );
      const button = html("button", {}, kind, message);
      button.onclick = () => this.reveal(diagnostic);
      return button;
    });
    byId("diagnostics").replaceChildren(...buttons);
    if (diagnostics.length > 0) this.reveal(diagnostics[0]);
    else this.drawLines();
  }

  /** @param {Diagnostic} diagnostic */
  reveal({ file, line }) {
    const index = this.program?.files.findIndex(({ name }) => name === file) ?? -1;
    if (index < 0) return;
    this.chooser.selectedIndex = index;
    this.chooser.dispatchEvent(new Event("change"));
    const start = this.area.value
      .split("\n")
      .slice(0, Math.max(line - 1, 0))
      .join("\n").length;
    this.area.setSelectionRange(start + 1, start + 1);
    this.area.focus();
    const marked = byId("editor-lines").children[line - 1];
    if (marked instanceof HTMLElement)
      this.area.scrollTop = marked.offsetTop - this.area.clientHeight / 2;
  }
}
