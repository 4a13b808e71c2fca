// Friends round one link: giving a name, who is here, and the invitation.

import { mainChoice } from "./control.js";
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
    this.qr = make("img", { className: "qr", alt: say("QR code of the link") });
    const text = make("input", { readOnly: true, value: this.link, ariaLabel: say("Invite friends"), onfocus: () => text.select() });
    const onlyHere = LOOPBACK.test(link.hostname) && make("p", { className: "trouble" }, say("Only this computer can open this link. For friends on your network, run: cardrules serve --host 0.0.0.0"));
    this.invitation = box("invitation", make("p", {}, say("Friends scan this, or open the link.")), this.qr, text, onlyHere);

    this.name = make("input", { name: "name", required: true, value: remembered("name") ?? "", placeholder: say("Your name"), ariaLabel: say("Your name") });
    this.form = make("form", { onsubmit: (event) => this.sit(event) }, box("buttons", this.name, make("button", { className: "move" }, say("Sit down"))));
    this.afresh = button(say("They have gone: start afresh"), () => tell({ afresh: true }));
    this.earlier = button(say("Download my earlier match"), () => tell({ record: "earlier" }));
    this.start = button(say("Start"), () => this.begin(), "move");
    const stand = () => button(say("Leave my seat"), () => tell({ stand: true }));
    this.stands = [stand(), stand()];
    this.lobbyEarlier = button(say("Download my earlier match"), () => tell({ record: "earlier" }));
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
      !present && make("small", {}, say("away")),
      at >= party.seats && make("small", {}, say("plays in a later game")),
      notice !== null && make("small", {}, say("has {0} seconds to answer", notice)),
      !notice && party.removes.includes(name) && button(say("Remove"), () => this.tell({ remove: name }))));
    while (rows.length < party.seats) rows.push(make("li", { className: "free" }, say("empty")));
    this.list.replaceChildren(...rows);
    const notes = [this.notice, party.guests.length < party.seats && say("The computer takes the empty seats."), party.leader && !leads && say("{0} starts the game when everyone is here.", party.leader)];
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
    this.#asking = screen.dialog([make("h2", {}, this.say("Join the next game")), this.form, this.trouble, make("p", {}, this.afresh)], this.say("Just watch"));
  }

  /** A warning that the others want to go on without us, or nothing. */
  get notice() {
    const seconds = this.party?.guests.find(({ name }) => name === this.party?.you)?.notice;
    return seconds ? this.say("The others are waiting for you. Go on within {0} seconds, or you lose your seat.", seconds) : "";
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
    const { say } = this;
    if (!party) return null;
    if (party.deserted && party.sits) return mainChoice(say("They have gone: start afresh"), "afresh", () => this.tell({ afresh: true }));
    if (party.starts) return mainChoice(say("Next game"), "next", () => this.tell({ start: true }));
    if (party.sits) return null;
    return party.you ? mainChoice(say("Take my seat back"), "takeBack", () => this.tell({ sit: party.you })) : mainChoice(say("Join the next game"), "join", () => this.askName(screen));
  }
}
