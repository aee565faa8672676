// The project that this tab has open. It goes on the shelf at its first change.
import { Queue } from "../workbench/page/queue.js";
import { freeName, sameBytes } from "./project.js";
import { newId, useShelf } from "./shelf.js";

/** @import { Changes, Project } from "./project.js" */

/** @typedef {{name?: string, sources?: string[]}} Details */

const noStorage = "it allows this page no storage";

/** Its "change" event says that `trouble`, `shelved` or `notice` may be new. */
export class Work extends EventTarget {
  /** @type {Changes} of each file that is changed and not kept, what it was */
  unkept = new Map();
  /** @type {Details} */
  unkeptDetails = {};
  /** @type {Map<string, string>} of the files on the shelf, as this tab last saw them */
  stamps = new Map();
  /** Why the browser has not kept the latest change. */
  trouble = "";
  notice = "";
  queue = new Queue();

  /**
   * @param {string} id
   * @param {Project} project
   */
  constructor(id, project) {
    super();
    this.id = id;
    this.project = project;
  }

  /** Nothing if the shelf has no such project. @param {string} id */
  static async fromShelf(id) {
    const work = new Work(id, { name: "", files: new Map(), sources: [] });
    await work.look();
    return work.shelved ? work : undefined;
  }

  get shelved() {
    return this.stamps.size > 0;
  }

  get allKept() {
    return this.unkept.size === 0 && Object.keys(this.unkeptDetails).length === 0;
  }

  /** @type {(notice?: string) => void} */
  announce(notice = this.notice) {
    this.notice = notice;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Changes} changes */
  apply(changes) {
    for (const [path, bytes] of changes) {
      if (bytes) this.project.files.set(path, bytes);
      else this.project.files.delete(path);
    }
  }

  /** What other tabs have changed. @returns {Promise<Changes>} */
  look() {
    return this.queue.add(async () => {
      /** @type {Changes} */
      const news = new Map();
      const label = await useShelf("readonly", async (shelf) => {
        const label = await shelf.label(this.id);
        for (const path of new Set(label && [...label.stamps.keys(), ...this.stamps.keys()])) {
          if (label?.stamps.get(path) !== this.stamps.get(path) && !this.unkept.has(path))
            news.set(path, await shelf.file(this.id, path));
        }
        return label;
      }).catch(() => {
        if (!this.trouble) ((this.trouble = noStorage), this.announce());
        return /** @type {const} */ (false);
      });
      if (label !== false && this.trouble && this.allKept) ((this.trouble = ""), this.announce());
      if (!label) return new Map();
      const first = !this.shelved;
      this.takeStamps(label.stamps, news.keys());
      this.apply(news);
      Object.assign(this.project, { name: label.name, sources: label.sources }, this.unkeptDetails);
      if (first) this.announce();
      return news;
    });
  }

  /** @type {(stamps: Map<string, string>, paths: Iterable<string>) => void} */
  takeStamps(stamps, paths) {
    for (const path of paths) {
      const stamp = stamps.get(path);
      if (stamp) this.stamps.set(path, stamp);
      else this.stamps.delete(path);
    }
  }

  /**
   * With no changes, it still sees to it that the project is on the shelf.
   * @type {(changes?: Changes, details?: Details) => Promise<boolean>} whether all is kept
   */
  keep(changes = new Map(), details = {}) {
    return this.queue.add(async () => {
      for (const path of changes.keys())
        if (!this.unkept.has(path)) this.unkept.set(path, this.project.files.get(path));
      this.apply(changes);
      Object.assign(this.project, Object.assign(this.unkeptDetails, details));
      try {
        const { stamps, written } = await this.write();
        this.takeStamps(stamps, written);
        this.unkept.clear();
        this.unkeptDetails = {};
        this.trouble = "";
      } catch (error) {
        const full = error instanceof Error && error.name === "QuotaExceededError";
        this.trouble = full ? "its storage is full" : noStorage;
      }
      this.announce();
      return !this.trouble;
    });
  }

  /** What another tab has put in a file since the last look is moved aside, and not lost. */
  write() {
    const { id, project } = this;
    return useShelf("readwrite", async (shelf) => {
      const label = await shelf.label(id);
      const stamps = label?.stamps ?? new Map();
      /** @type {(path: string, bytes?: Uint8Array) => void} */
      const put = (path, bytes) => {
        shelf.putFile(id, path, bytes);
        if (bytes) stamps.set(path, newId());
        else stamps.delete(path);
      };
      const written = [...this.unkept.keys(), ...(label ? [] : project.files.keys())];
      for (const path of new Set(written)) {
        const mine = project.files.get(path);
        const theirs = stamps.get(path) !== this.stamps.get(path) && (await shelf.file(id, path));
        if (theirs && !sameBytes(theirs, this.unkept.get(path)) && !sameBytes(theirs, mine)) {
          const copy = freeName(`${path}.other-tab`, (name) => stamps.has(name));
          put(copy, theirs);
          this.notice = `Another tab changed ${path} too. Its text is in ${copy}, under Files.`;
        }
        put(path, mine);
      }
      const { name, sources } = { ...(label ?? project), ...this.unkeptDetails };
      shelf.putLabel({ id, name, sources, stamps, changed: Date.now() });
      return { stamps, written };
    });
  }
}
