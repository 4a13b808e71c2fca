// The table element's room, kept in this browser. Like any host, we pass messages on and set a timer.

import { button } from "../table/dom.js";
import { say } from "../table/words.js";
import { Hints } from "./hints.js";

/** @import {CardrulesTable} from "../table/table.js" */
/** @import {Choice, News} from "../table/types.js" */
/** @import {Ask, Reply, Saved} from "./types.js" */

export class Host {
  /** @type {Reply | null} */
  latest = null;
  stopped = false;
  #timer = 0;
  #isCovered = false;
  #isWatched = true;
  #isSkipping = false;
  #heardAt = 0;
  /** @type {Saved["unplayed"]} */
  #unplayed;
  #listening = new AbortController();

  /**
   * @param {Ask} ask
   * @param {CardrulesTable} element
   * @param {{onSave: (saved: Saved) => void, isBehind: () => boolean, onMenu: () => void, onReview: () => void}} page
   * @param {Saved["unplayed"]} unplayed The presses that were saved with the game.
   */
  constructor(ask, element, page, unplayed = null) {
    this.#unplayed = unplayed;
    this.ask = ask;
    this.element = element;
    this.page = page;
    this.hints = new Hints(ask, element);
    /** @param {object} message */
    const send = (message) => {
      this.request("receive", { message });
      return true;
    };
    element.attach({ send, close: () => this.stop() }, {
      tools: [button(say("Hint"), () => this.hints.toggle()), button(say("Menu"), page.onMenu)],
      aside: (news) => this.aside(news),
      unplayed: { load: () => unplayed, save: (now) => this.#keep(now) },
      onCover: (covered) => this.look(covered),
    });
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => this.look(), { signal });
    addEventListener("pagehide", () => this.#save(), { signal });
  }

  /** @param {Saved["unplayed"]} unplayed */
  #keep(unplayed) {
    const kept = unplayed?.presses.length || unplayed?.chosen.length ? structuredClone(unplayed) : null;
    if (JSON.stringify(kept) === JSON.stringify(this.#unplayed)) return;
    this.#unplayed = kept;
    this.#save();
  }

  /** A page that is going cannot wait for the library, so we count a race's latest seconds here. */
  #save() {
    if (!this.latest || this.stopped) return;
    const { saved, racing } = this.latest;
    const since = racing ? (performance.now() - this.#heardAt) / 1000 : 0;
    const race = saved.race && { ...saved.race, spent: saved.race.spent + since };
    this.page.onSave({ ...saved, race, unplayed: this.#unplayed });
  }

  /** The room's clock runs only while the cards can be seen. */
  look(covered = this.#isCovered) {
    this.#isCovered = covered;
    const watching = !covered && !document.hidden;
    if (this.#isWatched && !watching) this.#save();
    if (watching !== this.#isWatched) this.request("watch", { watching });
    this.#isWatched = watching;
  }

  stop() {
    if (this.stopped) return;
    if (!this.page.isBehind()) this.#save();
    this.ask("watch", { watching: false });
    this.stopped = true;
    clearTimeout(this.#timer);
    this.#listening.abort();
  }

  /**
   * @param {string} op
   * @param {object} [details]
   */
  async request(op, details) {
    if (!this.stopped) this.take(await this.ask(op, details));
  }

  /** @param {Reply} reply */
  take(reply) {
    this.latest = reply;
    this.#heardAt = performance.now();
    if (this.stopped) return;
    if (reply.message) this.element.hear(reply.message);
    this.hints.check();
    this.#save();
    this.#isSkipping &&= reply.skippable;
    clearTimeout(this.#timer);
    if (reply.due === null) return;
    this.#timer = this.#isSkipping ? setTimeout(() => this.request("skip")) : setTimeout(() => this.request("tick"), 1000 * reply.due);
  }

  /**
   * @param {News} news
   * @returns {Choice | null}
   */
  aside({ stage }) {
    if (stage.result) return { label: say("Review"), look: "plain", meaning: "review", action: this.page.onReview };
    const action = () => {
      this.#isSkipping = true;
      this.request("skip");
    };
    return this.latest?.skippable ? { label: say("Skip to the end"), look: "plain", meaning: "skip", action } : null;
  }
}
