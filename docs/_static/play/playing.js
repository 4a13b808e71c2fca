// A game in progress: clicks go to the library, and timers let the bots act.

import { Board, button, make } from "./board.js";
import { say } from "./words.js";

export class Playing {
  prompt = make("div", { className: "prompt", role: "status", tabIndex: -1 });
  clock = make("div", { className: "clock", title: say("time") });
  buttons = make("div", { className: "buttons" });
  refusal = make("div", { className: "refusal", role: "alert" });
  hints = make("div", { className: "hints", ariaLive: "polite" });
  board = new Board((card) => this.pick(card));
  picked = [];
  timers = new Map(); // by seat; the person's own has the key "you"

  constructor(ask, { timed, onFrame, onMenu }) {
    Object.assign(this, { ask, timed, onFrame });
    const { felt, story, news } = this.board;
    const bar = make("div", { className: "bar" }, this.clock, this.prompt, this.refusal, this.buttons);
    const tools = make("div", { className: "buttons" },
      button(say("hint"), () => this.hint()), button(say("menu"), onMenu));
    this.element = make("div", { className: "table" },
      make("div", {}, felt, bar), make("div", { className: "aside" }, tools, this.hints, story, news));
  }

  stop() {
    this.stopped = true;
    this.clearTimers();
  }

  async send(op, details) {
    const reply = await this.ask(op, details);
    if (!reply || this.stopped) return;
    if (reply.rows) return this.show(reply);
    const href = `${this.frame.game}/rules.html#${reply.clause}`;
    const link = reply.clause && make("a", { href, target: "_blank" }, `${say("rule")}: ${reply.clause}`);
    this.refusal.replaceChildren(make("span", {}, reply.refused ?? reply.error, " ", link));
  }

  show(frame) {
    const isNew = frame.question !== this.frame?.question || frame.verb !== this.frame.verb;
    const hadFocus = this.element.contains(document.activeElement);
    this.frame = frame;
    this.onFrame(frame);
    if (isNew) {
      this.clearTimers();
      this.choose([]);
      this.refusal.replaceChildren();
      this.hints.replaceChildren();
    }
    this.board.draw(frame);
    if (this.prompt.textContent !== frame.prompt) this.prompt.textContent = frame.prompt;
    this.offer(frame);
    this.element.dataset.moment = frame.moment;
    this.keepTime(frame);
    // A keyboard player carries on from the first thing that can be chosen.
    const active = document.activeElement;
    const adrift = !this.element.contains(active) || active.disabled || active === this.prompt;
    if (hadFocus && adrift) {
      const first = this.element.querySelector(".card:enabled, .bar button");
      (first ?? this.prompt).focus({ preventScroll: true });
    }
  }

  offer(frame) {
    const offered = JSON.stringify([frame.buttons, frame.over]);
    if (offered === this.offered) return;
    this.offered = offered;
    const moves = frame.buttons.map(({ label, step, barred }) =>
      button(label, () => this.play(step), barred ? "barred" : "move"));
    const ending = [
      button(say("next"), () => this.send("next_game"), "move"),
      button(say("download"), () => this.download()),
    ];
    this.buttons.replaceChildren(...(frame.over ? ending : moves));
  }

  pick(card) {
    const others = this.picked.filter((each) => each !== card);
    this.choose(others.length < this.picked.length ? others : [...others, card]);
    if (this.picked.length < this.frame.picks) return;
    this.play([this.frame.verb, ...this.picked.map((each) => each.tile.pick)].join(" "));
    this.choose([]);
  }

  choose(cards) {
    for (const card of this.picked) card.ariaPressed = null;
    for (const card of (this.picked = cards)) card.ariaPressed = "true";
  }

  play(step) {
    this.send("move", { step, at: this.frame.moment });
  }

  keepTime({ race, waits, patience, question }) {
    // Timers outlive a frame, but not the end of the person's part in a race.
    if (race !== this.racing) this.clearTimers();
    this.racing = race;
    if (race && !this.timed) return; // the bots wait for a learner
    const after = (key, seat, seconds) => {
      const act = () => this.send("let_act", { seat, question });
      if (!this.timers.has(key)) this.timers.set(key, setTimeout(act, 1000 * seconds));
    };
    for (const { seat, hurried, calm } of waits) after(seat, seat, race ? hurried : calm);
    if (race && !this.timers.has("you")) {
      after("you", 0, patience);
      this.clock.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, 1000 * patience);
    }
  }

  clearTimers() {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.timers.clear();
    for (const animation of this.clock.getAnimations()) animation.cancel();
  }

  async hint() {
    const { odds, advice } = await this.ask("hint");
    const lines = odds.flatMap(([place, text]) => [make("dt", {}, place), make("dd", {}, text)]);
    const best = advice ? [make("p", {}, say("advice") + advice)] : [];
    this.hints.replaceChildren(make("b", {}, say("odds")), make("dl", {}, ...lines), ...best);
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.frame.record], { type: "text/plain" }));
    make("a", { href, download: `${this.frame.game}.txt` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
