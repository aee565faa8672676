// The games, labs and hazard examples that the site starts from. This runs when it is built.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

/** @import { Example } from "./address.js" */

/** A character for each byte. @type {(...path: string[]) => string} */
const read = (...path) => readFileSync(join(...path), "latin1");

/** Its first sentence, or two if that is a mere name. @param {string} source */
function firstComment(source) {
  const text =
    source
      .match(/^(#.*\n)*/)?.[0]
      .replace(/\s*^# */gm, " ")
      .trim() ?? "";
  return text.match(/^.{24,}?\.(?= |$)/)?.[0] ?? text;
}

/** With each file beside it that it names in quotes. @type {(folder: string, name: string) => Record<string, string>} */
function withItsFiles(folder, name) {
  const text = read(folder, name);
  const named = readdirSync(folder).filter(
    (other) => text.includes(`"${other}"`) && !other.endsWith("-output.txt"),
  );
  return Object.assign({ [name]: text }, ...named.map((other) => withItsFiles(folder, other)));
}

/** Those that no other includes. @type {(folder: string) => Example[]} */
function games(folder) {
  const sources = readdirSync(folder).filter((name) => name.endsWith(".asm"));
  const all = sources.map((name) => read(folder, name)).join();
  return sources
    .filter((name) => !all.includes(`"${name}"`))
    .map((source) => {
      const name = basename(source, ".asm");
      const files = withItsFiles(folder, source);
      const about = firstComment(files[source]);
      return { id: `game-${name}`, group: "Games", name, about, sources: [source], files };
    });
}

/** Options of `mipsoc run`, as the lines of a configuration file. @param {string} options */
const asSettings = (options) =>
  [...options.matchAll(/--(\S+) (\S+)/g)].map(([, key, value]) => `${key} = ${value}\n`).join("");

/** With no solution, and no test that is hidden or needs the solution. @type {(folder: string, name: string) => Example} */
function lab(folder, name) {
  const shown = readdirSync(join(folder, name)).filter((file) => !file.startsWith("solution"));
  const files = Object.fromEntries(shown.map((file) => [file, read(folder, name, file)]));
  const spec = files["grade.ini"].replace(/^(#|reference|draw-|match-).*\n/gm, "");
  if (spec.includes("../harness.asm")) files["harness.asm"] = read(folder, "harness.asm");
  files["grade.ini"] = spec.replace("../harness.asm", "harness.asm");
  let source = "starter.asm";
  if (files["starter.ini"]) {
    // The student designs a machine for the harness.
    files["mipsoc.ini"] = files["starter.ini"];
    delete files["starter.ini"];
    source = spec.match(/^harness = (.*)/m)?.[1] ?? "";
  } else if (/^hidden/m.test(spec)) {
    // The student answers questions about the program that the handout runs.
    const [, program, options] = files["README.md"].match(/dev run \S*\/(\S+) (.*?) --vcd/) ?? [];
    [source, files["mipsoc.ini"]] = [program, asSettings(options)];
    delete files["grade.ini"];
  }
  const about = firstComment(files["README.md"]);
  return { id: `lab-${name}`, group: "Labs", name, about, sources: [source], files };
}

/** Those that need no Verilator. @type {(folder: string) => Example[]} */
const labs = (folder) =>
  readdirSync(folder)
    .filter((name) =>
      ["asm", "ini"].some((kind) => existsSync(join(folder, name, `starter.${kind}`))),
    )
    .map((name) => lab(folder, name));

/** Each on the machine of its first row in the table. @type {(folder: string) => Example[]} */
function hazards(folder) {
  const rows = read(folder, "cases.tsv")
    .split("\n")
    .map((row) => row.split("\t"));
  const sources = readdirSync(folder).filter((name) => rows.some(([first]) => first === name));
  return sources.map((source) => {
    const options = rows.find(([first]) => first === source)?.[1] ?? "";
    const files = { [source]: read(folder, source), "mipsoc.ini": asSettings(options) };
    const [name, about] = [basename(source, ".asm"), firstComment(files[source])];
    const group = "Hazards and caches";
    return { id: `example-${name}`, group, name, about, sources: [source], files };
  });
}

/** @type {(root: string) => Example[]} */
export const examplesUnder = (root) => [
  ...games(join(root, "programs/games")),
  ...labs(join(root, "programs/labs")),
  ...hazards(join(root, "testbench/cases/timing")),
];
