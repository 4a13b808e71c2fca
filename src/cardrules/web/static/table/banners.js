// What a party must tell or ask a guest, in bars across the top of the table.

import { box, button, make, write } from "./dom.js";

/** @import {News, Party, Say} from "./types.js" */
/** @typedef {{key: string, text: () => string, answers?: [label: string, message: object][]}} Banner */

const PATIENCE_MS = 20_000; // after which we offer to go on without whoever is being waited for
const MOST_SHOWN = 3;

export class Banners {
  element = make("div", { className: "play banners", role: "status" });
  /** @type {(Partial<News> & {party: Party}) | null} */
  #news = null;
  #heardAt = 0;
  #movedAt = 0;
  /** @type {Party["claims"][number] | undefined} Our latest, even once it is gone. */
  #claim;
  /** @type {Set<string>} */
  #closed = new Set();
  /** @type {Map<string, HTMLElement>} By key. */
  #shown = new Map();
  #timer = setInterval(() => this.#draw(), 1000);

  /**
   * @param {Say} say
   * @param {(message: object) => void} tell
   */
  constructor(say, tell) {
    this.say = say;
    this.tell = tell;
  }

  /** @param {Partial<News> & {party: Party}} news */
  hear(news) {
    this.#heardAt = performance.now();
    if (news.stage?.at !== this.#news?.stage?.at) this.#movedAt = this.#heardAt;
    this.#news = news;
    const { claims, claim, you } = news.party;
    this.#claim = claims.find(({ number }) => number === claim) ?? this.#claim;
    if (this.#claim?.name === you) this.#claim = undefined;
    this.#draw();
  }

  stop() {
    clearInterval(this.#timer);
    this.element.remove();
  }

  /** A bar that is up already keeps its buttons, which may be under a finger. */
  #draw() {
    if (!this.#news) return;
    const { party, stage } = this.#news;
    // They may lie over some cards, so in a race only a warning that is meant for us stays up.
    const all = stage?.controls.race ? this.#warning(party) : [...this.#warning(party), ...this.#claims(party), ...this.#waiting(party)];
    const wanted = all.filter(({ key }) => !this.#closed.has(key)).slice(0, MOST_SHOWN);
    for (const [key, bar] of this.#shown) {
      if (wanted.some((each) => each.key === key)) continue;
      bar.remove();
      this.#shown.delete(key);
    }
    for (const banner of wanted) {
      const bar = this.#shown.get(banner.key) ?? this.element.appendChild(this.#bar(banner));
      this.#shown.set(banner.key, bar);
      write(/** @type {HTMLElement} */ (bar.firstChild), banner.text());
    }
  }

  /** @param {Banner} banner */
  #bar({ key, answers = [] }) {
    const close = () => {
      this.#closed.add(key);
      this.#draw();
    };
    const buttons = answers.map(([label, message]) => button(label, () => this.tell(message)));
    return box("banner", make("span"), ...buttons, Object.assign(button("×", close), { ariaLabel: this.say("Close") }));
  }

  /** @param {number} seconds As of the last news. */
  #left(seconds) {
    return Math.max(0, Math.ceil(seconds - (performance.now() - this.#heardAt) / 1000));
  }

  /** @type {(party: Party) => Banner[]} */
  #warning({ notices, you }) {
    if (!you || !Object.hasOwn(notices, you)) return [];
    const text = () => this.say("The others are waiting for you. Go on within {0} seconds, or you lose your seat.", this.#left(notices[you]));
    return [{ key: `warning ${this.#movedAt}`, text }];
  }

  /** @type {(party: Party) => Banner[]} */
  #claims(party) {
    const { say } = this;
    const banners = party.claims.map((claim) => this.#aboutAClaim(party, claim));
    if (this.#claim && party.claim === null) banners.push({ key: `gone ${this.#claim.number}`, text: () => say("Your request has been turned down or withdrawn.") });
    return banners;
  }

  /** @type {(party: Party, claim: Party["claims"][number]) => Banner} */
  #aboutAClaim(party, { number, name, allowed }) {
    const { say } = this;
    const isOurs = number === party.claim;
    /** @type {Banner["answers"]} */
    const answers = [];
    if (party.allows.includes(number)) answers.push([say("Allow"), { allow: number }]);
    if (isOurs || party.denies.includes(number)) answers.push([isOurs ? say("Withdraw") : say("Refuse"), { deny: number }]);
    let text = say("Request {0}: someone asks to go on as {1}, from another browser.", number, name);
    if (allowed) text = say("{0} goes on from another browser after this game. The computer plays until then.", name);
    if (isOurs && allowed) text = say("You have your place back after this game. The computer plays until then.");
    if (isOurs && !allowed) text = say("To go on as {1}, ask another player to allow request {0}.", number, name);
    return { key: `claim ${number} ${allowed} ${answers.length}`, text: () => text, answers };
  }

  /** @type {(party: Party) => Banner[]} */
  #waiting({ guests, notices, removes, you, free }) {
    const { say } = this;
    /** @type {Banner[]} */
    const banners = [];
    const awaited = guests.filter((each) => each.awaited).map(({ name }) => name);
    const hasBeenLong = performance.now() - this.#movedAt > PATIENCE_MS && !awaited.includes(you ?? "");
    for (const { name } of guests.filter((each) => each.name !== you)) {
      if (Object.hasOwn(notices, name)) {
        banners.push({ key: `notice ${name} ${this.#movedAt}`, text: () => say("{0} has {1} seconds to answer.", name, this.#left(notices[name])) });
      } else if (hasBeenLong && awaited.includes(name) && removes.includes(name)) {
        banners.push({ key: `idle ${name} ${this.#movedAt}`, text: () => say("Everyone is waiting for {0}.", name), answers: [[say("Go on without them"), { remove: name }]] });
      }
    }
    if (free !== null) {
      banners.push({ key: "free", text: () => say("The players are away. Unless they come back, the table is free in {0} min.", Math.max(1, Math.ceil(this.#left(free) / 60))) });
    }
    return banners;
  }
}
