// The Open button: examples, the person's own files, and the work that the browser has kept.
import { html } from "../workbench/page/dom.js";
import { bareAddress, emptyProject, openProject, queryOf } from "./address.js";
import { Dialog } from "./dialog.js";
import { projectOf } from "./project.js";
import { keptProjects, useShelf } from "./shelf.js";

/** @import { Example } from "./address.js" */
/** @import { Label } from "./shelf.js" */
/** @import { Work } from "./work.js" */

export class OpenDialog {
  dialog = new Dialog("open", "Open", () => this.show());

  /**
   * @param {Work} work
   * @param {Example[]} examples
   */
  constructor(work, examples) {
    this.work = work;
    this.examples = examples;
  }

  async show() {
    const { dialog, examples } = this;
    const kept = await keptProjects();
    const open = async (/** @type {File[]} */ picked) => openProject(await projectOf(picked));
    const groups = [...new Set(examples.map(({ group }) => group))].flatMap((group) => [
      html("h3", {}, group),
      html(
        "ul",
        { class: "examples" },
        ...examples
          .filter((example) => example.group === group)
          .map(({ id, name, about }) =>
            html(
              "li",
              {},
              html("a", { href: queryOf(id) }, name),
              html("span", { class: "dim" }, about),
            ),
          ),
      ),
    ]);
    dialog.say("");
    dialog.redraw(
      html(
        "p",
        {},
        dialog.button("An empty file", () => openProject(emptyProject())),
        dialog.picker("Files or a zip…", open),
        dialog.picker("A folder…", open, true),
      ),
      ...(kept.length > 0 ? [html("h3", {}, "Your work")] : []),
      html("ul", { class: "examples" }, ...kept.map((label) => this.itemOf(label))),
      ...groups,
    );
    dialog.show();
  }

  /** @param {Label} label */
  itemOf({ id, name, changed }) {
    const remove = async () => {
      if (!confirm(`Delete your work on ${name} from this browser?`)) return;
      await useShelf("readwrite", (shelf) => shelf.remove(id));
      if (id === this.work.id) location.assign(bareAddress());
      else await this.show();
    };
    const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const button = this.dialog.button("Delete", remove, `Delete your work on ${name}`);
    button.className = "link";
    return html(
      "li",
      {},
      html("a", { href: queryOf(id) }, name),
      html("span", { class: "dim" }, `${when} `, button),
    );
  }
}
