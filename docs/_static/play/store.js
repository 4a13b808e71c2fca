// The saved game. Storage may be switched off or full, and other tabs share it.

/** @import {Saved} from "./types.js" */

const KEY = "cardrules.play";

export class Store {
  /** @type {Saved} */
  saved = {};
  /** @type {string | null} What the storage held when this tab last looked. */
  #known = null;
  #unsaved = false;

  /** @returns {string | null} */
  #read() {
    try {
      return localStorage.getItem(KEY);
    } catch {
      return this.#known;
    }
  }

  /** Whether another tab has saved since this one looked. */
  get isBehind() {
    return this.#read() !== this.#known;
  }

  catchUp() {
    if (this.#unsaved && !this.isBehind) return;
    this.#known = this.#read();
    try {
      this.saved = JSON.parse(this.#known ?? "{}") ?? {};
    } catch {
      this.saved = { record: this.#known ?? "" }; // so that it can still be downloaded
    }
  }

  /**
   * @param {Saved} saved
   * @returns {"saved" | "behind" | "failed"}
   */
  save(saved) {
    if (this.isBehind) return "behind";
    this.saved = saved;
    try {
      localStorage.setItem(KEY, JSON.stringify(saved));
      this.#known = JSON.stringify(saved);
      this.#unsaved = false;
    } catch {
      this.#unsaved = true;
    }
    return this.#unsaved ? "failed" : "saved";
  }
}
