// The beats that have yet to be shown, each for its own time.

/** @import {Beat} from "./types.js" */

const LONGEST_LAG = 9; // seconds, beyond which we hurry

export class Reel {
  /** @type {Beat[]} */
  #beats = [];
  #timer = 0;

  /**
   * @param {(beat: Beat) => void} show
   * @param {() => void} onChange
   */
  constructor(show, onChange) {
    this.show = show;
    this.onChange = onChange;
  }

  /** Whether the table shows the past. */
  get isBehind() {
    return this.#beats.length > 0;
  }

  /** Whether the last beat too has had its time. */
  get isStill() {
    return this.#timer === 0;
  }

  /** @param {Beat[]} beats */
  add(beats) {
    this.#beats.push(...beats);
    if (this.#beats.reduce((sum, { seconds }) => sum + seconds, 0) > LONGEST_LAG) this.skip(beats.length);
    if (this.isStill) this.#goOn();
  }

  /** @param {number} keeping So many of the last are still played out. */
  skip(keeping = 0) {
    this.stop();
    for (const beat of this.#beats.splice(0, this.#beats.length - keeping)) this.show(beat);
  }

  drop() {
    this.stop();
    this.#beats = [];
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #goOn() {
    this.#timer = 0;
    for (let beat; this.isStill && (beat = this.#beats.shift()); ) {
      this.show(beat);
      if (!beat.seconds) continue;
      this.#timer = setTimeout(() => {
        this.#goOn();
        this.onChange();
      }, 1000 * beat.seconds);
    }
  }
}
