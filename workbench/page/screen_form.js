// The speed of play, and the settings of the bitmap display.
import { byId, hex, html } from "./dom.js";

/** @import { Display, Send } from "./live_types.js" */

const speeds = [0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4, 8, 16];
const sizes = [8, 16, 32, 64, 128, 256, 512, 1024];

/** @param {string} id */
const select = (id) => byId(id, HTMLSelectElement);

/** @type {(id: string, choices: number[], value: number, text?: (n: number) => string) => void} */
function offer(id, choices, value, text = String) {
  const all = [...new Set([...choices, value])].sort((a, b) => a - b);
  select(id).replaceChildren(...all.map((n) => html("option", { value: n }, text(n))));
  select(id).value = String(value);
}

export class ScreenForm {
  /** What the form shows. Drawing it again would close a list that is open. */
  drawn = "";

  /** @param {Send} send */
  constructor(send) {
    offer("speed", speeds, 1, (speed) => `${speed}×`);
    byId("display-settings").onchange = () => {
      const [columns, rows, base] = ["columns", "rows", "base"].map((name) =>
        Number(select(`display-${name}`).value),
      );
      send({ name: "display", columns, rows, base });
    };
    byId("display-auto").onclick = () => send({ name: "display" });
  }

  speed() {
    return Number(select("speed").value);
  }

  /** @param {Display | null} display */
  draw(display) {
    if (this.drawn === JSON.stringify(display)) return;
    this.drawn = JSON.stringify(display);
    byId("display-settings").hidden = !display;
    if (!display) return;
    offer("display-columns", sizes, display.columns);
    offer("display-rows", sizes, display.rows);
    offer("display-base", display.bases, display.base, hex);
    byId("display-note").textContent = display.note;
  }
}
