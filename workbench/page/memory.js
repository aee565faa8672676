// The workbench's table of memory.
import { byId, hex, html, table } from "./dom.js";
import { browserStore } from "./storage.js";

/** @import { LiveProgram, Memory, Question } from "./live_types.js" */

export class MemoryPanel {
  /** @type {Set<number>} */
  watched = new Set();
  /** @type {Question} */
  question = {};
  /** @type {LiveProgram | undefined} */
  program;
  address = 0;
  decimal = byId("memory-decimal", HTMLInputElement);

  /** @param {() => void} refresh */
  constructor(refresh) {
    const field = byId("memory-at", HTMLInputElement);
    /** @param {Question} question */
    const show = (question) => {
      this.question = question;
      refresh();
    };
    byId("memory-form").onsubmit = (event) => event.preventDefault();
    field.oninput = () => field.setCustomValidity("");
    field.onchange = () => {
      const text = field.value.trim();
      const register = this.program?.registers.indexOf(text) ?? -1;
      const address =
        this.program?.labels.find(({ name }) => name === text)?.address ?? Number(text);
      if (register >= 0) show({ memoryRegister: register });
      else if (text && address >>> 0 === address) show({ memoryAddress: address });
      else field.setCustomValidity("Give a label, a register, or an address like 0x10010000.");
      field.reportValidity();
    };
    /** @param {number} memoryAddress */
    const turnTo = (memoryAddress) => ((field.value = hex(memoryAddress)), show({ memoryAddress }));
    byId("memory-up").onclick = () => turnTo(Math.max(this.address - 128, 0));
    byId("memory-down").onclick = () => turnTo(this.address + 128);
    this.decimal.checked = Boolean(browserStore.get("decimal"));
    this.decimal.onchange = () => {
      browserStore.set("decimal", this.decimal.checked ? "yes" : "");
      refresh();
    };
  }

  /** @param {LiveProgram} program */
  load(program) {
    this.program = program;
    const names = ["$sp", ...program.labels.map(({ name }) => name).slice(0, 500)];
    byId("labels").replaceChildren(...names.map((value) => html("option", { value })));
  }

  /**
   * @param {Memory} memory
   * @param {Memory} [before]
   */
  draw({ address, words, sp }, before) {
    this.address = address;
    const decimal = this.decimal.checked;
    const cells = words.map((word, n) => {
      const at = address + 4 * n;
      if (word === null) return html("td", { class: "dim", title: "Nothing is here." }, "--------");
      const label = this.program?.labels.find((candidate) => candidate.address === at)?.name;
      const bytes = String.fromCharCode(...new Uint8Array(Uint32Array.of(word).buffer));
      const [text, other] = decimal
        ? [String(word | 0), hex(word)]
        : [hex(word).slice(2), word | 0];
      const title = `${label ?? hex(at)}: ${other}, "${bytes.replace(/[^ -~]/g, ".")}"`;
      const cell = html("td", { class: "watchable", title, "data-address": at }, text);
      cell.classList.toggle("changed", (before?.words[(at - before.address) / 4] ?? word) !== word);
      cell.classList.toggle("watched", this.watched.has(at));
      return cell;
    });
    const marks = [{ name: "$sp", address: sp }, ...(this.program?.labels ?? [])];
    const rows = Array.from({ length: words.length / 4 }, (_, row) => [
      html("td", { class: "dim" }, hex(address + 16 * row)),
      ...cells.slice(4 * row, 4 * row + 4),
      marks
        .filter((mark) => mark.address >>> 4 === (address >>> 4) + row)
        .map((mark) => `${mark.name} +${(mark.address % 16).toString(16)}`)
        .join(", "),
    ]);
    const digits = Math.max(8, ...cells.map((cell) => cell.textContent?.length ?? 0));
    byId("memory").style.setProperty("--digits", String(digits));
    byId("memory").replaceChildren(table(["Address", "+0", "+4", "+8", "+c", "Here"], rows));
  }
}
