// The projects that the browser keeps, in IndexedDB. Other tabs may be using the same ones.
//
// Students' work is stored in this form, so every later release must read it. The store "projects"
// has a Label for each, and "files" has the bytes of each file, under [project's id, path].

/**
 * @typedef {object} Label
 * @property {string} id
 * @property {string} name
 * @property {string[]} sources
 * @property {Map<string, string>} stamps for each file, a text that is new whenever it is written
 * @property {number} changed as Date.now() gives it
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open("mipsoc", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("projects", { keyPath: "id" });
    opening.result.createObjectStore("files");
  };
  const connection = await resultOf(opening);
  connection.onclose = () => (database = undefined); // the browser's data has been cleared
  connection.onversionchange = () => (connection.close(), (database = undefined));
  return connection;
}

/** The shelf, for the length of one transaction. */
class Shelf {
  /** @param {IDBTransaction} transaction */
  constructor(transaction) {
    this.projects = transaction.objectStore("projects");
    this.files = transaction.objectStore("files");
  }

  /** @type {(id: string) => Promise<Label | undefined>} */
  label = (id) => resultOf(this.projects.get(id));

  /** The latest first. @type {() => Promise<Label[]>} */
  labels = async () =>
    (await resultOf(this.projects.getAll())).sort((a, b) => b.changed - a.changed);

  /** @type {(id: string, path: string) => Promise<Uint8Array | undefined>} */
  file = (id, path) => resultOf(this.files.get([id, path]));

  /** @type {(label: Label) => unknown} */
  putLabel = (label) => this.projects.put(label);

  /** Of a view, the whole buffer would be stored. @type {(id: string, path: string, bytes?: Uint8Array) => unknown} */
  putFile = (id, path, bytes) =>
    bytes ? this.files.put(bytes.slice(), [id, path]) : this.files.delete([id, path]);

  /** @param {string} id */
  remove(id) {
    this.projects.delete(id);
    this.files.delete(IDBKeyRange.bound([id], [id, []]));
  }
}

/**
 * All of `work` is done or none, and it has reached the disk when this resolves.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(shelf: Shelf) => Promise<T> | T} work may wait for the shelf alone
 * @returns {Promise<T>}
 */
export async function useShelf(mode, work) {
  const connection = await (database ??= connect()).catch((error) => {
    database = undefined;
    throw error;
  });
  const transaction = connection.transaction(["projects", "files"], mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = (async () => work(new Shelf(transaction)))().catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([working, ended]))[0];
}

/** None, if the browser keeps nothing. */
export const keptProjects = () => useShelf("readonly", (shelf) => shelf.labels()).catch(() => []);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
