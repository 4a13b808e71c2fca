// A game in progress: news is drawn, and presses become messages.
//
// Moves are played out one by one, and a question is put only once the picture has reached it. A race
// cannot wait, so there the picture jumps ahead.

import { Control, mainChoice } from "./control.js";
import { box, button, make, write } from "./dom.js";
import { Presses } from "./presses.js";
import { FrameQueue } from "./frames.js";
import { Screen } from "./screen.js";
import { resultOf, standingsOf } from "./standings.js";

/** @import {Setting} from "./screen.js" */
/** @import {Choice, Extras, Link, News, Pick, Refusal} from "./types.js" */

export class GameScreen {
  /** @type {News} The latest. */
  news = /** @type {any} */ (null);
  /** @type {{place: string, pick: Pick}[]} The first half of a move. */
  chosen;
  standings = box("standings");
  result = make("div", { className: "result standings", hidden: true });
  #tallied = "";
  #lastLabel = "";
  #resultPutAway = false;
  #resultSeen = -1; // its moment
  /** @type {number | undefined} The one that `chosen` answers. */
  #question;

  /**
   * @param {Setting} setting
   * @param {Link["send"]} send
   * @param {Extras & {sheet?: HTMLElement[], instead?: (news: News) => Choice | null}} extras
   */
  constructor(setting, send, extras) {
    const { say } = setting;
    this.say = say;
    this.send = send;
    this.extras = extras;
    const onMiss = this.miss.bind(this);
    const unplayed = extras.unplayed?.load();
    this.chosen = unplayed?.chosen ?? [];
    this.#question = unplayed?.question;
    this.download = button("", () => this.tell({ record: true }));
    this.buttons = [new Control("answer", onMiss), new Control("answer", onMiss)];
    this.time = make("div", { className: "clock", role: "timer", ariaLabel: say("Time left") });
    this.screen = new Screen(setting, {
      tools: extras.tools ?? [],
      controls: this.buttons.map(({ element }) => element),
      sheet: [this.standings, box("buttons", this.download, ...(extras.sheet ?? []))],
      sheetName: extras.sheet ? say("More") : say("Log"),
      clock: this.time,
      onMiss,
      onCover: extras.onCover,
    });
    this.element = this.screen.element;
    this.element.append(this.result);
    this.queue = new FrameQueue((frame) => this.screen.draw(frame), () => this.update());
    this.presses = new Presses(send, ({ label }) => this.screen.warn(say("Too late: {0}", label)), unplayed?.presses ?? []);
  }

