// Steps that must not overlap.

export class Queue {
  /** @type {Promise<unknown>} it resolves once the steps so far are over, however they end */
  done = Promise.resolve();

  /** @type {<T>(step: () => Promise<T>) => Promise<T>} */
  add(step) {
    const result = this.done.then(step);
    this.done = result.catch(() => {});
    return result;
  }
}
