// A hint: the best move and the odds, marked on the cards themselves.

import { art, box, button, make } from "../table/dom.js";
import { say } from "../table/words.js";

/** @import {CardrulesTable} from "../table/table.js" */
/** @import {Ask, Hint} from "./types.js" */

export class Hints {
  /** @type {{at: number, question: number, race: boolean} | null} What the one that is up is about. */
  #about = null;
  #isAsking = false;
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
    return stage ? { at: stage.at, question: stage.question, race: stage.controls.race } : null;
  }

  toggle() {
    if (this.#about === null && !this.#waiting) this.#give();
    else this.#close();
  }

  /** A hint goes when its question does. Until then, or all through a race, it keeps up. */
  check() {
    const [about, now] = [this.#about, this.#now];
    if (!about || !now || this.#isAsking || this.#waiting || about.at === now.at) return;
    if (about.question === now.question || (about.race && now.race)) this.#give();
    else this.#close();
  }

  /** It is about the present, so it waits until the table shows that. */
  async #give() {
    const { playing } = this.element;
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    if (!playing || this.#isAsking) return;
    if (playing.queue.isBehind) {
      if (!this.#about) playing.screen.tip.replaceChildren(`${say("Hint")}…`);
      this.#waiting = setTimeout(() => this.#give(), 100);
      return;
    }
    const about = (this.#about = this.#now);
    this.#isAsking = true;
    const hint = await this.ask("hint");
    this.#isAsking = false;
    if (!this.#about) return; // it has been closed meanwhile
    if (about?.at === this.#now?.at) this.#draw(hint);
    else this.#give();
  }

  #close() {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    this.#about = null;
    this.#draw(null);
  }

  /** @param {Hint | null} hint */
  #draw(hint) {
    if (!this.element.playing) return;
    const { screen, buttons } = this.element.playing;
    const best = hint?.moves[0];
    screen.board.mark("best", best?.places ?? []);
    for (const { element } of buttons) element.classList.toggle("best", Boolean(best?.steps.includes(element.dataset.step ?? "")));
    for (const slot of screen.board.slots) {
      const odds = hint?.odds[slot.place];
      slot.odds.replaceChildren(...(odds ? [box("faces", ...odds.faces.map((face) => art(screen.assets.tokens[face], ""))), odds.share] : []));
      slot.element.title = odds?.all ?? "";
    }
    screen.tip.classList.toggle("hint", hint !== null);
    screen.advice.replaceChildren();
    if (!hint) return screen.tip.replaceChildren();
    // The button stays, since it may have the focus.
    const close = screen.tip.querySelector("button") ?? Object.assign(button("×", () => this.#close()), { ariaLabel: say("Hide the hint") });
    if (!close.isConnected) screen.tip.replaceChildren(make("span"), close);
    screen.tip.firstElementChild?.replaceChildren(best ? say("Best, in blue: {0} (score {1})", best.label, best.score) : "", make("small", {}, hint.legend));
    const rows = hint.moves.map(({ label, score }) => box("", make("dt", {}, label), make("dd", {}, score)));
    if (best) screen.advice.append(make("b", {}, say("What each move is worth (1 is a sure win)")), make("dl", {}, ...rows));
  }
}
