// The whole window while a game is on: the felt, with a bar above, a bar below and a side sheet.

import { Board } from "./board.js";
import { art, box, button, make, write } from "./dom.js";
import { say } from "./words.js";

/** @import {Beat, Line} from "./types.js" */

const MOST_LINES = 300;
const narrow = matchMedia("(max-width: 56em)");

export class Screen {
  number = make("span", { className: "number" });
  headline = make("span", { className: "headline" });
  news = make("div", { className: "news", ariaLive: "polite" });
  notice = make("div", { className: "notice", role: "alert" });
  prompt = make("div", { className: "prompt", role: "status", tabIndex: -1 });
  story = make("ol", { className: "story", ariaLabel: say("story"), tabIndex: 0 });
  advice = make("div", { className: "advice", ariaLive: "polite" });

  /**
   * @param {import("./board.js").OnPick} onPick
   * @param {{tools: HTMLElement[], controls: HTMLElement[], sheet: HTMLElement[], clock?: HTMLElement}} parts
   */
  constructor(onPick, { tools, controls, sheet, clock }) {
    this.board = new Board(onPick);
    this.toggle = button(say("sheet"), () => this.open(!this.isCovered), "toggle");
    const top = box("top", box("where", this.number, this.headline), this.toggle, ...tools);
    const words = box("words", box("told", this.news, this.notice), this.prompt, clock ?? null);
    // The prompt comes first, so that Tab leads from it to the first card that may be chosen.
    this.element = box("play table", words, this.board.element, box("controls", ...controls), top,
      box("sheet", ...sheet, this.advice, this.story));
    this.open(false);
    new ResizeObserver(() => (this.story.scrollTop = this.story.scrollHeight)).observe(this.story);
  }

  /** On a narrow screen, the sheet lies over the felt. */
  get isCovered() {
    return narrow.matches && this.element.classList.contains("covered");
  }

  /** @param {boolean} wanted */
  open(wanted) {
    this.element.classList.toggle("covered", wanted);
    this.toggle.ariaExpanded = String(wanted);
    write(this.toggle, say(wanted ? "close" : "sheet"));
  }

  /** @param {Beat} beat */
  draw(beat) {
    this.board.draw(beat);
    write(this.headline, beat.headline);
    this.tell(beat.story);
  }

  /** @param {Line[]} lines */
  tell(lines) {
    if (!lines.length) return;
    const { story } = this;
    for (const each of story.querySelectorAll(".new")) each.classList.remove("new");
    story.append(...lines.map(({ text, cards, opens }) =>
      make("li", { className: opens ? "new opens" : "new" }, text, ...cards.map((svg) => art(svg, "mention")))));
    while (story.children.length > MOST_LINES) story.firstElementChild?.remove();
    story.scrollTop = story.scrollHeight;
    // As many of the latest sentences as there is room for.
    for (let from = Math.max(0, lines.length - 4); from < lines.length; from++) {
      write(this.news, lines.slice(from).map(({ text }) => text).join(" "));
      if (this.news.scrollHeight <= this.news.clientHeight + 1) break;
    }
  }

  /** @param {string} text It shrinks to fit its place. */
  ask(text) {
    const { prompt } = this;
    if (prompt.textContent === text) return;
    prompt.textContent = text;
    prompt.style.fontSize = "";
    for (let size = 13; size > 8 && prompt.scrollHeight > prompt.clientHeight + 1; size--) prompt.style.fontSize = `${size}px`;
  }

  /** @param {...(Node | string)} parts None takes the notice down. */
  warn(...parts) {
    clearTimeout(this.fading);
    this.notice.replaceChildren(...parts);
    if (parts.length) this.fading = setTimeout(() => this.warn(), 6000);
  }

  /** @param {...Node} parts */
  advise(...parts) {
    this.advice.replaceChildren(...parts);
    this.advice.classList.remove("stale");
    if (parts.length) this.open(true);
  }
}
