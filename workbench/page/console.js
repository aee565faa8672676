// What the program has printed, and the field that gives it input.
import { byId, html } from "./dom.js";
import { tabStore } from "./storage.js";

/** @import { Command } from "./live_types.js" */

/** A line that is half typed outlasts a reload. @param {(input: Command) => void} give */
export function makeConsole(give) {
  const field = byId("input", HTMLInputElement);
  const key = `input ${location.search}`;
  field.value = tabStore.get(key);
  addEventListener("pagehide", () => tabStore.set(key, field.value));
  byId("input-form").onsubmit = (event) => {
    event.preventDefault();
    give({ name: "input", text: `${field.value}\n` });
    field.value = "";
  };
  byId("end-input").onclick = () => give({ name: "end input" });
}

/** @type {(text: string, wantsInput: boolean) => void} */
export function drawConsole(text, wantsInput) {
  byId("input").classList.toggle("wanted", wantsInput);
  const panel = byId("console");
  if (panel.textContent === text) return;
  // In blocks, of which only those in view are laid out, as there may be a megabyte.
  const blocks = text.match(/[^]{1,4000}(\n|$)|[^]{1,4000}/gu) ?? [];
  panel.replaceChildren(...blocks.map((block) => html("div", {}, block)));
  panel.scrollTop = panel.scrollHeight;
}
