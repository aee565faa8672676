// The Files button: this project's files and settings, and other work to open.
import { strFromU8, strToU8 } from "fflate";
import { counted, html, table } from "../workbench/page/dom.js";
import { download } from "../workbench/page/transport.js";
import { emptyProject, linkTo, openProject, queryOf } from "./address.js";
import { checkFiles, projectOf, readFiles, sameBytes, settingsFile, zipOf } from "./project.js";
import { shelf } from "./shelf.js";

/** @import { Example } from "./address.js" */
/** @import { Stored, Work } from "./shelf.js" */

/** Longer addresses are cut short by some browsers. */
const longestLink = 60_000;

/** With a button in the header. @type {(id: string, title: string) => {button: HTMLElement, dialog: HTMLDialogElement, body: HTMLElement}} */
export function makeDialog(id, title) {
  const button = html("button", { id: `show-${id}`, class: "site" }, title);
  const close = html("button", {}, "Close");
  const body = html("div");
  const dialog = document.createElement("dialog");
  Object.assign(dialog, { id, className: "site", ariaLabel: title });
  dialog.append(html("h2", {}, title, close), body);
  close.onclick = () => dialog.close();
  dialog.onkeydown = (event) => event.stopPropagation(); // or its keys would be shortcuts
  document.body.append(dialog);
  (
    [...document.querySelectorAll("button.site")].pop() ?? document.querySelector("header > *")
  )?.after(button);
  return { button, dialog, body };
}

export class FilesDialog {
  message = html("p", { id: "files-message", role: "status" });

  /**
   * @param {Work} work
   * @param {Example[]} examples
   * @param {() => Promise<unknown>} catchUp brings the project's files up to date
   */
  constructor(work, examples, catchUp) {
    this.work = work;
    this.examples = examples;
    this.catchUp = catchUp;
    const { button, dialog, body } = makeDialog("files", "Files");
    this.dialog = dialog;
    this.body = body;
    button.onclick = () => this.show();
  }

