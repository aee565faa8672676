// Sets breakpoints and watches: by a click on a line's number, a register or a word, or by keys.
import { makeCursor } from "./cursor.js";
import { byId } from "./dom.js";

/** @import { Stop } from "./live_types.js" */

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const clicked = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * @param {(stop: Stop, on: boolean) => void} set
 * @param {() => number} fileShown in the source panel
 */
export function offerStops(set, fileShown) {
  makeCursor(byId("source"), ".code", ".number");
  byId("source").onclick = (event) => {
    const line = clicked(event, ".code .number")?.parentElement;
    if (!line) return;
    set({ line: [fileShown(), Number(line.dataset.line)] }, !line.matches(".breakpoint"));
  };

  makeCursor(byId("memory"), "[data-address]");
  byId("memory").onclick = (event) => {
    const cell = clicked(event, "[data-address]");
    if (cell) set({ word: Number(cell.dataset.address) }, !cell.matches(".watched"));
  };

  makeCursor(byId("registers"), "[data-register]");
  /** @param {Event} event */
  const watchRegister = (event) => {
    const cell = clicked(event, "[data-register]");
    if (cell) set({ register: Number(cell.dataset.register) }, !cell.matches(".watched"));
  };
  // A run draws the cell afresh before a click is over, but a finger may only mean to scroll.
  let byMouse = false;
  byId("registers").onpointerdown = (event) => {
    byMouse = event.pointerType === "mouse";
    if (byMouse) watchRegister(event);
  };
  byId("registers").onclick = (event) => {
    if (event.detail === 0 || !byMouse) watchRegister(event);
  };
}
