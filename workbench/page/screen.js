// The program's screen, and its keyboard.
import { byId } from "./dom.js";
import { transport } from "./transport.js";

/** @import { Key } from "./live_types.js" */

/** The arrows stand for the letters that games steer with, as they do in mipsoc's own window.
 * @type {Record<string, string>} */
const namedKeys = {
  ArrowUp: "w",
  ArrowLeft: "a",
  ArrowDown: "s",
  ArrowRight: "d",
  Enter: "\n",
  Backspace: "\b",
};

/** @type {(event: KeyboardEvent, press: (key: Key) => void) => void} */
function pass(event, press) {
  const key = namedKeys[event.key] ?? event.key;
  if (key.length !== 1 || key > "~" || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  press({ code: key.charCodeAt(0), repeat: event.repeat });
}

/**
 * @param {(key: Key) => void} press
 * @param {() => void} redraw the panels that a screen with the focus covers
 * @param {() => boolean} wantsKey whether syscall 12 waits, for which the console's field serves too
 */
export function makeKeyboard(press, redraw, wantsKey) {
  const screen = byId("screen");
  screen.onkeydown = (event) => pass(event, press);
  const field = byId("input", HTMLInputElement);
  field.onkeydown = (event) => {
    if (wantsKey() && field.value === "") pass(event, press);
  };
  for (const button of byId("pad").querySelectorAll("button")) {
    button.onpointerdown = (event) => {
      event.preventDefault(); // the screen keeps the focus
      press({ code: button.value.charCodeAt(0) });
    };
  }
  const hint = () => {
    byId("screen-hint").textContent =
      document.activeElement === screen
        ? "Your keys go to the program. Esc gives them back to the workbench."
        : "Click the screen to give it your keys.";
  };
  screen.onfocus = screen.onblur = hint;
  screen.addEventListener("blur", redraw);
  hint();
}

export async function drawScreen() {
  const words = new Uint32Array((await transport.ask("screen", "")).buffer);
  const [width, height, columns, rows] = words;
  const image = new ImageData(columns, rows);
  const pixels = new DataView(image.data.buffer);
  for (let n = 0; n < columns * rows; ++n) pixels.setUint32(4 * n, (words[4 + n] << 8) | 0xff);
  const picture = await createImageBitmap(image);

  const canvas = byId("screen", HTMLCanvasElement);
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, 0, 0, width, height);
}