  async show(alarm = "") {
    await this.catchUp();
    const stored = await shelf.all().catch(() => []);
    this.say(alarm, true);
    this.body.replaceChildren(
      this.message,
      html("div", { class: "columns" }, this.thisWork(), this.otherWork(stored)),
    );
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @type {(text: string, alarm?: boolean) => void} */
  say(text, alarm = false) {
    Object.assign(this.message, { textContent: text, className: alarm ? "alarm" : "" });
  }

  /** @type {(action: () => unknown) => () => Promise<void>} */
  guarded = (action) => async () => {
    try {
      await action();
    } catch (error) {
      this.say(`Not done: ${error instanceof Error ? error.message : error}.`, true);
    }
  };

  /** @type {(label: string, action: () => unknown, name?: string) => HTMLElement} */
  button(label, action, name = label) {
    const button = html("button", { "aria-label": name }, label);
    button.onclick = this.guarded(action);
    return button;
  }

  /** @type {(label: string, take: (files: File[]) => unknown, folder?: boolean) => HTMLElement} */
  picker(label, take, folder = false) {
    const input = document.createElement("input");
    Object.assign(input, { type: "file", multiple: true, webkitdirectory: folder });
    input.onchange = this.guarded(() => take([...(input.files ?? [])]));
    return this.button(label, () => ((input.value = ""), input.click()));
  }

  /**
   * The engine starts afresh on the changed project.
   * @type {(files: Map<string, Uint8Array | undefined>, sources?: string[]) => Promise<void>}
   */
  async change(files, sources) {
    const { work } = this;
    await this.catchUp();
    if (await work.keep(files, sources)) return location.reload();
    const link = linkTo(work.project);
    work.unkept.clear();
    location.hash = new URL(link).hash;
  }

  /** @param {import("./project.js").Files} added */
  add(added) {
    const { files } = this.work.project;
    checkFiles(new Map([...files, ...added]));
    const replaced = [...added.keys()].filter(
      (path) => files.has(path) && !sameBytes(files.get(path), added.get(path)),
    );
    if (replaced.length === 0 || confirm(`Replace ${replaced.join(", ")}?`))
      return this.change(added);
  }

  /** @param {string} path */
  rowOf(path) {
    const { files, sources } = this.work.project;
    const others = sources.filter((source) => source !== path);
    const box = document.createElement("input");
    const only = others.length === 0;
    Object.assign(box, { type: "checkbox", checked: sources.includes(path), disabled: only });
    box.ariaLabel = `Assemble ${path}`;
    box.onchange = this.guarded(() =>
      this.change(new Map(), box.checked ? [...others, path] : others),
    );
    const bytes = files.get(path) ?? new Uint8Array();
    const remove = () =>
      confirm(`Delete ${path}?`) && this.change(new Map([[path, undefined]]), others);
    return [
      html("td", { title: counted(bytes.length, "byte") }, path),
      html("td", {}, box),
      html(
        "td",
        {},
        this.button(
          "Download",
          () => download(path.replace(/.*\//, ""), bytes),
          `Download ${path}`,
        ),
        only ? "" : this.button("Delete", remove, `Delete ${path}`),
      ),
    ];
  }

  async copyLink() {
    const link = linkTo(this.work.project);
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
    this.say(
      `${copied ? "Copied. " : ""}This opens the files and the machine as they are now${reach}: `,
    );
    this.message.append(field);
    field.select();
  }

  thisWork() {
    const { name, files } = this.work.project;
    const settings = document.createElement("textarea");
    Object.assign(settings, { id: "settings", rows: 4, spellcheck: false, ariaLabel: "Settings" });
    settings.placeholder = "reg = a0=5\nbitmap = 512x256:8@0x10010000";
    settings.value = strFromU8(files.get(settingsFile) ?? new Uint8Array());
    const newFile = () => {
      const path = prompt("The new file's name:")?.trim();
      if (path && files.has(path)) throw new Error(`there is already a ${path}`);
      return path && this.add(new Map([[path, new Uint8Array()]]));
    };
    return html(
      "section",
      {},
      html("h3", {}, name),
      table(
        ["File", "Assemble", ""],
        [...files.keys()].sort().map((path) => this.rowOf(path)),
      ),
      html(
        "p",
        {},
        this.button("Download all", () => download(`${name}.zip`, zipOf(this.work.project))),
        this.button("Copy link", () => this.copyLink()),
        this.picker("Add files…", async (picked) => this.add((await readFiles(picked)).files)),
        this.button("New file…", newFile),
      ),
      html(
        "p",
        { class: "dim" },
        "Each change is kept at once, but only in this browser. Closing a private window, clearing " +
          "its data or, in Safari, a week away erases it. Download what matters.",
      ),
      html("h3", {}, "Settings"),
      settings,
      this.button("Apply", () => this.change(new Map([[settingsFile, strToU8(settings.value)]]))),
    );
  }

  /** @param {Stored[]} stored */
  otherWork(stored) {
    const open = async (/** @type {File[]} */ picked) => openProject(await projectOf(picked));
    const link = (/** @type {{id: string, name: string, about?: string}} */ { id, name, about }) =>
      html("a", { href: queryOf(id), title: about ?? "" }, name);
    const kept = stored.map((project) => {
      const remove = async () => {
        if (!confirm(`Delete your work on ${project.name} from this browser?`)) return;
        await shelf.remove(project.id);
        if (project.id === this.work.id) location.reload();
        else await this.show();
      };
      const when = new Date(project.changed).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const button = this.button("Delete", remove, `Delete your work on ${project.name}`);
      return html("li", {}, link(project), html("span", { class: "dim" }, ` ${when} `), button);
    });
    const groups = [...new Set(this.examples.map(({ group }) => group))].flatMap((group) => [
      html("h3", {}, group),
      html(
        "p",
        { class: "examples" },
        ...this.examples.filter((one) => one.group === group).map(link),
      ),
    ]);
    return html(
      "section",
      {},
      html("h3", {}, "Start from"),
      html(
        "p",
        {},
        this.button("An empty file", () => openProject(emptyProject())),
        this.picker("Files…", open),
        this.picker("A folder…", open, true),
      ),
      ...groups,
      ...(kept.length > 0 ? [html("h3", {}, "Your work"), html("ul", {}, ...kept)] : []),
    );
  }
}