  /** @param {News} news */
  hear(news) {
    const { stage } = news;
    const before = this.news?.stage;
    const frames = stage.beats.filter(({ moment }) => stage.assets || moment > before.at);
    this.news = news;
    if (stage.assets) {
      this.screen.assets = stage.assets;
      this.queue.drop();
      this.screen.startAfresh(stage.story ?? []);
    }
    if (stage.question !== this.#question) this.chosen = [];
    this.#question = stage.question;
    if (stage.missed) this.tellMissed(stage.missed);
    if (stage.notice) this.screen.warn(stage.notice);
    this.presses.settle(news);
    // The clock does not wait for the picture, so at least half of the time is left for answering.
    this.queue.add(frames, stage.clause && news.left !== null ? news.left / 2 : Infinity);
    if (stage.controls.race && this.queue.isBehind) this.queue.skip();
    this.runClock();
    this.update();
  }

  /** @param {Refusal} refusal */
  refused(refusal) {
    const { screen } = this;
    const press = this.presses.refused(refusal);
    const { clause, error, late, early } = refusal;
    if (late && press?.offered !== false) screen.warn(this.say("Too late: {0}", press?.label ?? this.#lastLabel));
    else if (clause && !early) screen.warn(screen.assets.refusals[clause] ?? error, " ", screen.rule(clause));
    else if (!early) screen.warn(error);
    this.update();
  }

  cutOff() {
    this.presses.cutOff();
    this.update();
  }

  stop() {
    this.queue.stop();
  }

  /** In mid-game, a player's record holds only what they have seen. */
  get hasOnlyItsOwnRecord() {
    const { you, result } = this.news.stage;
    return you !== null && !result;
  }

  // Drawing.

  /** @param {NonNullable<News["stage"]["missed"]>} missed */
  tellMissed({ moves, lastGame }) {
    const place = lastGame && lastGame.moment !== this.#resultSeen ? lastGame.text : "";
    this.screen.welcome([place, moves].filter(Boolean).join(" "));
  }

  update() {
    const { screen, news, queue } = this;
    const { stage } = news;
    const { list } = this.presses;
    const ended = stage.result !== null && queue.isStill;
    if (ended && !document.hidden) this.#resultSeen = stage.at;
    screen.board.offer((place) => this.choiceAt(place));
    screen.board.mark("chosen", this.chosen.map(({ place }) => place));
    screen.board.mark("sent", list.flatMap(({ places }) => places));
    screen.board.seat(news.seats);
    write(screen.number, stage.number);
    write(screen.queued, list.length ? this.say("Waiting to play: {0}", list.map(({ label }) => label).join(" · ")) : "");
    screen.queued.classList.toggle("brief", list.every(({ state }) => state === "sent"));
    screen.ask(this.prompt(ended), queue.isBehind ? null : stage.clause);
    this.choices(ended).forEach((choice, at) => {
      const { element } = this.buttons[at];
      this.buttons[at].mean(choice);
      element.dataset.look = choice?.look ?? "";
      element.dataset.step = choice?.meaning ?? "";
      element.ariaHidden = choice ? null : "true";
      element.classList.toggle("sent", list.some(({ step }) => step === choice?.meaning));
      write(element, choice?.label ?? "");
    });
    if (ended || !stage.result) this.tally();
    this.result.hidden = !ended || this.#resultPutAway;
    screen.headline.hidden = ended; // the result says it
    write(this.download, this.hasOnlyItsOwnRecord ? this.say("Download what I have seen") : this.say("Download the record"));
    this.element.classList.toggle("paused", news.paused && stage.controls.race);
    this.extras.unplayed?.save({ presses: list, chosen: this.chosen, question: stage.question });
    this.element.dataset.moment = String(stage.at);
    // The focus never jumps to a move, where a second Enter would play it.
    if (this.element.querySelector(":focus")?.ariaDisabled) screen.prompt.focus();
  }

  /** @param {boolean} ended */
  prompt(ended) {
    const { say } = this;
    const { stage, seats, party } = this.news;
    const mine = stage.you === null ? null : seats[stage.you];
    if (mine?.away && !ended) return say("The computer is playing for you.");
    const isJoining = party?.you && party.next.includes(party.you);
    const role = mine ? "" : `${isJoining ? say("You'll play in the next game.") : say("You are watching.")} `;
    if (!ended) return this.queue.isBehind || stage.result ? role : role + stage.prompt;
    const comma = say(", ");
    const slow = stage.standings.filter(({ seat }) => seat !== null && !(seats[seat].bot || seats[seat].away || seats[seat].ready));
    if (slow.length && (!mine || mine.ready)) return role + say("Waiting for {0} to be ready.", slow.map(({ name }) => name).join(comma));
    if (party?.guests.some(({ seated }) => !seated)) return say("Next to play: {0}.", party.next.join(comma));
    return stage.prompt;
  }

  /**
   * @param {boolean} ended
   * @returns {(Choice | null)[]} Left and right.
   */
  choices(ended) {
    const { news } = this;
    const { stage } = news;
    const mine = stage.you === null ? null : news.seats[stage.you];
    const instead = this.extras.instead?.(news) ?? null;
    const aside = (ended || !stage.result) && this.extras.aside ? this.extras.aside(news) : null;
    if (ended) {
      const next = mine && !mine.ready ? mainChoice(this.say("Next game"), "next", () => this.tell({ next: true, at: stage.at })) : null;
      const record = { label: this.say("Download the record"), look: "plain", meaning: "record", action: () => this.tell({ record: true }) };
      return [instead ?? next, aside ?? record];
    }
    if (instead || mine?.away) return [instead ?? mainChoice(this.say("Take my seat back"), "takeBack", () => this.tell({ away: false })), null];
    if (this.queue.isBehind) return [null, aside];
    const [left, right] = stage.controls.buttons.map((answer) => answer && {
      ...answer,
      meaning: answer.step,
      action: () => this.play(answer, [], stage.at, answer.look !== "barred"),
    });
    return [left, right ?? aside];
  }

  tally() {
    const { say, screen } = this;
    const { standings, result } = this.news.stage;
    screen.board.score(standings);
    const tally = JSON.stringify([standings, result]);
    if (tally === this.#tallied) return;
    this.#tallied = tally;
    const putAway = () => {
      this.#resultPutAway = true;
      this.update();
    };
    this.#resultPutAway = false;
    this.standings.replaceChildren(...standingsOf(standings, say));
    if (result) this.result.replaceChildren(...resultOf(result, standings, say), button(say("See the table"), putAway));
  }

  runClock() {
    const { left, paused, stage } = this.news;
    for (const animation of this.time.getAnimations()) animation.cancel();
    this.time.classList.toggle("ours", stage.clause !== null);
    if (left === null || stage.seconds === null) return;
    const running = this.time.animate({ scale: [`${left / stage.seconds} 1`, "0 1"] }, 1000 * left);
    if (paused) running.pause();
  }

  // Pressing.

  /**
   * @param {string} place
   * @returns {Choice | null}
   */
  choiceAt(place) {
    const { controls, at } = this.news.stage;
    const pick = controls.picks[place];
    if (!pick || this.queue.isBehind) return null;
    const meaning = `${pick.verb} ${pick.word}`;
    const label = controls.moves[meaning]?.label ?? this.say("that card");
    return { meaning, label, open: pick.open, action: () => this.pick(place, pick, controls.moves, at) };
  }

  /**
   * @param {string} place
   * @param {Pick} pick
   * @param {News["stage"]["controls"]["moves"]} moves Those on offer when the press began.
   * @param {number} at
   */
  pick(place, pick, moves, at) {
    const others = this.chosen.filter((each) => each.place !== place);
    const chosen = others.length < this.chosen.length ? others : [...others, { place, pick }];
    const isWhole = chosen.length >= pick.needs || !pick.open;
    this.chosen = isWhole ? [] : chosen;
    if (!isWhole) return this.update();
    const words = chosen.map((each) => each.pick.word);
    while (words.length < pick.needs) words.push(Object.values(this.news.stage.controls.picks).find(({ open }) => open)?.word ?? "");
    const step = [pick.verb, ...words.sort()].join(" ");
    const move = moves[step];
    this.play(move ?? { step, label: this.say("that card") }, chosen.map((each) => each.place), at, Boolean(move));
  }

  /**
   * @param {{step: string, label: string}} move
   * @param {string[]} places
   * @param {number} at
   * @param {boolean} offered
   */
  play({ step, label }, places, at, offered) {
    this.#lastLabel = label;
    this.screen.warn();
    this.screen.welcome("");
    this.queue.skip(); // whoever has acted has seen enough
    this.presses.add({ step, label, at, places, offered });
    this.update();
  }

  /** @param {object} message One that is no move. */
  tell(message) {
    if (!this.send(message)) this.screen.warn(this.say("No connection. Trying again…"));
  }

  /** @type {import("./control.js").OnMiss} */
  miss(why, label) {
    const { say, screen } = this;
    const what = label || (screen.prompt.dataset.text ?? "");
    const warnings = { late: say("Too late: {0}", what), changed: say("That had just changed. Press again for: {0}", what), notNow: say("Not now. {0}", what) };
    if (why === "notNow" && this.queue.isBehind) this.queue.next();
    else screen.warn(warnings[why]);
    this.update();
  }
}
