// Keeps a game's simulated time to the wall clock.

const [frameSeconds, mostBehind, longestWait] = [1 / 30, 0.1, 0.05];

export class Pacer {
  /** A moment of simulated time and of the wall clock's, in seconds, and the speed since then. */
  origin = { simulated: 0, wall: 0, speed: 1 };

  /** @param {() => number} speed simulated seconds to a real one */
  constructor(speed) {
    this.speed = speed;
  }

  /** From here on, the two run together. @param {number} simulated */
  start(simulated) {
    this.origin = { simulated, wall: performance.now() / 1000, speed: this.speed() };
  }

  /**
   * The simulated time to run to next. If the game is ahead, this waits a little and gives none.
   * @param {number} simulated
   */
  async next(simulated) {
    const speed = this.speed();
    if (speed !== this.origin.speed) this.start(this.now());
    // A computer that cannot keep up is not made to catch up.
    if (simulated + speed * mostBehind < this.now()) this.start(simulated + speed * mostBehind);
    const ahead = (simulated - this.now()) / speed;
    if (ahead <= 0) return this.now() + speed * frameSeconds;
    await new Promise((resolve) => setTimeout(resolve, 1000 * Math.min(ahead, longestWait)));
    return undefined;
  }

  now() {
    const { simulated, wall, speed } = this.origin;
    return simulated + speed * (performance.now() / 1000 - wall);
  }
}
