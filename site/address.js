// Which project the page's address names. To open another is to load the page again.
import { fragmentOf, projectInFragment, unpack } from "./project.js";
import { Work, shelf } from "./shelf.js";

/** @import { PackedProject, Project } from "./project.js" */

/** @typedef {PackedProject & {id: string, group: string, about: string}} Example */

/** No query may begin with another, as the editor files its last keystrokes under it. */
export const queryOf = (/** @type {string} */ id) => `?open=${encodeURIComponent(id)}&`;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(project: Project) => string} */
export const linkTo = (project) => `${location.href.replace(/[?#].*/, "")}#${fragmentOf(project)}`;

/** The same link leads to the same work. @param {string} fragment */
function idOfLink(fragment) {
  let hash = 0xcbf29ce484222325n; // FNV-1a
  for (const letter of fragment)
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  return `link-${hash.toString(36)}`;
}

/** @type {() => Project} */
export const emptyProject = () =>
  unpack({ name: "Untitled", sources: ["main.asm"], files: { "main.asm": "" } });

/**
 * @param {Example[]} examples
 * @returns {Promise<{work: Work, notice?: string, unchosen?: boolean}>}
 */
export async function findWork(examples) {
  const fragment = location.hash.slice(1);
  const id = fragment ? idOfLink(fragment) : new URLSearchParams(location.search).get("open");
  const blank = () => ({ work: new Work(newId(), emptyProject()), unchosen: true });
  const stored = await (id ? shelf.get(id) : shelf.all().then((all) => all[0])).catch(() => {});
  const example = examples.find((candidate) => candidate.id === id);
  if (stored) {
    const notice = "This is your own copy, with your changes. Files can start it afresh.";
    return { work: new Work(stored.id, stored), notice: fragment || example ? notice : "" };
  }
  if (!id) return blank();
  if (example) return { work: new Work(id, unpack(example)) };
  if (!fragment) {
    const notice = "This browser has no such work. To share work, use Copy link, under Files.";
    return { ...blank(), notice };
  }
  try {
    return { work: new Work(id, projectInFragment(fragment)) };
  } catch (error) {
    return { ...blank(), notice: error instanceof Error ? error.message : "" };
  }
}

/** Where the browser keeps nothing, the address carries the project. @param {Project} project */
export async function openProject(project) {
  const work = new Work(newId(), project);
  if (await work.keep(new Map(), project.sources)) location.assign(queryOf(work.id));
  else location.assign(`${queryOf(work.id)}#${fragmentOf(project)}`);
}
