// Keeps projects in the browser, in IndexedDB. Other tabs may be using the same ones.
import { sameBytes } from "./project.js";

/** @import { Files, Project } from "./project.js" */

/** @typedef {Project & {id: string, changed: number}} Stored */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * It has reached the disk when this resolves.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("mipsoc", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("projects", { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("projects", mode, { durability: "strict" });
  const request = work(transaction.objectStore("projects"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const shelf = {
  /** @type {(id: string) => Promise<Stored | undefined>} */
  get: (id) => transact("readonly", (store) => store.get(id)),
  /** The latest first. @type {() => Promise<Stored[]>} */
  all: async () =>
    (await transact("readonly", (store) => store.getAll())).sort((a, b) => b.changed - a.changed),
  /** @type {(id: string) => Promise<unknown>} */
  remove: (id) => transact("readwrite", (store) => store.delete(id)),
};

/** The project that this tab has open. It goes on the shelf at its first change. */
export class Work {
  /** @type {Map<string, Uint8Array | undefined>} of each file that is changed and not kept, what it was */
  unkept = new Map();
  /** @type {string[] | undefined} the list of sources, if that is */
  unkeptSources;
  /** Why the browser has not kept the latest change. */
  trouble = "";
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** @type {(notice: string) => void} */
  tell = () => {};

  /**
   * @param {string} id
   * @param {Project} project
   */
  constructor(id, { name, files, sources }) {
    this.id = id;
    /** @type {Project} */
    this.project = { name, files, sources };
  }

  /**
   * @template T
   * @param {() => Promise<T>} step
   */
  inTurn(step) {
    return /** @type {Promise<T>} */ (this.queue = this.queue.then(step));
  }

  /** The files that another tab has changed. */
  look() {
    return this.inTurn(async () => {
      const stored = await shelf.get(this.id).catch(() => undefined);
      const { files } = this.project;
      const news = [...(stored?.files ?? [])].filter(
        ([path, bytes]) => !this.unkept.has(path) && !sameBytes(bytes, files.get(path)),
      );
      for (const [path, bytes] of news) files.set(path, bytes);
      return new Map(news);
    });
  }

  /**
   * @param {Map<string, Uint8Array | undefined>} changes a file with no bytes is deleted
   * @param {string[]} [sources]
   * @returns {Promise<boolean>} whether all is kept
   */
  keep(changes, sources) {
    return this.inTurn(async () => {
      const { files } = this.project;
      for (const [path, bytes] of changes) {
        if (!this.unkept.has(path)) this.unkept.set(path, files.get(path));
        if (bytes) files.set(path, bytes);
        else files.delete(path);
      }
      if (sources) this.project.sources = this.unkeptSources = sources;
      if (this.unkept.size === 0 && !this.unkeptSources) return true;
      const before = this.trouble;
      try {
        await transact("readwrite", (store) => {
          const reading = store.get(this.id);
          reading.onsuccess = () => store.put(this.mergedWith(reading.result));
          return reading;
        });
        this.unkept.clear();
        this.unkeptSources = undefined;
        this.trouble = "";
      } catch (error) {
        const full = error instanceof Error && error.name === "QuotaExceededError";
        this.trouble = full ? "its storage is full" : "it allows this page no storage";
      }
      if (this.trouble !== before) this.tell("");
      return !this.trouble;
    });
  }

  /** What another tab has put in a file meanwhile is not lost. @type {(stored?: Stored) => Stored} */
  mergedWith(stored) {
    const { name, files: ours, sources } = this.project;
    /** @type {Files} */
    const files = new Map(stored?.files ?? ours);
    for (const [path, base] of this.unkept) {
      const [theirs, mine] = [files.get(path), ours.get(path)];
      if (theirs && !sameBytes(theirs, base) && !sameBytes(theirs, mine)) {
        let copy = `${path}.other-tab`;
        for (let n = 2; files.has(copy); ++n) copy = `${path}.other-tab-${n}`;
        files.set(copy, theirs);
        this.tell(`Another tab changed ${path} too. Its text is in ${copy}, under Files.`);
      }
      if (mine) files.set(path, mine);
      else files.delete(path);
    }
    const list = this.unkeptSources ?? stored?.sources ?? sources;
    return { id: this.id, name, files, sources: list, changed: Date.now() };
  }
}
