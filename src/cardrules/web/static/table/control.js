// A button that stays where it is while its meaning changes. Every press on it gets an answer.

import { make } from "./dom.js";

/** @import {Choice} from "./types.js" */
/** @typedef {(why: "changed" | "late" | "notNow", label: string) => void} OnMiss */

const GUARD_MS = 450; // longer than a double click, and than it takes a hand to stop
const LATE_MS = 1500;

export class Control {
  /** @type {Choice | null} */
  #choice = null;
  /** @type {{choice: Choice, ended: number} | null} What it meant before. */
  #last = null;
  /** @type {{meaning: string, once?: boolean, at: number} | null} */
  #used = null;
  /** @type {(() => void) | null} What a press that is under way will do. */
  #pressed = null;

  /**
   * @param {string} className
   * @param {OnMiss} onMiss
   */
  constructor(className, onMiss) {
    this.onMiss = onMiss;
    // It is never `disabled`, which would lose the focus and a press that is under way.
    this.element = make("button", { type: "button", className, tabIndex: -1, ariaDisabled: "true" });
    this.element.addEventListener("pointerdown", (event) => (this.#pressed = this.#outcome(event.timeStamp)));
    this.element.addEventListener("keydown", (event) => {
      if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    });
    this.element.addEventListener("click", (event) => {
      const byPointer = event.detail > 0 && this.#pressed;
      (byPointer || this.#outcome(event.timeStamp))();
      this.#pressed = null;
    });
  }

  /**
   * A press is for what was in sight when it began.
   * @param {number} time
   * @returns {() => void}
   */
  #outcome(time) {
    const [choice, last, used] = [this.#choice, this.#last, this.#used];
    const since = last ? time - last.ended : Infinity;
    const isGuarded = since < GUARD_MS && last?.choice.meaning !== choice?.meaning;
    // What is no move, such as "Next game", is never meant twice, whatever the button means by now.
    if (used?.once && time - used.at < GUARD_MS) return () => {};
    if (choice && isGuarded) return () => this.onMiss("changed", choice.label);
    if (choice) {
      return () => {
        this.#used = { meaning: choice.meaning, once: choice.once, at: time };
        choice.action();
      };
    }
    if (used && time - used.at < GUARD_MS) return () => {}; // the second half of a double click
    const missed = last && since < LATE_MS && last.choice.open !== false && used?.meaning !== last.choice.meaning;
    return missed ? () => this.onMiss("late", last.choice.label) : () => this.onMiss("notNow", "");
  }

  /** @param {Choice | null} choice */
  mean(choice) {
    const { element } = this;
    if (this.#choice && this.#choice.meaning !== choice?.meaning) this.#end(this.#choice);
    if (choice && !this.#choice && !this.#used?.once) this.#used = null;
    this.#choice = choice;
    const open = choice !== null && choice.open !== false;
    element.classList.toggle("open", open);
    element.ariaDisabled = choice ? null : "true";
    element.tabIndex = open ? 0 : -1;
  }

  /** It has moved, so a press that is on its way was aimed at something else. */
  unsettle() {
    if (this.#choice) this.#end({ ...this.#choice, meaning: "" });
  }

  /** @param {Choice} choice */
  #end(choice) {
    this.#last = { choice, ended: performance.now() };
    this.element.classList.add("lately");
    clearTimeout(this.fading);
    this.fading = setTimeout(() => this.element.classList.remove("lately"), LATE_MS);
  }
}

/**
 * Makes the choice for a button that is no move of the game, such as "Next game".
 * @type {(label: string, meaning: string, action: () => void) => import("./types.js").Choice}
 */
export const mainChoice = (label, meaning, action) => ({ label, look: "move", meaning, action, once: true });
