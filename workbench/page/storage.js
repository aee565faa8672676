// Small texts that the browser remembers for the page. It may refuse, or have no room, and then
// they are forgotten.

class Store {
  /** @param {"localStorage" | "sessionStorage"} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @type {<T>(use: (storage: Storage) => T) => T | undefined} */
  attempt(use) {
    try {
      return use(window[this.kind]);
    } catch {
      return undefined;
    }
  }

  /** @type {(key: string) => string} empty if there is none */
  get(key) {
    return this.attempt((storage) => storage.getItem(key)) ?? "";
  }

  /** An empty text takes no room. @type {(key: string, text: string) => void} */
  set(key, text) {
    this.attempt((storage) => (text ? storage.setItem(key, text) : storage.removeItem(key)));
  }

  /** @param {string} prefix */
  keysWith(prefix) {
    return (this.attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
  }
}

export const browserStore = new Store("localStorage");
export const tabStore = new Store("sessionStorage");
