// A game in progress: clicks go to the library, its replies are shown in order, and bots get their turns.

import { Clock } from "./clock.js";
import { Control } from "./control.js";
import { box, button, download, make, write } from "./dom.js";
import { Screen } from "./screen.js";
import { say } from "./words.js";

/** @import {Ask, Beat, Hint, Match, Offer, Pick, Refusal, Reply, Wait} from "./types.js" */
/** @typedef {{label: string, look: string, meaning: string, action: () => void}} Choice */

const YOU = 0;

export class Playing {
  time = make("div", { className: "clock", role: "timer", ariaLabel: say("time") });
  standings = box("standings");
  buttons = [new Control("answer"), new Control("answer")];
  /** @type {{beat: Beat, reply: Reply}[]} Those that have yet to be shown. */
  queue = [];
  /** @type {{pick: Pick, element: HTMLElement}[]} */
  picked = [];
  /** @type {Offer | null} */
  offer = null;
  /** @type {Reply | null} The latest, which may not be on show yet. */
  latest = null;
  sending = false;
  botAtWork = false;
  skipping = false;
  stopped = false;

  /**
   * @param {Ask} ask
   * @param {{onRecord: (record: string) => void, onMenu: () => void, onReview: () => void}} page
   */
  constructor(ask, page) {
    this.ask = ask;
    this.page = page;
    const save = button(say("download"), () => this.latest && download(this.latest.record, this.latest.match.game));
    this.screen = new Screen((pick, element) => this.pick(pick, element), {
      tools: [button(say("hint"), () => this.hint()), button(say("menu"), page.onMenu)],
      controls: this.buttons.map(({ element }) => element),
      sheet: [this.standings, save],
      clock: this.time,
    });
    this.element = this.screen.element;
    this.clock = new Clock({
      isWatched: () => !this.screen.isCovered && !document.querySelector("dialog[open]"),
      isBusy: () => this.queue.length > 0 || this.sending,
      onTick: () => this.goOn(),
    });
  }

  stop() {
    this.stopped = true;
    this.clock.stop();
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (this.stopped) return;
    this.latest = reply;
    this.page.onRecord(reply.record);
    this.queue.push(...reply.beats.map((beat) => ({ beat, reply })));
    this.goOn();
  }

  goOn() {
    for (let next; !this.stopped && !this.clock.isPaused && (next = this.queue.shift()); ) this.show(next.beat, next.reply);
    const ours = this.clock.waitOf(YOU);
    this.time.style.scale = `${ours ? Math.max(0, this.clock.left(ours)) / ours.seconds : 0} 1`;
    const idle = !(this.clock.isPaused || this.queue.length || this.sending || this.botAtWork || this.stopped);
    const { due } = this.clock;
    if (idle && this.skipping) this.send("skip");
    else if (idle && due) this.letAct(due);
  }

  /**
   * @param {Beat} beat
   * @param {Reply} reply
   */
  show(beat, reply) {
    const { screen } = this;
    const [isFirst, isLast] = [beat === reply.beats[0], beat === reply.beats.at(-1)];
    if (isFirst && reply.afresh) for (const part of [screen.story, screen.advice]) part.replaceChildren();
    if (isFirst && reply.notice) screen.warn(reply.notice);
    const isNew = beat.offer?.question !== this.offer?.question;
    this.offer = beat.offer;
    screen.draw(beat);
    if (isNew) screen.advice.classList.add("stale");
    if (isNew || this.picked.some(({ element }) => !element.classList.contains("open"))) this.choose([]);
    screen.ask(isLast && reply.over ? this.ending(beat, reply) : (beat.offer?.prompt ?? ""));
    this.choices(isLast ? reply : null).forEach((choice, at) => this.label(this.buttons[at], choice));
    this.clock.pause(beat.seconds);
    if (isLast || reply.afresh) this.tally(reply.match);
    if (isLast) {
      this.clock.await(reply.waits);
      this.skipping &&= reply.skippable;
      this.element.dataset.moment = String(beat.offer?.at);
    }
    // The focus never jumps to a move, where a second Enter would play it.
    const active = document.activeElement;
    if (active?.ariaDisabled && this.element.contains(active)) screen.prompt.focus();
  }

  /**
   * @param {Beat} beat
   * @param {Reply} reply
   */
  ending(beat, { match }) {
    write(this.screen.news, match.rewards);
    write(this.screen.headline, "");
    return beat.headline;
  }

