// The whole table while a game is on: the felt, with a bar above, a bar below and a side sheet.

import { Board } from "./board.js";
import { art, box, button, make, modal, write } from "./dom.js";

/** @import {OnMiss} from "./control.js" */
/** @import {Frame, Assets, Line, Say} from "./types.js" */
/** @typedef {{say: Say, rules: (game: string) => string}} Setting `rules` gives their page's address. */

const MOST_LINES = 300;
const TO_READ_MS = 4000; // for which a minor line does not take the place of another

export class Screen {
  /** @type {Assets} It comes with the first news. */
  assets = /** @type {any} */ (null);
  number = make("span", { className: "number" });
  headline = make("span", { className: "headline" });
  news = make("div", { className: "news", ariaLive: "polite" });
  notice = make("div", { className: "notice", role: "alert" });
  queued = make("div", { className: "queued", role: "status" });
  tip = box("tip");
  missed = make("div", { className: "missed", role: "status" });
  prompt = make("div", { className: "prompt", role: "status", tabIndex: -1 });
  advice = make("div", { className: "advice", ariaLive: "polite" });
  #dialogs = 0;
  #readBy = 0;

  /**
   * @param {Setting} setting
   * @param {object} parts
   * @param {HTMLElement[]} parts.tools
   * @param {HTMLElement[]} parts.controls
   * @param {HTMLElement[]} [parts.sheet]
   * @param {string} [parts.sheetName]
   * @param {HTMLElement} [parts.clock]
   * @param {OnMiss} [parts.onMiss]
   * @param {(covered: boolean) => void} [parts.onCover]
   */
  constructor({ say, rules }, { tools, controls, sheet = [], sheetName = say("Log"), clock, onMiss = () => {}, onCover = () => {} }) {
    this.say = say;
    this.rules = rules;
    this.onCover = onCover;
    this.sheetName = sheetName;
    this.board = new Board(say, onMiss);
    this.story = make("ol", { className: "story", ariaLabel: say("What has happened"), tabIndex: 0 });
    this.toggle = button(this.sheetName, () => this.open(!this.element.classList.contains("covered")), "toggle");
    const help = make("button", { type: "button", className: "help", ariaLabel: say("How to play"), title: say("How to play"), onclick: () => this.help() }, "?");
    const top = box("top", box("where", this.number, this.headline), help, this.toggle, ...tools);
    const words = box("words", box("told", this.news, this.missed, this.tip, this.queued, this.notice), this.prompt, clock ?? null);
    // The prompt comes first, so that Tab leads from it to the first card that may be chosen.
    this.element = box("play table", words, this.board.element, box("controls", ...controls), top,
      box("sheet", ...sheet, this.advice, this.story));
    this.toggle.ariaExpanded = "false";
    new ResizeObserver(() => (this.story.scrollTop = this.story.scrollHeight)).observe(this.story);
    // On a screen that is turned, the sheet may move beside the felt.
    new ResizeObserver(() => this.element.classList.contains("covered") && this.open(true)).observe(this.element);
  }

  /** @param {boolean} wanted On a small screen, the sheet lies over the felt. */
  open(wanted) {
    const covers = wanted && this.toggle.offsetParent !== null;
    this.element.classList.toggle("covered", covers);
    this.toggle.ariaExpanded = String(covers);
    write(this.toggle, covers ? this.say("Close") : this.sheetName);
    this.onCover(covers || this.#dialogs > 0);
  }

  /**
   * @param {Node[]} content
   * @param {string} closing
   */
  dialog(content, closing = this.say("Close")) {
    const dialog = modal(this.element, content, [button(closing, () => {})]);
    this.#dialogs++;
    this.open(false);
    dialog.addEventListener("close", () => this.onCover(--this.#dialogs > 0));
    return dialog;
  }

  help() {
    const { title, credit, primer, terms } = this.assets;
    const glossary = terms.flatMap(({ name, meaning, clause }) => [make("dt", {}, name), make("dd", {}, meaning, " ", this.rule(clause))]);
    const heading = make("h2", { tabIndex: -1, autofocus: true }, title);
    this.dialog([heading, make("p", {}, primer), make("dl", {}, ...glossary), make("p", {}, credit, " ", this.rule("", this.say("All the rules")))]);
  }

  /** @param {string} clause */
  rule(clause, text = this.say("Rule")) {
    const href = `${this.rules(this.assets.game)}#${clause}`;
    return make("a", { href, target: "_blank", rel: "noreferrer", className: "rule" }, text);
  }

  /** @param {Frame} frame */
  draw(frame) {
    this.board.fill(frame.rows, frame.steady, this.assets);
    this.board.act(frame);
    write(this.headline, frame.headline);
    this.tell(frame.story);
  }

  /** @param {Line[]} story */
  startAfresh(story) {
    this.story.replaceChildren();
    write(this.news, "");
    this.board.hush();
    this.tell(story, 1);
    this.#readBy = 0;
  }

  /**
   * @param {Line[]} lines
   * @param {number} most How many of them are news.
   */
  tell(lines, most = 4) {
    if (!lines.length) return;
    const { story } = this;
    for (const each of story.querySelectorAll(".new")) each.classList.remove("new");
    story.append(...lines.map(({ text, cards, clause, opens }, at) => {
      const className = [opens && "opens", at >= lines.length - most && "new"].filter(Boolean).join(" ");
      const rule = clause ? Object.assign(this.rule(clause), { tabIndex: -1 }) : null;
      return make("li", { className }, text, ...cards.map((face) => art(this.assets.tokens[face], "mention")), rule && " ", rule);
    }));
    while (story.children.length > MOST_LINES) story.firstElementChild?.remove();
    story.scrollTop = story.scrollHeight;
    const major = lines.filter(({ minor }) => !minor);
    if (!major.length && performance.now() < this.#readBy) return;
    if (major.length) this.#readBy = performance.now() + TO_READ_MS;
    // As many of the latest sentences as there is room for.
    const news = major.length ? major : lines;
    for (let from = Math.max(0, news.length - most); from < news.length; from++) {
      write(this.news, news.slice(from).map(({ text }) => text).join(" "));
      if (this.news.scrollHeight <= this.news.clientHeight + 1) break;
    }
  }

  /**
   * @param {string} text It shrinks to fit its place.
   * @param {string | null} [clause]
   */
  ask(text, clause) {
    const { prompt } = this;
    if (prompt.dataset.text === text) return;
    prompt.dataset.text = text;
    const rule = clause ? Object.assign(this.rule(clause), { tabIndex: -1 }) : null;
    prompt.replaceChildren(make("span", {}, text, rule && " ", rule));
    prompt.style.fontSize = "";
    for (let size = 13; size > 9 && prompt.scrollHeight > prompt.clientHeight + 1; size--) prompt.style.fontSize = `${size}px`;
  }

  /** @param {string} text For someone who has come back. It stays until it is closed, or is made empty. */
  welcome(text) {
    if (!text) return this.missed.replaceChildren();
    const close = () => Object.assign(button("×", () => this.welcome("")), { ariaLabel: this.say("Close") });
    if (!this.missed.firstChild) this.missed.append(make("span"), close());
    write(/** @type {HTMLElement} */ (this.missed.firstChild), text);
  }

  /** @param {...(Node | string)} parts None takes the notice down. */
  warn(...parts) {
    clearTimeout(this.fading);
    this.notice.replaceChildren(...parts);
    if (parts.length) this.fading = setTimeout(() => this.warn(), 4000);
  }
}
