// The frames that have yet to be shown, each for its own time.

/** @import {Frame} from "./types.js" */

const LONGEST_LAG = 9; // seconds, beyond which we hurry
const FASTEST = 4; // times the usual speed, beyond which we skip

export class FrameQueue {
  /** @type {Frame[]} */
  #frames = [];
  #timer = 0;
  #speed = 1;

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

  /**
   * @param {Frame[]} frames
   * @param {number} most The seconds within which all that are waiting should have been shown.
   */
  add(frames, most = Infinity) {
    this.#frames.push(...frames);
    const seconds = this.#frames.reduce((sum, frame) => sum + frame.seconds, 0);
    this.#speed = Math.max(1, seconds / Math.min(most, LONGEST_LAG) || 1);
    if (this.#speed > FASTEST) this.skip();
    if (this.isStill) this.#goOn();
  }

  /** Shows the next frame now. */
  next() {
    this.stop();
    this.#goOn();
  }

  skip() {
    this.stop();
    for (const frame of this.#frames.splice(0)) this.show(frame);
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
      }, (1000 * frame.seconds) / this.#speed);
    }
  }
}
