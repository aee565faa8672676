// A finished run: all its data is in the page, and the controls move through it.
import { makeTabs } from "./controls.js";
import { byId, grouped, html } from "./dom.js";
import { makeLayout } from "./layout.js";
import { Panels } from "./panels.js";
import { CacheEvent, Cause, endingOf } from "./types.js";

/** @import { Cycle, Program, View } from "./types.js" */

/** @param {{program: Program, view: View}} data */
export function startReport({ program, view }) {
  const { first, cycles, notes } = view.timeline;
  const last = Math.max(first + cycles.length - 1, first);
  const panels = new Panels(program, goTo);
  let current = first;

  /** @param {number} cycle */
  function goTo(cycle) {
    current = Math.min(Math.max(cycle, first), last);
    const part = cycles.length < view.profile.total.cycles;
    const range = ` This page has cycles ${grouped(first)} to ${grouped(last)}.`;
    byId("status").textContent = endingOf(view) + (part ? range : "");
    panels.draw(view, current);
  }

  /** @type {(kind: string, wanted: (cycle: Cycle, number: number) => boolean) => void} */
  function offerNext(kind, wanted) {
    byId(`next-${kind}`).onclick = () => {
      const found = cycles.findIndex((cycle, n) => first + n > current && wanted(cycle, first + n));
      if (found >= 0) goTo(first + found);
      else byId("status").textContent = `This page has no later ${kind}.`;
    };
  }

  const stalls = notes.filter(({ cause }) => cause === Cause.data || cause === Cause.structural);
  const stallStarts = new Set(stalls.map((note) => note.first));
  offerNext("stall", (_, number) => stallStarts.has(number));
  offerNext("miss", ({ caches }) => caches.some((event) => event >= CacheEvent.miss));
  offerNext("misprediction", ({ mispredicts = false }) => mispredicts);
  byId("back").onclick = () => goTo(current - 1);
  byId("step").onclick = () => goTo(current + 1);
  Object.assign(byId("scrubber"), { min: first, max: last });

  for (const [name, value] of Object.entries(view.figures.config)) {
    byId("machine").append(html("label", {}, name, html("input", { value, disabled: "" })));
  }
  if (view.problems) {
    // They bear on every figure, whichever cycles the page has.
    const attributes = { id: "problems", class: "alarm", tabindex: "0" };
    byId("figures").before(html("pre", attributes, view.problems));
  }
  makeLayout(() => goTo(current));
  makeTabs(() => goTo(current));
  goTo(first);
}
