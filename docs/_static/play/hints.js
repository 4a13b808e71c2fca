// A hint: the best move and the odds, marked on the cards themselves.

import { art, box, button, make } from "../table/dom.js";
import { say } from "../table/words.js";

/** @import {CardrulesTable} from "../table/table.js" */
/** @import {Ask, Hint} from "./types.js" */

export class Hints {
  /** @type {string | null} What the table looked like when it was given. */
  #about = null;
  #waiting = 0;

  /**
   * @param {Ask} ask
   * @param {CardrulesTable} element
   */
  constructor(ask, element) {
    this.ask = ask;
    this.element = element;
  }

  get #now() {
    const stage = this.element.playing?.news.stage;
    return JSON.stringify([stage?.question, stage?.controls.moves]);
  }

  toggle() {
    if (this.#about === null && !this.#waiting) this.#give();
    else this.#draw(null);
  }

  /** A hint goes when its question does. */
  check() {
    if (this.#about !== null && this.#about !== this.#now) this.#draw(null);
  }

  /** It is about the present, so it waits until the table shows that. */
  async #give() {
    const { playing } = this.element;
    if (!playing) return;
    if (playing.queue.isBehind) {
      playing.screen.tip.replaceChildren(`${say("Hint")}…`);
      this.#waiting = setTimeout(() => this.#give(), 100);
      return;
    }
    const about = this.#now;
    this.#draw(await this.ask("hint"));
    this.#about = about;
    this.check();
  }

  /** @param {Hint | null} hint */
  #draw(hint) {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    this.#about = null;
    if (!this.element.playing) return;
    const { screen, buttons } = this.element.playing;
    const best = hint?.moves[0];
    screen.board.mark("best", best?.places ?? []);
    for (const { element } of buttons) element.classList.toggle("best", element.dataset.step === best?.step);
    for (const slot of screen.board.slots) {
      const odds = hint?.odds[slot.place];
      slot.odds.replaceChildren(...(odds ? [art(screen.assets.tokens[odds.face], ""), odds.share] : []));
      slot.element.title = odds?.all ?? "";
    }
    screen.tip.replaceChildren();
    screen.advice.replaceChildren();
    if (!hint) return;
    const close = Object.assign(button("×", () => this.#draw(null)), { ariaLabel: say("Hide the hint") });
    screen.tip.append(make("span", {}, best ? say("Best, in blue: {0}", best.label) : hint.legend), close);
    const rows = hint.moves.map(({ label, score }) => box("", make("dt", {}, label), make("dd", {}, score)));
    if (best) screen.advice.append(make("b", {}, say("What each move is worth (1 is a sure win)")), make("dl", {}, ...rows));
    screen.advice.append(make("p", {}, hint.legend));
  }
}
