// The CPI stack, and the tables of what each function and line costs.
import { byId, counted, grouped, html, table } from "./dom.js";
import { causeNames, hazardNames } from "./types.js";

/** @import { Costs, Figures, Program, View } from "./types.js" */

const missKinds = ["compulsory", "capacity", "conflict"];

/** @type {(part: {cycles: number, instructions: number}) => string[]} the counts, and the CPI */
const totalsOf = ({ cycles, instructions }) => [
  `${counted(cycles, "cycle")}, ${counted(instructions, "instruction")}, `,
  `CPI ${instructions ? (cycles / instructions).toFixed(3) : "–"}`,
];

/**
 * The cycles in which an instruction retired or the pipeline filled, and then each cause's.
 * @type {(costs: Costs) => {name: string, cause: number, cycles: number}[]}
 */
function cycleParts({ instructions, stalls }) {
  return stalls
    .map((cycles, cause) =>
      cause === 0
        ? { name: "base", cause, cycles: instructions + cycles }
        : { name: causeNames[cause], cause, cycles },
    )
    .filter(({ cycles }) => cycles > 0);
}

/** @type {(costs: Costs) => HTMLElement[]} */
export function stackOf(costs) {
  return cycleParts(costs).map(({ name, cause, cycles }) => {
    const part = html("span", {
      class: `cause-${cause}`,
      title: `${name}: ${grouped(cycles)} cycles`,
    });
    part.style.flex = String(cycles);
    return part;
  });
}

/** @param {Figures} figures */
function drawMeasured(figures) {
  const { measure, stalls, branches, icache, dcache } = figures;
  byId("measured").hidden = !measure;
  if (!measure) return;
  const details = [
    ...Object.entries(stalls).map(([cause, count]) => count && counted(count, `${cause} stall`)),
    `${grouped(branches.mispredicted)} mispredicted`,
    `misses: ${grouped(icache.misses)} icache, ${grouped(dcache.misses)} dcache`,
  ];
  byId("measured").replaceChildren(
    `Measured from ${measure.from} to ${measure.to}, ${counted(measure.passages, "time")}: `,
    html("b", {}, ...totalsOf(figures)),
    html("span", { class: "dim" }, `; ${details.filter(Boolean).join("; ")}`),
  );
}

/** @param {View} view */
export function drawFigures({ figures, profile: { total } }) {
  drawMeasured(figures);
  const { instructions } = total;
  const [counts, cpi] = totalsOf(total);
  byId("totals").replaceChildren(counts, html("b", {}, cpi));
  byId("cpi-stack").replaceChildren(...stackOf(total));
  const legend = cycleParts(total).map(({ name, cause, cycles: part }) => {
    const share = instructions ? (part / instructions).toFixed(2) : "";
    return html("span", { class: `cause-${cause}` }, `${name} ${share}`);
  });
  byId("cpi-legend").replaceChildren(...legend);
}

/** @type {(program: Program, view: View, reveal: (instruction: number) => void) => void} */
export function drawProfile(program, { figures, profile }, reveal) {
  const { functions, lines, fill, total, hazards } = profile;
  const hasL2 = figures.config.l2 !== "off";
  const sum = (/** @type {number[]} */ terms) => terms.reduce((a, b) => a + b);
  const figure = (/** @type {number} */ count) => (count ? grouped(count) : "·");
  const link = (/** @type {Costs} */ { name, instruction }) => {
    const button = html("button", { class: "link", title: "Show it in the source" }, name);
    button.onclick = () => reveal(instruction);
    return html("td", {}, button);
  };
  /** @type {(costs: Costs) => (HTMLElement | string)[]} */
  const cells = (c) => [
    c === fill || c === total || !program.instructions[c.instruction].line ? c.name : link(c),
    ...[c.executions, c.cycles, ...c.stalls.slice(1)].map(figure),
    ...hazards.map((kind) => figure(c.hazards[kind])),
    ...[sum(c.icacheMisses), sum(c.dcacheMisses)].map(figure),
    ...(hasL2 ? [figure(c.l2Misses)] : []),
    figure(c.mispredictions),
  ];
  const sourceOf = (/** @type {Costs} */ { instruction }) => {
    const { file, line } = program.instructions[instruction];
    return program.files[file]?.lines[line - 1]?.trim() ?? "";
  };
  const headings = [
    "runs",
    "cycles",
    ...causeNames.slice(1),
    ...hazards.map((kind) => `(${hazardNames[kind]})`),
    "i-misses",
    "d-misses",
    ...(hasL2 ? ["L2 misses"] : []),
    "mispredicted",
  ];
  const dearest = [...lines].sort((a, b) => b.cycles - a.cycles).slice(0, 20);
  byId("profile").replaceChildren(
    table(
      ["Function", ...headings, ""],
      [...functions, fill, total].map((c) => [...cells(c), ""]),
    ),
    table(
      ["Dearest lines", ...headings, ""],
      dearest.map((c) => [...cells(c), sourceOf(c)]),
    ),
    table(
      ["Cache misses", ...missKinds, ""],
      [
        ["instruction", ...total.icacheMisses.map(figure), ""],
        ["data", ...total.dcacheMisses.map(figure), ""],
      ],
    ),
  );
}
