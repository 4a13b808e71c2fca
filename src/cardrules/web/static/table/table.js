// <cardrules-table src="…">: it draws a room's news, and sends its messages. It holds no rule.

import { Banners } from "./banners.js";
import { Connection } from "./connection.js";
import { box, button, download, make, remembered, write } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { Guests } from "./party.js";
import { GameScreen } from "./game.js";
import { otherLanguage, voice } from "./words.js";

/** @import {Extras, Link, News, Unplayed} from "./types.js" */

/** @param {URL} address The key by which a party knows this browser. No two rooms get the same. */
function guestKey({ host, pathname }) {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const fresh = btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").slice(0, 43);
  const name = `guest.${host}${pathname}`;
  return remembered(name) ?? remembered(name, fresh) ?? fresh;
}

/**
 * Keeps the presses that have yet to be played, so that they outlast a reload.
 * @param {URL} address
 * @returns {NonNullable<Extras["unplayed"]>}
 */
function unplayedAt({ host, pathname }) {
  const name = `unplayed.${host}${pathname}`;
  /** @type {Unplayed | null} */
  let kept = JSON.parse(remembered(name) ?? "null");
  return {
    load: () => kept,
    save(unplayed) {
      const next = unplayed?.presses.length || unplayed?.chosen.length ? unplayed : null;
      if (kept || next) remembered(name, JSON.stringify(next));
      kept = next;
    },
  };
}

export class CardrulesTable extends HTMLElement {
  static observedAttributes = ["src", "lang"];
  /** @type {Link | null} */
  #link = null;
  /** @type {GameScreen | null} */
  playing = null;
  /** @type {Guests | null} */
  #guests = null;
  /** @type {Extras} */
  #extras = {};
  /** @type {Banners | null} */
  #banners = null;
  /** @type {Map<string, {guest: string, unplayed: Extras["unplayed"]}>} By address, for a browser that remembers nothing. */
  #kept = new Map();
  #unanswered = ""; // the last message that was no move, until we hear anything
  #rescueFocus;
  #shown = box("shown");
  #status = make("div", { className: "status", role: "alert" });

