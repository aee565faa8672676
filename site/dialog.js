// The site's dialogs, each with a button in the page's header.
import { html } from "../workbench/page/dom.js";

export class Dialog {
  element = document.createElement("dialog");
  body = html("div");
  message = html("p", { class: "message", role: "status" });

  /**
   * @param {string} id
   * @param {string} title
   * @param {() => unknown} show
   */
  constructor(id, title, show) {
    const close = html("button", {}, "Close");
    close.onclick = () => this.element.close();
    Object.assign(this.element, { id, className: "site", ariaLabel: title });
    this.element.append(
      html("div", { class: "title" }, html("h2", {}, title), close),
      this.message,
      this.body,
    );
    document.body.append(this.element);

    this.opener = html("button", { id: `show-${id}` }, title);
    this.opener.onclick = show;
    document.getElementById("site-buttons")?.append(this.opener);
  }

  show() {
    if (!this.element.open) this.element.showModal();
  }

  /** @type {(text: string, alarm?: boolean) => void} */
  say(text, alarm = false) {
    this.message.textContent = text;
    this.message.classList.toggle("alarm", alarm);
    if (text) this.element.scrollTop = 0;
  }

  /** What it throws is said. @type {(action: () => unknown) => () => Promise<void>} */
  guarded = (action) => async () => {
    this.say("");
    this.element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      this.say(`Not done: ${error instanceof Error ? error.message : error}.`, true);
    }
    this.element.ariaBusy = "false";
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

  /** The focus stays with the control of the same name. @param {HTMLElement[]} children */
  redraw(...children) {
    const name = document.activeElement?.ariaLabel;
    this.body.replaceChildren(...children);
    const same = name && this.body.querySelector(`[aria-label="${CSS.escape(name)}"]`);
    if (same instanceof HTMLElement) same.focus();
  }
}
