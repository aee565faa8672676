// The Files button: the files and the settings of the project that is open.
import { strToU8 } from "fflate";
import { counted, html, table } from "../workbench/page/dom.js";
import { download } from "../workbench/page/transport.js";
import { linkTo } from "./address.js";
import { Dialog } from "./dialog.js";
import {
  checkFiles,
  isSource,
  readFiles,
  sameBytes,
  settingsFile,
  textOf,
  zipOf,
} from "./project.js";

/** @import { Changes, Files } from "./project.js" */
/** @import { Details, Work } from "./work.js" */

/**
 * What the dialogs need of the page.
 * @typedef {object} Host
 * @property {Work} work
 * @property {() => Promise<unknown>} catchUp brings the project's files up to date
 * @property {(changes: Changes, details?: Details) => Promise<string>} change makes them, starts the
 *   run afresh, and gives what stands in its way
 * @property {(path: string) => Promise<void>} edit
 */

/** Longer ones do not survive being pasted into a message. */
const longestLink = 60_000;

const keeping =
  "Each change is kept at once, but only in this browser. Closing a private window, clearing the " +
  "browser's data or, in Safari, a week away erases it. Download what matters.";

export class FilesDialog {
  dialog = new Dialog("files", "Files", () => this.show());
  settings = document.createElement("textarea");
  /** What the settings' field was last given. Typing that is not yet applied stays in it. */
  settingsShown = "";

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.project = host.work.project;
    Object.assign(this.settings, {
      id: "settings",
      rows: 4,
      spellcheck: false,
      ariaLabel: "Settings",
    });
    this.settings.placeholder = "For example:\nreg = a0=5\nbitmap = 512x256:8@0x10010000";
  }

  async show(alarm = "") {
    await this.host.catchUp();
    this.draw(alarm);
    this.dialog.show();
  }

  /** @type {(changes: Changes, details?: Details) => Promise<void>} */
  async change(changes, details) {
    this.draw(await this.host.change(changes, details));
  }

  /** @param {Files} added */
  async add(added) {
    const { files } = this.project;
    await this.host.catchUp();
    checkFiles(new Map([...files, ...added]));
    const replaced = [...added.keys()].filter(
      (path) => files.has(path) && !sameBytes(files.get(path), added.get(path)),
    );
    if (replaced.length === 0 || confirm(`Replace ${replaced.join(", ")}?`))
      await this.change(added);
  }

  async newFile() {
    const path = prompt("The new file's name:")?.trim();
    if (!path) return;
    if (this.project.files.has(path)) throw new Error(`there is already a ${path}`);
    await this.add(new Map([[path, new Uint8Array()]]));
    await this.edit(path);
  }

  /** @param {string} path */
  async edit(path) {
    this.dialog.element.close();
    await this.host.edit(path);
  }

  async rename() {
    const name = prompt("The project's name:", this.project.name)?.trim();
    if (name) await this.host.work.keep(new Map(), { name });
    this.draw();
  }

  /** A program may have written more since the dialog was drawn. @param {string} [path] or all */
  async download(path) {
    await this.host.catchUp();
    const { name, files } = this.project;
    if (path) download(path.replace(/.*\//, ""), files.get(path) ?? new Uint8Array());
    else download(`${name}.zip`, zipOf(this.project));
  }

  async copyLink() {
    const link = linkTo(this.project);
    if (link.length > longestLink)
      throw new Error("the files are too large for a link; download them");
    const field = document.createElement("input");
    Object.assign(field, { id: "link", value: link, readOnly: true, ariaLabel: "Link" });
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const reach =
      location.protocol === "file:" ? ", on a computer that has this page in the same place" : "";
    this.dialog.say(
      `${copied ? "Copied. " : ""}This opens the files and the machine as they are now${reach}:`,
    );
    this.dialog.message.append(field);
    field.select();
  }

  /** @type {(path: string, bytes: Uint8Array) => HTMLElement[]} */
  rowOf(path, bytes) {
    const { dialog } = this;
    const { sources } = this.project;
    const others = sources.filter((source) => source !== path);
    const only = others.length === 0;
    const box = document.createElement("input");
    Object.assign(box, { type: "checkbox", checked: sources.includes(path), disabled: only });
    box.ariaLabel = `Assemble ${path}`;
    box.onchange = dialog.guarded(() =>
      this.change(new Map(), { sources: box.checked ? [...others, path] : others }),
    );
    const remove = () =>
      confirm(`Delete ${path}?`) && this.change(new Map([[path, undefined]]), { sources: others });
    const isText = isSource(path) || (bytes.length < 1e6 && !bytes.includes(0));
    const mayBeCode = box.checked || (isText && !/\.(ini|md)$/i.test(path));
    return [
      html("td", { title: counted(bytes.length, "byte") }, path),
      html("td", {}, mayBeCode ? box : ""),
      html(
        "td",
        {},
        dialog.button("Download", () => this.download(path), `Download ${path}`),
        isText && path !== settingsFile
          ? dialog.button("Edit", () => this.edit(path), `Edit ${path}`)
          : "",
        only ? "" : dialog.button("Delete", remove, `Delete ${path}`),
      ),
    ];
  }

  draw(alarm = "") {
    const { dialog, settings } = this;
    const { name, files } = this.project;
    const text = textOf(files, settingsFile);
    if (text !== this.settingsShown) settings.value = this.settingsShown = text;
    const apply = () => this.change(new Map([[settingsFile, strToU8(settings.value)]]));
    const rows = [...files]
      .sort(([a], [b]) => a.localeCompare(b))
      .map((file) => this.rowOf(...file));
    dialog.say(alarm, true);
    dialog.redraw(
      html("h3", {}, name),
      html(
        "p",
        {},
        dialog.button("Download all", () => this.download()),
        dialog.button("Copy link", () => this.copyLink()),
        dialog.picker("Add files…", async (picked) => this.add((await readFiles(picked)).files)),
        dialog.button("New file…", () => this.newFile()),
        dialog.button("Rename…", () => this.rename()),
      ),
      html("p", { class: "dim" }, this.host.work.trouble ? "" : keeping),
      table(["File", "Assemble", ""], rows),
      html("h3", {}, "Settings"),
      html(
        "p",
        { class: "dim" },
        "Options of mipsoc run, one to a line. The Machine tab's come here too.",
      ),
      settings,
      dialog.button("Apply", apply),
    );
  }
}
