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
  #listening = new AbortController();

  /**
   * @param {Ask} ask
   * @param {CardrulesTable} element
   * @param {{onSave: (saved: Saved) => void, onMenu: () => void, onReview: () => void}} page
   */
  constructor(ask, element, page) {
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
      onCover: (covered) => this.look(covered),
    });
    document.addEventListener("visibilitychange", () => this.look(), { signal: this.#listening.signal });
  }

  /** The room's clock runs only while the cards can be seen. */
  look(covered = this.#isCovered) {
    this.#isCovered = covered;
    const watching = !covered && !document.hidden;
    if (watching !== this.#isWatched) this.request("watch", { watching });
    this.#isWatched = watching;
  }

  stop() {
    if (this.stopped) return;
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
    if (this.stopped) return;
    if (reply.message) this.element.hear(reply.message);
    this.hints.check();
    this.page.onSave(reply.saved);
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