  /**
   * @param {Reply | null} reply Once all of it has been shown.
   * @returns {(Choice | null)[]} Left and right.
   */
  choices(reply) {
    /** @type {(word: "next" | "review" | "skip", action: () => void, look?: string) => Choice} */
    const own = (word, action, look = "plain") => ({ label: say(word), look, meaning: word, action });
    if (reply?.over) return [own("next", () => this.send("next_game"), "move"), own("review", this.page.onReview)];
    if (this.latest?.skippable && (reply || this.buttons[1].element.textContent === say("skip"))) {
      return [null, own("skip", () => this.skip())];
    }
    const question = this.offer?.question;
    return (this.offer?.buttons ?? [null, null]).map((answer, at) => answer && {
      ...answer,
      meaning: `${question} ${answer.step}`,
      action: () => this.play(answer.step, [this.buttons[at].element]),
    });
  }

  /**
   * @param {Control} control
   * @param {Choice | null} choice
   */
  label(control, choice) {
    control.mean(choice?.meaning ?? "", choice?.action ?? null);
    control.element.dataset.look = choice?.look ?? "";
    write(control.element, choice?.label ?? "");
  }

  /** @param {Match} match */
  tally({ number, rewards, standings }) {
    /** @type {(cell: "th" | "td", texts: (string | number)[]) => HTMLElement} */
    const row = (cell, texts) => make("tr", {}, ...texts.map((text) => make(cell, {}, String(text))));
    const rows = standings.map(({ name, wins, points }) => row("td", [name, wins, points.toFixed(1)]));
    const table = make("table", {}, row("th", [say("standings"), say("wins"), say("points")]), ...rows);
    this.standings.replaceChildren(table, make("p", {}, rewards));
    write(this.screen.number, number);
    this.screen.board.score(standings);
  }

  /**
   * @param {Pick} pick
   * @param {HTMLElement} element
   */
  pick(pick, element) {
    if (this.sending) return;
    const others = this.picked.filter((each) => each.element !== element);
    const picked = others.length < this.picked.length ? others : [...others, { pick, element }];
    if (picked.length < pick.needs) return this.choose(picked);
    this.choose([]);
    this.play([pick.verb, ...picked.map((each) => each.pick.word)].join(" "), picked.map((each) => each.element));
  }

  /** @param {{pick: Pick, element: HTMLElement}[]} picked */
  choose(picked) {
    for (const { element } of this.picked) element.ariaPressed = null;
    for (const { element } of (this.picked = picked)) element.ariaPressed = "true";
  }

  /**
   * @param {string} step
   * @param {HTMLElement[]} elements What was clicked. They show it at once.
   */
  async play(step, elements) {
    if (this.sending) return;
    for (const element of elements) element.classList.add("sent");
    this.screen.warn();
    this.screen.advise();
    await this.send("move", { step, at: this.offer?.at });
    for (const element of elements) element.classList.remove("sent");
  }

  /**
   * @param {string} op
   * @param {object} [details]
   */
  async send(op, details) {
    if (this.sending) return;
    this.sending = true;
    /** @type {Reply | Refusal} */
    const reply = await this.ask(op, details);
    this.sending = false;
    if ("beats" in reply) {
      this.hurry();
      this.receive(reply);
    } else {
      const link = reply.clause && make("a", { href: reply.clause, target: "_blank" }, say("rule"));
      this.screen.warn(reply.refused, " ", link ?? "");
    }
  }

  /** Someone who has acted has seen enough of what was on show. */
  hurry() {
    for (const { beat } of this.queue) beat.seconds = 0;
    this.clock.pause(0);
  }

  skip() {
    this.skipping = true;
    this.hurry();
  }

  /** @param {Wait} wait */
  async letAct(wait) {
    if (wait.seat === YOU) {
      this.clock.forget(wait);
      return this.send("time_out", { question: this.latest?.question });
    }
    this.botAtWork = true;
    await this.ask("think", { seat: wait.seat });
    // A click that was made meanwhile has gone first. The bot looks again once that is on show.
    if (!this.sending && !this.stopped && !this.queue.length && this.clock.due?.key === wait.key) {
      const reply = await this.ask("act", { seat: wait.seat });
      this.clock.forget(wait);
      this.receive(reply);
    }
    this.botAtWork = false;
  }

  async hint() {
    /** @type {Hint} */
    const { parts } = await this.ask("hint");
    this.screen.advise(...parts.flatMap(({ title, lines }) => [
      make("b", {}, title),
      make("dl", {}, ...lines.map(([what, odds]) => box("", make("dt", {}, what), make("dd", {}, odds)))),
    ]));
  }
}
