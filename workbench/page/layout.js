// The sizes of the panels, and the theme. The browser remembers both, if it will.
import { byId } from "./dom.js";
import { browserStore } from "./storage.js";

/**
 * It sets the share of the panel before it; the one after takes the rest.
 * @type {(divider: HTMLElement, redraw: () => void) => void}
 */
function makeDivider(divider, redraw) {
  const panel = /** @type {HTMLElement} */ (divider.previousElementSibling);
  const both = /** @type {HTMLElement} */ (divider.parentElement);
  const upright = divider.getAttribute("aria-orientation") === "vertical";
  const usual = parseFloat(getComputedStyle(panel).getPropertyValue("--share"));
  const key = `share of ${panel.id}`;
  let share = usual;
  /** @param {number} percent */
  const resize = (percent) => {
    share = Math.min(Math.max(percent, 10), 90);
    panel.style.setProperty("--share", `${share}%`);
    divider.setAttribute("aria-valuenow", share.toFixed());
  };
  /** @param {number} percent */
  const choose = (percent) => {
    resize(percent);
    browserStore.set(key, String(share));
    redraw();
  };
  resize(Number(browserStore.get(key)) || usual);

  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = both.getBoundingClientRect();
    resize(100 * (upright ? (clientX - left) / width : (clientY - top) / height));
  };
  divider.onpointerup = () => choose(share);
  divider.ondblclick = () => choose(usual);
  divider.onkeydown = (event) => {
    const [less, more] = upright ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    const wanted = { [less]: share - 2, [more]: share + 2, Home: 0, End: 100, Enter: usual };
    if (!(event.key in wanted)) return;
    event.preventDefault();
    choose(wanted[event.key]);
  };
}

/** The system's, until the button is pressed. */
function makeTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = browserStore.get("theme");
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.classList.toggle("dark", isDark());
    byId("theme").textContent = isDark() ? "Light" : "Dark";
  };
  system.onchange = apply;
  byId("theme").onclick = () => {
    chosen = isDark() ? "light" : "dark";
    apply();
    browserStore.set("theme", chosen);
  };
  apply();
}

/** @param {() => void} redraw what depends on a panel's size */
export function makeLayout(redraw) {
  makeTheme();
  for (const divider of document.querySelectorAll("[role=separator]"))
    makeDivider(/** @type {HTMLElement} */ (divider), redraw);
  addEventListener("resize", redraw);
}
