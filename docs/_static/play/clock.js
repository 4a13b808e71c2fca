// Game time. It passes only while the person can see the game, and only for those who are awaited.

/** @import {Wait} from "./types.js" */

const TICK_MS = 40;
const LONGEST_TICK = 0.25; // a page that was frozen has not been watched

export class Clock {
  /** @type {Wait[]} */
  #waits = [];
  /** @type {Map<string, number>} A race that was stopped goes on from where it was. */
  #left = new Map();
  #pause = 0;

  /** @param {{isWatched: () => boolean, isBusy: () => boolean, onTick: () => void}} game */
  constructor({ isWatched, isBusy, onTick }) {
    let then = performance.now();
    this.ticking = setInterval(() => {
      const seconds = Math.min((performance.now() - then) / 1000, LONGEST_TICK);
      then = performance.now();
      if (document.hidden || !isWatched()) return;
      if (this.#pause > 0) this.#pause -= seconds;
      else if (!isBusy()) for (const wait of this.#waits) this.#left.set(wait.key, this.left(wait) - seconds);
      onTick();
    }, TICK_MS);
  }

  get isPaused() {
    return this.#pause > 0;
  }

  /** @param {number} seconds */
  pause(seconds) {
    this.#pause = seconds;
  }

  /** @param {Wait[]} waits */
  await(waits) {
    this.#waits = waits;
    for (const wait of waits) this.#left.set(wait.key, this.left(wait));
  }

  /** @param {Wait} wait */
  left({ key, seconds }) {
    return this.#left.get(key) ?? seconds;
  }

  /** @param {number} seat */
  waitOf(seat) {
    return this.#waits.find((wait) => wait.seat === seat);
  }

  /** The wait that ran out first, if any has. */
  get due() {
    return this.#waits.filter((wait) => this.left(wait) <= 0).sort((a, b) => this.left(a) - this.left(b)).at(0);
  }

  /** @param {Wait} wait */
  forget({ key }) {
    this.#left.delete(key);
    this.#waits = this.#waits.filter((wait) => wait.key !== key);
  }

  stop() {
    clearInterval(this.ticking);
  }
}
