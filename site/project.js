// A project: some files, and which of them are the program. It can travel as a link or a zip file.
import { deflateSync, inflateSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";

/**
 * @typedef {Map<string, Uint8Array>} Files by their paths, which are relative
 *
 * @typedef {Map<string, Uint8Array | undefined>} Changes a file with no bytes is deleted
 *
 * @typedef {object} Project
 * @property {string} name
 * @property {Files} files
 * @property {string[]} sources the files that are assembled, in order
 *
 * As JSON. A character of a file's text stands for a byte.
 * @typedef {{name: string, sources: string[], files: Record<string, string>}} PackedProject
 */

/** The settings, as --config reads them, and a lab's tests. */
export const [settingsFile, specFile] = ["mipsoc.ini", "grade.ini"];

const mostBytes = 32_000_000;
const listFile = "mipsoc-sources.txt";

/** @type {(a: Uint8Array | undefined, b: Uint8Array | undefined) => boolean} */
export const sameBytes = (a, b) =>
  a && b ? a.length === b.length && a.every((byte, n) => byte === b[n]) : a === b;

/** @type {(path: string) => boolean} */
export const isSource = (path) => /\.(asm|s|mips)(\.txt)?$/i.test(path);

/** A text that could not go in its file is kept beside it. @type {(path: string) => boolean} */
export const isSpareText = (path) => /\.(unsaved|other-tab)\d*$/.test(path);

/** `stem`, or that and a number. @type {(stem: string, taken: (path: string) => boolean) => string} */
export function freeName(stem, taken) {
  let name = stem;
  for (let n = 2; taken(name); ++n) name = stem + n;
  return name;
}

/** Empty if there is no such file. @type {(files: Files, path: string) => string} */
export const textOf = (files, path) => strFromU8(files.get(path) ?? new Uint8Array());

/** @param {Files} files */
export const sizeOf = (files) => [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);

/** @param {number} bytes */
function checkSize(bytes) {
  if (bytes > mostBytes) throw new Error(`a project can hold ${mostBytes / 1e6} MB at most`);
}

/** Throws unless each path names a file of its own inside the project. @param {Files} files */
export function checkFiles(files) {
  checkSize(sizeOf(files));
  for (const path of files.keys()) {
    const parts = path.split("/");
    const inFile = parts.some((_, n) => n > 0 && files.has(parts.slice(0, n).join("/")));
    if (inFile || parts.some((part) => /^\.{0,2}$|[\\\0]/.test(part)))
      throw new Error(`"${path}" cannot be the name of a file`);
  }
}

/** Its ASCII, in any encoding, without comments. @type {(files: Files, path: string) => string} */
const codeOf = (files, path) =>
  strFromU8(files.get(path)?.filter((byte) => byte > 0 && byte < 128) ?? new Uint8Array()).replace(
    /#.*/g,
    "",
  );

/**
 * Windows PowerShell writes its own separators into a zip file. But in Shift-JIS, GBK and Big5,
 * which are read as Latin-1, that byte also ends characters.
 * @type {(path: string) => string}
 */
const withSlashes = (path) =>
  path.replace(/(?<=[\x80-\xff])\\(?![a-z]|$)/gi, "_").replaceAll("\\", "/");

/** The likeliest file to be the program. @type {(files: Files) => string | undefined} */
function mainSource(files) {
  const sources = [...files.keys()].filter(isSource).sort();
  return (
    sources.find((path) => /^(main|starter)\./i.test(path)) ??
    sources.find((path) => /^\s*main\s*:/m.test(codeOf(files, path))) ??
    sources[0] ??
    [...files.keys()][0]
  );
}

/** `main`, and each source that gives it a label that it lacks. @type {(files: Files, main: string) => string[]} */
export function withLinkedSources(files, main) {
  const code = (/** @type {string} */ path) => codeOf(files, path);
  const chosen = [main];
  const others = [...files.keys()].filter(isSource).sort();
  for (let again = true; again;) {
    const text = chosen.map(code).join("\n");
    const words = new Set(text.match(/[\w.$]+/g));
    for (const [, label] of text.matchAll(/^\s*([\w.$]+)\s*:/gm)) words.delete(label);
    const next = others.find(
      (path) =>
        !chosen.includes(path) &&
        !text.includes(`${path.replace(/.*\//, "").replace(/[^ -~]/g, "")}"`) &&
        [...code(path).matchAll(/\.glob(?:a?l)\s(.*)/gi)].some(([, names]) =>
          names.split(/[\s,]+/).some((name) => words.has(name)),
        ),
    );
    if (next) chosen.push(next);
    again = Boolean(next);
  }
  return chosen;
}

/** Of files that a person has picked. A zip file is unpacked. @param {File[]} picked */
export async function readFiles(picked) {
  const wanted = (/** @type {string} */ path) => !/(^|\/)(\.|__MACOSX|$)/.test(withSlashes(path));
  const pathOf = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
  const chosen = picked.filter((file) => wanted(pathOf(file)));
  let size = chosen.reduce((sum, file) => sum + file.size, 0);
  checkSize(size);
  /** @type {[string, Uint8Array][]} */
  let entries = [];
  for (const file of chosen) entries.push([pathOf(file), new Uint8Array(await file.arrayBuffer())]);
  if (entries.length === 1 && /\.zip$/i.test(entries[0][0])) {
    const filter = (/** @type {import("fflate").UnzipFileInfo} */ { name, originalSize }) =>
      wanted(name) && (checkSize((size += originalSize)), true);
    entries = Object.entries(unzipSync(entries[0][1], { filter })).map(([path, bytes]) => [
      withSlashes(path),
      bytes,
    ]);
  }
  if (entries.length === 0) throw new Error("there is no file in it");
  const folder = entries[0][0].match(/^[^/]*\//)?.[0] ?? "";
  const top = entries.every(([path]) => path.startsWith(folder)) ? folder : "";
  /** @type {Files} */
  const files = new Map(entries.map(([path, bytes]) => [path.slice(top.length), bytes]));
  checkFiles(files);
  return { files, folder: top.slice(0, -1) };
}

/** @type {(picked: File[]) => Promise<Project>} */
export async function projectOf(picked) {
  const { files, folder } = await readFiles(picked);
  const listed = textOf(files, listFile).split(/\r?\n/);
  files.delete(listFile);
  const sources = listed.filter((path) => files.has(path));
  if (sources.length === 0) sources.push(...withLinkedSources(files, mainSource(files) ?? ""));
  const start = strFromU8(files.get(sources[0])?.subarray(0, 4) ?? strToU8(""), true);
  if (start === "\x7fELF" || /\.(c|cc|cpp)$/i.test(sources[0]))
    throw new Error(`${sources[0]} needs the installed mipsoc; this page runs assembly alone`);
  const zipName = picked[0].name.match(/(.+)\.zip$/i)?.[1];
  return { name: folder || zipName || sources[0], files, sources };
}

/** @type {(project: Project) => Uint8Array} */
export const zipOf = ({ files, sources }) =>
  zipSync({ ...Object.fromEntries(files), [listFile]: strToU8(`${sources.join("\n")}\n`) });

/** @type {(packed: PackedProject) => Project} */
export function unpack({ name, sources, files }) {
  const project = {
    name: String(name),
    sources: sources.map(String),
    files: new Map(Object.entries(files).map(([path, text]) => [path, strToU8(text, true)])),
  };
  checkFiles(project.files);
  if (project.sources.length === 0 || project.sources.some((path) => !project.files.has(path)))
    throw new Error("its program is missing");
  return project;
}

/** What follows the # of a link. A browser does not send that to a server. @param {Project} project */
export function fragmentOf({ name, sources, files }) {
  const texts = Object.fromEntries(
    [...files].map(([path, bytes]) => [path, strFromU8(bytes, true)]),
  );
  const bytes = deflateSync(strToU8(JSON.stringify({ name, sources, files: texts })), { level: 9 });
  const text = btoa(strFromU8(bytes, true));
  return `1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws if it is damaged. @type {(fragment: string) => Project} */
export function projectInFragment(fragment) {
  const text = atob(fragment.replace(/^1\./, "").replaceAll("-", "+").replaceAll("_", "/"));
  const json = inflateSync(strToU8(text, true), { out: new Uint8Array(mostBytes) });
  return unpack(JSON.parse(strFromU8(json)));
}
