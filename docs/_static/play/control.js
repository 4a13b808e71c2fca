// A button that stays where it is while its meaning changes.

import { make } from "./dom.js";

// Longer than a double click, and than it takes a hand to stop.
const DEAF_MS = 450;

export class Control {
  /** @type {(() => void) | null} */
  #action = null;
  #meaning = "";
  #since = 0;
  #pressedAt = 0;

  /** @param {string} className */
  constructor(className) {
    // It is never `disabled`, which would lose the focus and a press that is under way.
    this.element = make("button", { type: "button", className, tabIndex: -1, ariaDisabled: "true" });
    this.element.addEventListener("pointerdown", (event) => (this.#pressedAt = event.timeStamp));
    this.element.addEventListener("keydown", (event) => {
      if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
      else this.#pressedAt = event.timeStamp;
    });
    this.element.addEventListener("click", (event) => {
      const began = this.#pressedAt || event.timeStamp;
      this.#pressedAt = 0;
      if (began - this.#since >= DEAF_MS) this.#action?.();
    });
  }

  /**
   * A press that began before a new meaning had been in sight for a moment was meant for the old one.
   * @param {string} meaning
   * @param {(() => void) | null} action
   * @param {boolean} open Whether to show that it may be chosen.
   */
  mean(meaning, action, open = action !== null) {
    const { element } = this;
    if (meaning !== this.#meaning) {
      this.#since = performance.now();
      element.classList.remove("ready");
      setTimeout(() => element.classList.toggle("ready", performance.now() - this.#since >= DEAF_MS), DEAF_MS + 5);
    }
    this.#meaning = meaning;
    this.#action = action;
    element.classList.toggle("open", open);
    element.ariaDisabled = action ? null : "true";
    element.tabIndex = open ? 0 : -1;
  }
}
