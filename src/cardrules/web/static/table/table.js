// <cardrules-table src="…">: it draws a room's news, and sends its messages. It holds no rule.

import { Connection } from "./connection.js";
import { box, button, download, make, remembered, write } from "./dom.js";
import { Guests } from "./party.js";
import { GameScreen } from "./game.js";
import { otherLanguage, voice } from "./words.js";

/** @import {Extras, Link, News} from "./types.js" */

/** @param {URL} address The key by which a party knows this browser. No two rooms get the same. */
function guestKey({ host, pathname }) {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const fresh = btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").slice(0, 43);
  const name = `guest.${host}${pathname}`;
  return remembered(name) ?? remembered(name, fresh) ?? fresh;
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
  /** @type {Map<string, string>} By address, for a browser that remembers nothing. */
  #keys = new Map();
  #shown = box("shown");
  #status = make("div", { className: "status", role: "alert" });

  constructor() {
    super();
    const style = make("link", { rel: "stylesheet", href: new URL("table.css", import.meta.url).href });
    this.#shown.style.visibility = "hidden";
    style.onload = () => (this.#shown.style.visibility = "");
    this.attachShadow({ mode: "open" }).append(style, this.#shown, this.#status);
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
    this.#link = this.playing = this.#guests = null;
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
    write(this.#status, "");
    if ("error" in message) {
      if (guests?.isAsking && !message.step) write(guests.trouble, message.error);
      else this.playing?.refused(message);
    }
    if (message.record) download(message.record, this.playing?.screen.assets.game ?? "record");
    if (message.qr && guests) guests.qr.src = message.qr;
    if (message.party) guests?.show(message.party);
    if (message.stage && guests?.notice) write(this.#status, guests.notice);
    if (message.stage) this.#play(message);
    else if (message.party && this.playing) this.#connect(); // a new group has the table
    else if (message.party && guests) this.present(guests.lobby);
  }

  #connect() {
    this.disconnectedCallback();
    this.#shown.replaceChildren();
    const { say } = this.setting;
    const address = new URL(this.getAttribute("src") ?? "", document.baseURI);
    const guest = this.#keys.get(address.pathname) ?? guestKey(address);
    this.#keys.set(address.pathname, guest);
    const url = new URL(address);
    for (const [name, value] of Object.entries({ stage: "", lang: say.lang, guest })) url.searchParams.set(name, value);
    write(this.#status, say("Connecting…"));
    const link = (this.#link = new Connection(url, (message) => this.hear(message), (reason, isFinal) => {
      write(this.#status, isFinal ? reason : `${reason} ${say("No connection. Trying again…")}`);
      this.playing?.cutOff();
    }));
    /** @param {object} message */
    const tell = (message) => link.send(message) || write(this.#status, say("No connection. Trying again…"));
    this.#guests = new Guests(say, tell, address, this.getAttribute("friends-origin"), () => this.#languageButton());
  }

  #languageButton() {
    const { say } = this.setting;
    return button(otherLanguage(say), () => (this.lang = remembered("lang", say.lang === "ja" ? "en" : "ja") ?? ""));
  }

  /** @param {News} news */
  #play(news) {
    const isLatecomer = !this.#shown.firstChild && news.party && !news.party.you;
    this.playing ??= new GameScreen(this.setting, (message) => this.#link?.send(message) ?? false, this.#extrasFor(news));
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
    return { sheet: [...sheet, this.#languageButton()], instead: (/** @type {News} */ news) => guests.choice(news, screen()) };
  }
}

customElements.define("cardrules-table", CardrulesTable);
