// What the person must know stands over the page.
import { html } from "../workbench/page/dom.js";

/** @import { Work } from "./work.js" */

export class Banner {
  element = html("div", { id: "banner", role: "alert" });

  /** @param {Work} work */
  constructor(work) {
    document.querySelector("header")?.after(this.element);
    const warning = html("p", { class: "alarm" });
    this.element.append(warning);
    const draw = () => {
      const text =
        work.trouble &&
        `This browser will not keep your work: ${work.trouble}. Download it, under Files, before you leave.`;
      if (text !== warning.textContent) warning.textContent = text;
      if (work.notice) this.tell(work.notice);
      work.notice = "";
    };
    work.addEventListener("change", draw);
    draw();
  }

  /** It stays until it is dismissed. @type {(text: string, ...buttons: HTMLElement[]) => HTMLElement} */
  tell(text, ...buttons) {
    const close = html("button", {}, "OK");
    const line = html("p", {}, text, close, ...buttons);
    close.onclick = () => line.remove();
    this.element.append(line);
    return line;
  }
}
