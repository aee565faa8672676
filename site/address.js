// Which project the page's address names. To open another is to load the page again.
//
// Links that people have handed out must keep working: ?open=ID& is an example or a project on the
// shelf, and what follows a # is a whole project.
import { fragmentOf, projectInFragment, sizeOf, unpack } from "./project.js";
import { keptProjects, newId, useShelf } from "./shelf.js";
import { Work } from "./work.js";

/** @import { PackedProject, Project } from "./project.js" */

/** @typedef {PackedProject & {id: string, group: string, about: string}} Example */

/** Firefox takes no longer address. */
const longestAddress = 1_000_000;

/** No query may begin with another, as the editor files its last keystrokes under it. */
export const queryOf = (/** @type {string} */ id) => `?open=${encodeURIComponent(id)}&`;

export const bareAddress = () => location.href.replace(/[?#].*/, "");

/** @type {(project: Project) => string} */
export const linkTo = (project) => `${bareAddress()}#${fragmentOf(project)}`;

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
 * `blank` says that nothing was found, and `ownCopy` that the shelf has a changed copy of what was.
 * @param {Example[]} examples
 * @returns {Promise<{work: Work, blank?: boolean, ownCopy?: boolean}>}
 */
export async function findWork(examples) {
  const fragment = location.hash.slice(1);
  const id = fragment
    ? idOfLink(fragment)
    : (new URLSearchParams(location.search).get("open") ?? (await keptProjects())[0]?.id);
  const example = examples.find((candidate) => candidate.id === id);
  const kept = id && (await Work.fromShelf(id));
  if (kept) return { work: kept, ownCopy: Boolean(fragment || example) };
  if (example) return { work: new Work(example.id, unpack(example)) };

  const work = new Work(newId(), emptyProject());
  try {
    if (fragment) return { work: new Work(id, projectInFragment(fragment)) };
    if (id)
      work.notice = "This browser has no such work. To share work, use Copy link, under Files.";
  } catch {
    work.notice = "This link is damaged. Was all of it copied?";
  }
  return { work, blank: true };
}

/**
 * Keeps the address such that a reload finds the work. What the browser will not store goes in it.
 * @type {(work: Work, fragment: string) => void}
 */
export function followWork(work, fragment) {
  let timer = 0;
  const update = () => {
    if (work.allKept && work.shelved) fragment = "";
    if (!work.allKept && sizeOf(work.project.files) < longestAddress)
      fragment = `#${fragmentOf(work.project)}`;
    const address = queryOf(work.id) + fragment;
    const shown = history.state === "visited" && address === location.search + location.hash;
    if (!shown && address.length < longestAddress) history.replaceState("visited", "", address);
  };
  update();
  work.addEventListener("change", () => {
    clearTimeout(timer);
    if (work.allKept) update();
    else timer = window.setTimeout(update, 200); // browsers ration these
  });
  addEventListener("hashchange", () => location.reload());
}

/** @param {Project} project */
export async function openProject(project) {
  const work = new Work(newId(), project);
  const address = queryOf(work.id) + ((await work.keep()) ? "" : `#${fragmentOf(project)}`);
  if (address.length >= longestAddress)
    throw new Error(`the browser will not take these files, as ${work.trouble}`);
  location.assign(address);
}

/** The changed copy stays, under another name. @type {(work: Work, address: string) => Promise<void>} */
export async function startAfresh({ id, project }, address) {
  const earlier = new Work(newId(), { ...project, name: `${project.name} (earlier)` });
  if (!(await earlier.keep())) throw new Error(earlier.trouble);
  await useShelf("readwrite", (shelf) => shelf.remove(id));
  history.replaceState(null, "", address);
  location.reload();
}