  constructor() {
    super();
    const style = make("link", { rel: "stylesheet", href: new URL("table.css", import.meta.url).href });
    this.#shown.style.opacity = "0"; // what is hidden could not take the focus
    style.onload = () => (this.#shown.style.opacity = "");
    const root = this.attachShadow({ mode: "open" });
    root.append(style, this.#shown, this.#status);
    this.#rescueFocus = keepingFocus(root);
  }

  connectedCallback() {
    if (this.hasAttribute("src") && !this.#link) this.#connect();
  }

  attributeChangedCallback() {
    if (this.#link instanceof Connection) this.#connect();
    else if (this.isConnected) this.connectedCallback();
  }

  disconnectedCallback() {
    this.#link?.close();
    this.playing?.stop();
    this.#banners?.stop();
    this.#link = this.playing = this.#guests = this.#banners = null;
  }

  get setting() {
    const say = voice(this.lang || remembered("lang") || navigator.language);
    const page = this.getAttribute("rules") ?? new URL("../rules/", import.meta.url).href + "{game}?lang={lang}";
    return { say, rules: (/** @type {string} */ game) => page.replace("{game}", game).replace("{lang}", say.lang) };
  }

  /**
   * For a page that keeps the room itself. It calls `hear` with each message.
   * @param {Link} link
   * @param {Extras} extras
   */
  attach(link, extras) {
    this.#link = link;
    this.#extras = extras;
  }

  /** @param {HTMLElement} element */
  present(element) {
    this.#shown.lang = this.setting.say.lang;
    if (this.#shown.firstChild !== element) this.#shown.replaceChildren(element);
  }

  /** @param {any} message */
  hear(message) {
    const guests = this.#guests;
    this.#unanswered = "";
    write(this.#status, "");
    if ("error" in message) {
      if (guests?.isAsking && !message.step) write(guests.trouble, message.error);
      else this.playing?.refused(message);
    }
    if (message.record) download(message.record, this.#recordName);
    if (message.qr && guests) guests.qr.src = message.qr;
    if (message.party) guests?.show(message.party, "stage" in message);
    if (message.party) this.#banners?.hear(message);
    if (message.party && !message.stage) this.#extras.unplayed?.save(null); // they were for an earlier group's game
    if (message.stage) this.#play(message);
    else if (message.party && this.playing) this.#connect(); // a new group has the table
    else if (message.party && guests) this.present(guests.lobby);
    this.#rescueFocus();
  }

  get #recordName() {
    if (!this.playing) return "record";
    return this.playing.screen.assets.game + (this.playing.hasOnlyItsOwnRecord ? "-what-i-saw" : "");
  }

  /**
   * Sends a message. One that is no move is not repeated while its answer is on the way.
   * @param {object} message
   */
  #send(message) {
    const text = "step" in message ? "" : JSON.stringify(message);
    if (text && text === this.#unanswered) return true;
    const isSent = this.#link?.send(message) ?? false;
    this.#unanswered = isSent ? text : "";
    return isSent;
  }

  #connect() {
    this.disconnectedCallback();
    this.#shown.replaceChildren();
    const { say } = this.setting;
    const address = new URL(this.getAttribute("src") ?? "", document.baseURI);
    const { guest, unplayed } = this.#kept.get(address.pathname) ?? { guest: guestKey(address), unplayed: unplayedAt(address) };
    this.#kept.set(address.pathname, { guest, unplayed });
    this.#extras = { unplayed };
    const url = new URL(address);
    for (const [name, value] of Object.entries({ stage: "", changes: "", lang: say.lang, guest })) url.searchParams.set(name, value);
    write(this.#status, say("Connecting…"));
    this.#link = new Connection(url, (message) => this.hear(message), (reason, isFinal) => {
      write(this.#status, isFinal ? reason : `${reason} ${say("No connection. Trying again…")}`);
      this.playing?.cutOff();
    });
    /** @param {object} message */
    const tell = (message) => this.#send(message) || write(this.#status, say("No connection. Trying again…"));
    this.#guests = new Guests(say, tell, this.getAttribute("friends-origin"), () => this.#waysOn());
    this.#banners = new Banners(say, tell);
    this.#banners.element.lang = say.lang;
    this.#status.before(this.#banners.element);
  }

  /** Makes a button for the other language and, on the server's own page, a link to its first. */
  #waysOn() {
    const { say } = this.setting;
    const language = button(otherLanguage(say), () => (this.lang = remembered("lang", say.lang === "ja" ? "en" : "ja") ?? ""));
    const href = this.getAttribute("first-page");
    return href ? [language, make("a", { href, className: "elsewhere" }, say("Another game, in a new room"))] : [language];
  }

  /** @param {News} news */
  #play(news) {
    const isLatecomer = !this.#shown.firstChild && news.party && !news.party.you;
    this.playing ??= new GameScreen(this.setting, (message) => this.#send(message), this.#extrasFor(news));
    this.present(this.playing.element);
    this.playing.hear(news);
    if (isLatecomer) this.#guests?.askName(this.playing.screen);
  }

  /** @param {News} news */
  #extrasFor({ party, stage }) {
    const guests = this.#guests;
    if (!guests) return this.#extras;
    const { say } = this.setting;
    const screen = () => /** @type {GameScreen} */ (this.playing).screen;
    const away = button(say("Let the computer play for me"), () => this.playing?.tell({ away: true }));
    const sheet = party ? [button(say("Invite friends"), () => guests.invite(screen())), guests.stands[1], guests.earlier] : stage.you === null ? [] : [away];
    return { ...this.#extras, sheet: [...sheet, ...this.#waysOn()], instead: (/** @type {News} */ news) => guests.choice(news, screen()) };
  }
}

customElements.define("cardrules-table", CardrulesTable);
