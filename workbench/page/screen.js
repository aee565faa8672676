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

/** The picture, before it is stretched over the screen. */
const unstretched = document.createElement("canvas");

/** Setting a size takes long, even the same one. @type {(canvas: HTMLCanvasElement, width: number, height: number) => CanvasRenderingContext2D | null} */
function contextOf(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d");
}

export async function drawScreen() {
  const buffer = /** @type {ArrayBuffer} */ ((await transport.ask("screen", "")).buffer);
  const [width, height, columns, rows] = new Uint32Array(buffer, 0, 4);
  const pixels = new Int32Array(buffer, 16);
  for (let n = 0; n < pixels.length; ++n) {
    const colour = pixels[n]; // from 0x00RRGGBB to the bytes R, G, B and A
    pixels[n] = 0xff000000 | (colour << 16) | (colour & 0xff00) | ((colour >> 16) & 0xff);
  }
  const image = new ImageData(new Uint8ClampedArray(buffer, 16), columns, rows);
  const context = contextOf(byId("screen", HTMLCanvasElement), width, height);
  if (!context) return;
  if (columns === width && rows === height) return context.putImageData(image, 0, 0);
  contextOf(unstretched, columns, rows)?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(unstretched, 0, 0, width, height);
}
