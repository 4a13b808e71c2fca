// The felt. Every place is laid out once, and after that only what lies in it changes.

import { Control } from "./control.js";
import { art, box, make, write } from "./dom.js";

/** @import {Beat, Card, Pick, Row, Standing} from "./types.js" */
/** @typedef {(pick: Pick, element: HTMLElement) => void} OnPick */

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const CARD_WIDTHS = { most: 76, least: 10 };

/** @type {(control: Control, pick: Pick | null | undefined, beat: Beat, onPick: OnPick) => void} */
function offer(control, pick, beat, onPick) {
  const meaning = pick ? `${beat.offer?.question} ${pick.verb} ${pick.word}` : "";
  control.mean(meaning, pick ? () => onPick(pick, control.element) : null, Boolean(pick?.open));
}

class Slot {
  control = new Control("slot");
  face = make("span", { className: "face" });
  label = make("span", { className: "label" });
  note = make("span", { className: "corner" });
  spotlight = make("span", { className: "spotlight" });

  /** @param {string} place */
  constructor(place) {
    this.place = place;
    this.control.element.dataset.place = place;
    this.control.element.append(this.face, this.label, this.note, this.spotlight);
  }

  /**
   * @param {Card | null} card
   * @param {Beat} beat
   */
  fill(card, beat) {
    const { element } = this.control;
    this.changed = element.dataset.face !== (card?.face ?? "");
    if (this.changed) this.face.innerHTML = card ? beat.faces[card.face] : "";
    element.dataset.face = card?.face ?? "";
    element.ariaLabel = card?.spoken ?? null;
    element.ariaHidden = card ? null : "true";
    element.classList.toggle("marked", Boolean(card?.marked));
    write(this.label, card?.label ?? "");
    write(this.note, card?.note ?? "");
  }
}

class Panel {
  name = make("b");
  points = make("span", { className: "points" });
  tokens = make("span", { className: "tokens", role: "img" });
  notes = make("span", { className: "notes" });
  callout = make("span", { className: "callout" });
  control = new Control("whole");

  /** @param {Row} row */
  constructor(row) {
    this.slots = row.groups.map((group) => group.slots.map(({ place }) => new Slot(place)));
    const groups = row.groups.map(({ title }, at) =>
      box("group", title && make("small", {}, title), box("cards", ...this.slots[at].map((slot) => slot.control.element))));
    const title = box("title", this.name, this.points, row.tokens && this.tokens, this.notes, this.callout);
    this.element = box(`panel ${row.side}`, title, box("groups", ...groups), this.control.element);
    this.element.dataset.seat = String(row.seat);
  }

  /**
   * @param {Row} row
   * @param {Beat} beat
   * @param {OnPick} onPick
   */
  fill(row, beat, onPick) {
    write(this.name, row.name);
    this.notes.replaceChildren(...row.notes.map((note) => make("span", {}, note)));
    this.element.classList.toggle("asked", row.asked);
    this.control.element.ariaLabel = row.name;
    offer(this.control, row.pick, beat, onPick);
    if (row.tokens && row.tokens.spoken !== this.tokens.ariaLabel) {
      this.tokens.ariaLabel = row.tokens.spoken;
      this.tokens.replaceChildren(...row.tokens.faces.map((face) => art(beat.faces[face], "token")));
      if (!calm.matches) this.tokens.animate({ scale: [1.6, 1] }, 600);
    }
    if (row.callout) this.cry(row.callout, Math.max(1.6, beat.seconds + 0.6));
    row.groups.forEach(({ slots, spotlight }, group) =>
      slots.forEach(({ card, place }, at) => {
        const slot = this.slots[group][at];
        slot.fill(card, beat);
        write(slot.spotlight, spotlight?.[0] === place ? spotlight[1] : "");
        offer(slot.control, card?.pick, beat, onPick);
      }));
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

export class Board {
  element = box("felt");
  /** @type {Panel[]} */
  panels = [];
  shape = "";

  /** @param {OnPick} onPick */
  constructor(onPick) {
    this.onPick = onPick;
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  /** @param {Beat} beat */
  draw(beat) {
    const shape = JSON.stringify(beat.rows.map((row) => row.groups.map((group) => group.slots.map((each) => each.place))));
    const isNew = shape !== this.shape;
    if (isNew) this.layOut(beat, shape);
    beat.rows.forEach((row, at) => this.panels[at].fill(row, beat, this.onPick));
    if (!isNew && !calm.matches) for (const [from, to] of beat.movements) this.move(from, to);
  }

  /**
   * @param {Beat} beat
   * @param {string} shape
   */
  layOut(beat, shape) {
    this.shape = shape;
    this.panels = beat.rows.map((row) => new Panel(row));
    /** @param {string} side */
    const zone = (side) => box("zone", ...this.panels.filter((_, at) => beat.rows[at].side === side).map((each) => each.element));
    this.element.replaceChildren(...["theirs", "middle", "ours"].map(zone));
    this.fit();
  }

  /** The cards are as large as they can be with every place in view. */
  fit() {
    const felt = this.element;
    /** @param {Element} each */
    const spills = (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
    felt.classList.add("measuring");
    for (let width = CARD_WIDTHS.most; width >= CARD_WIDTHS.least; width--) {
      felt.style.setProperty("--card", `${width}px`);
      if (![felt, ...felt.querySelectorAll(".groups")].some(spills)) break;
    }
    felt.classList.remove("measuring");
  }

  /**
   * Only a card's picture moves. Its place stays under the pointer.
   * @param {string} from
   * @param {string} to
   */
  move(from, to) {
    const slots = this.panels.flatMap((panel) => panel.slots.flat());
    const source = slots.find((slot) => slot.place === from)?.control.element.getBoundingClientRect();
    const run = slots.filter((slot) => slot.changed && slot.place.startsWith(to));
    for (const slot of to.endsWith(".") ? run.slice(0, 1) : slots.filter((each) => each.place === to)) {
      const target = slot.control.element.getBoundingClientRect();
      const away = source && from !== to && `translate(${source.x - target.x}px, ${source.y - target.y}px)`;
      const frames = { transform: [away || "rotateY(90deg) scale(1.3)", "none"], zIndex: [3, 3] };
      slot.face.animate(frames, { duration: 450, easing: "ease-out" });
    }
  }

  /** @param {Standing[]} standings */
  score(standings) {
    const begun = standings.some(({ points }) => points > 0);
    for (const { seat, points } of standings) {
      const panel = this.panels.find((each) => each.element.dataset.seat === String(seat));
      if (panel) write(panel.points, begun ? `★${Number(points.toFixed(1))}` : "");
    }
  }

  hush() {
    for (const panel of this.panels) panel.cry("", 0);
  }
}
