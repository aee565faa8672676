// Lights the wires of datapath.svg that a cycle uses, and writes their values on them.
import { byId, hex, html, readable } from "./dom.js";
import { CacheEvent, Cause, EX, ID, Path } from "./types.js";
import { cacheEventNames, causeNames, isHeld, pathNames, stageNames } from "./types.js";

/** @import { Cycle, Instruction, Moment } from "./types.js" */

/** @param {...string} ids */
function light(...ids) {
  for (const id of ids) {
    const part = document.getElementById(id);
    part?.classList.add("on");
    // Wires overlap, and the lit one belongs on top.
    if (part?.parentElement?.classList.contains("wires")) part.parentElement.append(part);
  }
}

/** @type {(id: string, value: string | number) => void} */
function label(id, value) {
  byId(id).textContent = typeof value === "number" ? readable(value) : value;
}

/** @param {Moment} moment */
function drawStages({ program, cycle }) {
  const boxes = stageNames.map((name, stage) => {
    const held = cycle?.stages[stage] ?? -1;
    if (!cycle || held < 0) {
      const text = held === -1 ? "" : `bubble (${causeNames[-1 - held]})`;
      return html("div", { class: "bubble" }, html("b", {}, name), html("code", {}, text));
    }
    const { text, place } = program.instructions[held];
    const flushed = stage < cycle.flushed;
    const waiting = stage === EX && cycle.stall === Cause.structural ? " busy" : " waits";
    const state = flushed ? " flushed" : isHeld(cycle, stage) ? waiting : "";
    return html(
      "div",
      { class: `stage-${stage}${flushed ? " flushed" : ""}`, title: text },
      html("span", {}, html("b", {}, name), ` ${place}`, html("span", { class: "alarm" }, state)),
      html("code", {}, text),
    );
  });
  byId("stages").replaceChildren(...boxes);
}

/** @type {(cycle: Cycle, name: "icache" | "dcache") => void} */
function drawCache(cycle, name) {
  const event = cycle.caches[name === "icache" ? 0 : 1];
  const missing = event >= CacheEvent.miss || cycle.stall === Cause[name];
  label(`v-${name}`, missing ? "miss" : cacheEventNames[event]);
  if (missing) light(`u-${name}`);
}

/** @type {(cycle: Cycle, instruction: Instruction, comparesHere: boolean) => void} */
function drawDecode(cycle, { reads, immediate, transfers }, comparesHere) {
  light("w-decode");
  for (const [n, name] of reads.entries()) {
    if (!name) continue;
    light(`w-read-${n}`);
    label(`v-name-${n}`, name);
    label(`v-read-${n}`, cycle.id[n]);
    if (transfers && comparesHere && !isHeld(cycle, ID)) light(`w-compare-${n}`);
  }
  if (immediate === undefined) return;
  light("w-extend");
  label("v-extend", immediate);
}

/** @type {(cycle: Cycle, instruction: Instruction, forwarded: number[]) => void} */
function drawExecute(cycle, { reads, immediate, stores, computes }, forwarded) {
  for (const [n, name] of reads.entries()) {
    if (!name) continue;
    light(`w-operand-${n}`);
    if (!forwarded.includes(n)) light(`w-latched-${n}`);
    if (!isHeld(cycle, EX)) label(`v-operand-${n}`, cycle.ex[2 + n]);
  }
  if (stores) light("w-store-data");
  if (immediate !== undefined) {
    light("w-immediate", "w-alu-b");
    label("v-immediate", immediate);
  } else if (reads[1]) {
    light("w-register-b", "w-alu-b");
  }
  if (cycle.stall === Cause.structural) light("u-alu");
  if (!computes || isHeld(cycle, EX)) return;
  light("w-alu");
  label("v-alu", cycle.ex[4]);
}

/** @type {(cycle: Cycle, instruction: Instruction) => void} */
function drawMemory(cycle, { loads, stores, computes }) {
  if (!computes) return;
  light(loads || stores ? "w-address" : "w-past-memory");
  label("v-address", loads || stores ? hex(cycle.mem[0]) : cycle.mem[0]);
  if (cycle.data === undefined) return;
  light(loads ? "w-read-data" : "w-write-data");
  label(loads ? "v-read-data" : "v-write-data", loads ? cycle.mem[1] : cycle.data);
}

/**
 * @param {Moment} moment
 * @param {boolean} comparesInId
 */
export function drawDatapath(moment, comparesInId) {
  const { program, timeline, number, cycle } = moment;
  drawStages(moment);
  for (const part of byId("datapath").querySelectorAll(".on")) part.classList.remove("on");
  for (const text of byId("datapath").querySelectorAll(".values text")) text.textContent = "";
  if (!cycle) return;

  /** @type {(Instruction | undefined)[]} */
  const [inIf, inId, inEx, inMem, inWb] = cycle.stages.map((index) => program.instructions[index]);
  const forwards = timeline.forwards.filter((forward) => forward.cycle === number);
  if (inIf) {
    light("w-fetch");
    label("v-pc", hex(inIf.pc));
  }
  if (inId) drawDecode(cycle, inId, comparesInId);
  if (inEx && cycle.flushed <= EX && !(inEx.transfers && comparesInId)) {
    const forwarded = forwards.filter(({ to }) => to === EX).map(({ operand }) => operand);
    drawExecute(cycle, inEx, forwarded);
  }
  if (inMem) drawMemory(cycle, inMem);
  for (const [register, value] of cycle.writes.slice(0, 1)) {
    light("w-write-back", inWb?.loads ? "w-loaded" : "w-computed");
    label("v-write-name", `${program.registers[register]} =`);
    label("v-write-back", value);
  }
  drawCache(cycle, "icache");
  drawCache(cycle, "dcache");
  if (cycle.stall === Cause.data) light("u-hazard", "w-stall");
  if (cycle.redirects !== undefined) light(`w-redirect-${cycle.redirects}`);

  for (const { path, to, operand, value } of forwards) {
    // The drawing has no multiplexer for the rare third operand, so it shares B's.
    light(to === ID ? `f-${path}-${to}` : `f-${path}-${to}-${Math.min(operand, 1)}`);
    const text = `${readable(value)} from ${pathNames[path]}`;
    label(path === Path.memWb ? "v-forward-1" : "v-forward-2", text);
  }
}
