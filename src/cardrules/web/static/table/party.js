// Friends round one link: giving a name, who is here, and the invitation.

import { box, button, make, remembered, write } from "./dom.js";

/** @import {Screen} from "./screen.js" */
/** @import {Choice, News, Party, Say} from "./types.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export class Guests {
  /** @type {Party | null} */
  party = null;
  heading = make("h1");
  about = make("p");
  list = make("ol", { className: "guests" });
  status = make("p", { role: "status" });
  trouble = make("p", { className: "trouble", role: "alert" });
  /** @type {HTMLDialogElement | null} */
  #asking = null;

  /**
   * @param {Say} say
   * @param {(message: object) => void} tell
   * @param {URL} address
   * @param {string | null} friendsOrigin Where others reach this machine.
   * @param {() => HTMLElement} language A button that changes it.
   */
  constructor(say, tell, address, friendsOrigin, language) {
    this.say = say;
    this.tell = tell;
    const origin = LOOPBACK.test(address.hostname) && friendsOrigin ? friendsOrigin : address.origin.replace(/^ws/, "http");
    const link = new URL(address.pathname, origin);
    this.link = link.href;
    this.qr = make("img", { className: "qr", alt: say("qr") });
    const text = make("input", { readOnly: true, value: this.link, ariaLabel: say("invite"), onfocus: () => text.select() });
    const onlyHere = LOOPBACK.test(link.hostname) && make("p", { className: "trouble" }, say("onlyHere"));
    this.invitation = box("invitation", make("p", {}, say("scan")), this.qr, text, onlyHere);

    this.name = make("input", { name: "name", required: true, value: remembered("name") ?? "", placeholder: say("yourName"), ariaLabel: say("yourName") });
    this.form = make("form", { onsubmit: (event) => this.sit(event) }, box("buttons", this.name, make("button", { className: "move" }, say("sit"))));
    this.afresh = button(say("afresh"), () => tell({ afresh: true }));
    this.earlier = button(say("earlier"), () => tell({ record: "earlier" }));
    this.start = button(say("start"), () => this.begin(), "move");
    const stand = () => button(say("stand"), () => tell({ stand: true }));
    this.stands = [stand(), stand()];
    this.lobbyEarlier = button(say("earlier"), () => tell({ record: "earlier" }));
    this.people = box("people", this.list, this.status);
    /** Before the first game. */
    this.lobby = box("play lobby",
      box("welcome", this.heading, this.form, this.trouble, this.people, box("buttons", this.start, this.stands[0], this.lobbyEarlier, language())),
      this.invitation, this.about);
  }

  /** @param {Event} event */
  sit(event) {
    event.preventDefault();
    write(this.trouble, "");
    this.tell({ sit: remembered("name", this.name.value) });
  }

  begin() {
    this.start.disabled = true; // until the next news, so that a double click asks once
    this.tell({ start: true });
  }

  /** @param {Party} party */
  show(party) {
    const { say } = this;
    this.party = party;
    if (!this.qr.src) this.tell({ qr: this.link });
    if (party.sits) this.#asking?.close();
    write(this.heading, party.title);
    write(this.about, [party.primer, ...party.options.map((each) => `✓ ${each}`)].join("\n"));
    this.form.hidden = party.sits;
    this.afresh.hidden = !party.deserted;
    this.start.hidden = !party.starts;
    this.start.disabled = false;
    this.earlier.hidden = this.lobbyEarlier.hidden = !party.earlier;
    for (const each of this.stands) each.hidden = !party.sits;
    const leads = party.sits && party.leader === party.you;
    const rows = party.guests.map(({ name, present, notice }, at) => make("li", { className: name === party.you ? "you" : "" },
      make("bdi", {}, name),
      !present && make("small", {}, say("gone")),
      at >= party.seats && make("small", {}, say("takesTurns")),
      notice !== null && make("small", {}, say("hasNotice", notice)),
      !notice && party.removes.includes(name) && button(say("remove"), () => this.tell({ remove: name }))));
    while (rows.length < party.seats) rows.push(make("li", { className: "free" }, say("emptySeat")));
    this.list.replaceChildren(...rows);
    const notes = [this.notice, party.guests.length < party.seats && say("fill"), party.leader && !leads && say("starter", party.leader)];
    write(this.status, notes.filter(Boolean).join(" "));
  }

  /**
   * Once the game is on, what the lobby had comes up in dialogs.
   * @param {Screen} screen
   */
  invite(screen) {
    screen.dialog([this.invitation, this.list]);
  }

  /** @param {Screen} screen */
  askName(screen) {
    this.#asking = screen.dialog([make("h2", {}, this.say("join")), this.form, this.trouble, make("p", {}, this.afresh)], this.say("watch"));
  }

  /** A warning that the others want to go on without us, or nothing. */
  get notice() {
    const seconds = this.party?.guests.find(({ name }) => name === this.party?.you)?.notice;
    return seconds ? this.say("onNotice", seconds) : "";
  }

  get isAsking() {
    return this.trouble.isConnected;
  }

  /**
   * @param {News} news
   * @param {Screen} screen
   * @returns {Choice | null} What someone who is not playing may do.
   */
  choice({ party }, screen) {
    /** @type {(word: "join" | "next" | "takeBack" | "afresh", action: () => void) => Choice} */
    const own = (word, action) => ({ label: this.say(word), look: "move", meaning: word, action });
    if (!party) return null;
    if (party.deserted && party.sits) return own("afresh", () => this.tell({ afresh: true }));
    if (party.starts) return own("next", () => this.tell({ start: true }));
    if (party.sits) return null;
    return party.you ? own("takeBack", () => this.tell({ sit: party.you })) : own("join", () => this.askName(screen));
  }
}
