// The frames that have yet to be shown, each for its own time.

/** @import {Frame} from "./types.js" */

const LONGEST_LAG = 9; // seconds, beyond which we hurry

export class FrameQueue {
  /** @type {Frame[]} */
  #frames = [];
  #timer = 0;

  /**
   * @param {(frame: Frame) => void} show
   * @param {() => void} onChange
   */
  constructor(show, onChange) {
    this.show = show;
    this.onChange = onChange;
  }

  /** Whether the table shows the past. */
  get isBehind() {
    return this.#frames.length > 0;
  }

  /** Whether the last frame too has had its time. */
  get isStill() {
    return this.#timer === 0;
  }

  /** @param {Frame[]} frames */
  add(frames) {
    this.#frames.push(...frames);
    if (this.#frames.reduce((sum, { seconds }) => sum + seconds, 0) > LONGEST_LAG) this.skip(frames.length);
    if (this.isStill) this.#goOn();
  }

  /** @param {number} keeping So many of the last are still played out. */
  skip(keeping = 0) {
    this.stop();
    for (const frame of this.#frames.splice(0, this.#frames.length - keeping)) this.show(frame);
  }

  drop() {
    this.stop();
    this.#frames = [];
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #goOn() {
    this.#timer = 0;
    for (let frame; this.isStill && (frame = this.#frames.shift()); ) {
      this.show(frame);
      if (!frame.seconds) continue;
      this.#timer = setTimeout(() => {
        this.#goOn();
        this.onChange();
      }, 1000 * frame.seconds);
    }
  }
}
