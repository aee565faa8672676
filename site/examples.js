// The games, labs and hazard examples that the site starts from. This runs when it is built.
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";

/** @import { Example } from "./address.js" */

/** A character for each byte. @type {(...path: string[]) => string} */
const read = (...path) => readFileSync(join(...path), "latin1");

/** @type {(source: string) => string} */
const firstComment = (source) => source.match(/^# *(.*)/)?.[1] ?? "";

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

/** With no solution, and no test that is hidden or needs the solution. @type {(folder: string) => Example[]} */
function labs(folder) {
  const names = readdirSync(folder).filter((name) => existsSync(join(folder, name, "starter.asm")));
  return names.map((name) => {
    const shown = readdirSync(join(folder, name)).filter((file) => !file.startsWith("solution"));
    const files = Object.fromEntries(shown.map((file) => [file, read(folder, name, file)]));
    const spec = files["grade.ini"].replace(/^(#|reference|draw-|match-).*\n/gm, "");
    if (spec.includes("../harness.asm")) files["harness.asm"] = read(folder, "harness.asm");
    files["grade.ini"] = spec.replace("../harness.asm", "harness.asm");
    if (/^hidden/m.test(spec)) delete files["grade.ini"];
    const about = firstComment(files["README.md"]);
    return { id: `lab-${name}`, group: "Labs", name, about, sources: ["starter.asm"], files };
  });
}

/** Each on the machine of its first row in the table. @type {(folder: string) => Example[]} */
function hazards(folder) {
  const rows = read(folder, "cases.tsv")
    .split("\n")
    .map((row) => row.split("\t"));
  const sources = readdirSync(folder).filter((name) => rows.some(([first]) => first === name));
  return sources.map((source) => {
    const options = rows.find(([first]) => first === source)?.[1] ?? "";
    const settings = [...options.matchAll(/--(\S+) (\S+)/g)].map(
      ([, key, value]) => `${key} = ${value}\n`,
    );
    const files = { [source]: read(folder, source), "mipsoc.ini": settings.join("") };
    const [name, about] = [basename(source, ".asm"), firstComment(files[source])];
    return {
      id: `example-${name}`,
      group: "Hazards and caches",
      name,
      about,
      sources: [source],
      files,
    };
  });
}

/** @type {(root: string) => Example[]} */
export const examplesUnder = (root) => [
  ...games(join(root, "programs/games")),
  ...labs(join(root, "programs/labs")),
  ...hazards(join(root, "testbench/cases/timing")),
];
