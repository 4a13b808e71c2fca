// One seat's part of the felt, or the middle.

import { Control } from "./control.js";
import { art, box, make, write } from "./dom.js";

/** @import {OnMiss} from "./control.js" */
/** @import {Card, Assets, Row, Say} from "./types.js" */

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Slot {
  place = "";
  changed = false;
  face = make("span", { className: "face" });
  label = make("span", { className: "label" });
  note = make("span", { className: "corner" });
  tag = make("span", { className: "tag" });
  odds = make("span", { className: "odds" });
  spotlight = make("span", { className: "spotlight" });

  /** @param {OnMiss} onMiss */
  constructor(onMiss) {
    this.control = new Control("slot", onMiss);
    this.element = this.control.element;
    this.element.append(this.face, this.label, this.note, this.tag, this.odds, this.spotlight);
  }

  /**
   * @param {string} place
   * @param {Card | null} card
   * @param {Assets} assets
   */
  fill(place, card, assets) {
    const { element } = this;
    element.dataset.place = this.place = place;
    this.changed = element.dataset.face !== (card?.face ?? "");
    if (this.changed) {
      this.face.innerHTML = card ? assets.cards[card.face] : "";
      // What was said of the last card here is not true of this one.
      write(this.tag, "");
      this.odds.replaceChildren();
      element.classList.remove("best");
    }
    element.dataset.face = card?.face ?? "";
    element.ariaHidden = card ? null : "true";
    element.classList.toggle("marked", Boolean(card?.marked));
    write(this.note, card?.note ?? "");
  }
}

export class Panel {
  name = make("b");
  points = make("span", { className: "points" });
  presence = make("span", { className: "presence" });
  tokens = make("span", { className: "tokens", role: "img" });
  notes = make("span", { className: "notes" });
  callout = make("span", { className: "callout" });

  /**
   * @param {Row} row
   * @param {OnMiss} onMiss
   */
  constructor(row, onMiss) {
    this.seat = row.seat;
    this.control = new Control("whole", onMiss);
    this.slots = row.groups.map((group) => group.places.map(() => new Slot(onMiss)));
    const groups = row.groups.map(({ title }, at) =>
      box("group", title && make("small", {}, title), box("cards", ...this.slots[at].map((slot) => slot.element))));
    const title = box("title", this.name, this.points, row.tokens && this.tokens, this.presence, this.notes);
    this.element = box(`panel ${row.side}`, title, box("groups", ...groups), this.callout, this.control.element);
    this.element.dataset.seat = String(row.seat);
  }

  /**
   * @param {Row} row
   * @param {Assets} assets
   * @param {Say} say
   */
  fill(row, assets, say) {
    write(this.name, row.name);
    this.notes.replaceChildren(...row.notes.map((note) => make("span", {}, note)));
    this.element.classList.toggle("asked", row.asked);
    this.control.element.ariaLabel = row.name;
    if (row.tokens && row.tokens.spoken !== this.tokens.ariaLabel) {
      this.tokens.ariaLabel = row.tokens.spoken;
      this.tokens.replaceChildren(...row.tokens.faces.map((face) => art(assets.tokens[face], "token")));
      if (!calm.matches) this.tokens.animate({ scale: [1.6, 1] }, 600);
    }
    row.groups.forEach(({ title, places, cards, labels, spotlight }, group) =>
      this.slots[group].forEach((slot, at) => {
        const card = cards[at];
        slot.fill(places[at], card, assets);
        const spoken = [row.name, title, labels[at] ?? say("card {0} from the left", at + 1), card?.word, card?.note];
        slot.element.ariaLabel = card && spoken.filter(Boolean).join(", ");
        write(slot.label, (card && labels[at]) ?? "");
        write(slot.spotlight, spotlight?.[0] === places[at] ? spotlight[1] : "");
      }));
  }

  /**
   * Gives space only to the places that are in use.
   * @param {Row} row
   * @param {boolean} steady If so, it changes only for a card that has no place.
   * @returns {boolean} Whether anything has moved.
   */
  makeRoom(row, steady) {
    let moved = false;
    row.groups.forEach(({ cards, inUse }, group) => {
      const slots = this.slots[group];
      if (steady && !slots.some((slot, at) => cards[at] && slot.element.hidden)) return;
      slots.forEach(({ element }, at) => {
        const unused = at >= inUse && !cards[at];
        moved ||= element.hidden !== unused;
        element.hidden = unused;
      });
    });
    this.element.classList.toggle("empty", this.slots.flat().every((slot) => slot.element.hidden));
    return moved;
  }

  /**
   * @param {string} words
   * @param {number} seconds
   */
  cry(words, seconds) {
    clearTimeout(this.hush);
    write(this.callout, words);
    if (words) this.hush = setTimeout(() => write(this.callout, ""), 1000 * seconds);
  }
}
