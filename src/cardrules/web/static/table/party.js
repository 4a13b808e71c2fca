// Friends round one link: giving a name, who is here, and the invitation.

import { mainChoice } from "./control.js";
import { box, button, canRemember, make, remembered, write } from "./dom.js";

/** @import {Screen} from "./screen.js" */
/** @import {Choice, News, Party, Say} from "./types.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const LONGEST_LINK = 300; // that a server makes a QR code of

/** @type {(name: string) => string} */
const asRead = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/**
 * Gives the link for friends, which is that of the page that the table is in.
 * @param {string | null} friendsOrigin Where others reach this machine.
 */
function linkForFriends(friendsOrigin) {
  const { hostname, pathname, search, hash } = location;
  return LOOPBACK.test(hostname) && friendsOrigin ? new URL(pathname + search + hash, friendsOrigin) : new URL(location.href);
}

export class Guests {
  /** @type {Party | null} */
  party = null;
  heading = make("h1", { tabIndex: -1 });
  about = make("p");
  inUse = make("p");
  list = make("ol", { className: "guests" });
  status = make("p", { role: "status" });
  trouble = make("p", { className: "trouble", role: "alert" });
  /** @type {HTMLDialogElement | null} */
  #asking = null;
  /** @type {number | null} */
  #claimed = null;

  /**
   * @param {Say} say
   * @param {(message: object) => void} tell
   * @param {string | null} friendsOrigin
   * @param {() => HTMLElement[]} ways On to the other language, and to another room.
   */
  constructor(say, tell, friendsOrigin, ways) {
    this.say = say;
    this.tell = tell;
    const link = linkForFriends(friendsOrigin);
    this.link = link.href;
    this.qr = make("img", { className: "qr", alt: say("QR code of the link"), hidden: this.link.length > LONGEST_LINK });
    const text = make("input", { readOnly: true, value: this.link, ariaLabel: say("Invite friends"), onfocus: () => text.select() });
    const onlyHere = LOOPBACK.test(link.hostname) && make("p", { className: "trouble" }, say("Only this computer can open this link. For friends on your network, run: cardrules serve --host 0.0.0.0"));
    this.invitation = box("invitation", make("p", {}, say("Friends scan this, or open the link.")), this.qr, text, onlyHere);

    this.name = make("input", { name: "name", required: true, value: remembered("name") ?? "", placeholder: say("Your name"), ariaLabel: say("Your name"), oninput: () => this.offerToClaim() });
    this.claim = button("", () => tell({ claim: remembered("name", this.name.value) }));
    const forgets = !canRemember() && make("p", { className: "forgets" }, say("This browser cannot remember your seat. If you reload or close the page, another player must let you back in."));
    this.form = make("form", { onsubmit: (event) => this.sit(event) }, box("buttons", this.name, make("button", { className: "move" }, say("Sit down"))), make("p", {}, this.claim), forgets);
    this.afresh = button(say("They have gone: start afresh"), () => tell({ afresh: true }));
    this.earlier = button(say("Download my earlier match"), () => tell({ record: "earlier" }));
    this.start = button(say("Start"), () => tell({ start: true }), "move");
    const stand = () => button(say("Leave my seat"), () => tell({ stand: true }));
    this.stands = [stand(), stand()];
    this.lobbyEarlier = button(say("Download my earlier match"), () => tell({ record: "earlier" }));
    this.people = box("people", this.list, this.status);
    /** Before the first game. */
    this.lobby = box("play lobby",
      box("welcome", this.heading, this.form, this.trouble, this.people, box("buttons", this.start, this.stands[0], this.lobbyEarlier, ...ways())),
      this.invitation, this.about);
  }

  /** @param {Event} event */
  sit(event) {
    event.preventDefault();
    write(this.trouble, "");
    this.tell({ sit: remembered("name", this.name.value) });
  }

  /** A name that is taken may be the reader's own, from another browser. */
  offerToClaim() {
    const name = this.party?.names.find((each) => asRead(each) === asRead(this.name.value));
    this.claim.hidden = !name || name === this.party?.you;
    write(this.claim, this.say("I am {0}: take my place back", name ?? ""));
  }

  /**
   * @param {Party} party
   * @param {boolean} hasBegun
   */
  show(party, hasBegun) {
    const { say } = this;
    this.party = party;
    if (!this.qr.src && !this.qr.hidden) this.tell({ qr: this.link });
    if (party.sits || party.claim !== this.#claimed) this.#asking?.close();
    this.#claimed = party.claim;
    this.offerToClaim();
    const inUse = party.lasting && !party.deserted ? say("This table is in use by {0}. You can join their next game, or watch.", party.guests.map(({ name }) => name).join(say(", "))) : "";
    write(this.inUse, party.guests.length ? inUse : "");
    write(this.heading, party.title);
    write(this.about, [party.primer, ...party.options.map((each) => `✓ ${each}`)].join("\n"));
    this.form.hidden = party.sits;
    this.afresh.hidden = !party.deserted;
    this.start.hidden = !party.starts;
    this.earlier.hidden = this.lobbyEarlier.hidden = !party.earlier;
    for (const each of this.stands) each.hidden = !party.sits;
    const leads = party.sits && party.leader === party.you;
    const rows = party.guests.map(({ name, present, seated, notice }) => make("li", { className: name === party.you ? "you" : "" },
      make("bdi", {}, name),
      !present && make("small", {}, say("away")),
      seated && make("small", {}, say("in this game")),
      !seated && hasBegun && party.next.includes(name) && make("small", {}, say("plays in the next game")),
      !seated && !party.next.includes(name) && make("small", {}, say("plays in a later game")),
      !notice && party.removes.includes(name) && button(say("Remove"), () => this.tell({ remove: name }))));
    while (!hasBegun && rows.length < party.seats) rows.push(make("li", { className: "free" }, say("empty")));
    this.list.replaceChildren(...rows);
    const notes = [party.guests.length < party.seats && say("The computer takes the empty seats."), party.leader && !leads && say("{0} starts the game when everyone is here.", party.leader)];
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
    this.#asking = screen.dialog([make("h2", {}, this.say("Join the next game")), this.inUse, this.form, this.trouble, make("p", {}, this.afresh)], this.say("Just watch"));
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
    if (party.sits || party.claim !== null) return null;
    return party.you ? mainChoice(say("Take my seat back"), "takeBack", () => this.tell({ sit: party.you })) : mainChoice(say("Join the next game"), "join", () => this.askName(screen));
  }
}
