// The felt. While a race may be on, every place stays put, and only what lies in it changes.

import { box, write } from "./dom.js";
import { calm, Panel } from "./panel.js";

/** @import {OnMiss} from "./control.js" */
/** @import {Frame, Choice, Assets, Row, Say, Sitter, Standing} from "./types.js" */

const CARD_WIDTHS = { most: 92, least: 12 };
const WIDEST_ON_THE_FIELD = 60;
const WORTH_GROWING = 1.15;

export class Board {
  element = box("felt");
  /** @type {Panel[]} */
  panels = [];
  #shape = "";
  #width = 0;

  /**
   * @param {Say} say
   * @param {OnMiss} onMiss
   */
  constructor(say, onMiss) {
    this.say = say;
    this.onMiss = onMiss;
    new ResizeObserver(() => this.#fit(true)).observe(this.element);
  }

  get slots() {
    return this.panels.flatMap((panel) => panel.slots.flat());
  }

  /**
   * @param {Row[]} rows
   * @param {boolean} steady
   * @param {Assets} assets
   */
  fill(rows, steady, assets) {
    const shape = JSON.stringify(rows.map((row) => [row.seat, row.side, row.groups.map((each) => [each.title, each.places.length])]));
    const isNew = shape !== this.#shape;
    if (isNew) this.#layOut(rows, shape);
    rows.forEach((row, at) => this.panels[at].fill(row, assets, this.say));
    const moved = rows.map((row, at) => this.panels[at].makeRoom(row, steady && !isNew)).includes(true);
    if (isNew || moved) this.#fit(isNew);
    if (moved && steady && !isNew) for (const { control } of [...this.panels, ...this.slots]) control.unsettle();
  }

  /**
   * Shows what has just happened.
   * @param {Frame} frame
   */
  act({ rows, tags, movements, seconds }) {
    rows.forEach(({ callout }, at) => callout && this.panels[at].cry(callout, Math.max(1.6, seconds + 0.6)));
    if (Object.keys(tags).length) for (const slot of this.slots) write(slot.tag, tags[slot.place] ?? "");
    if (!calm.matches) for (const [from, to] of movements) this.#move(from, to);
  }

  /** @param {(place: string) => Choice | null} choiceAt */
  offer(choiceAt) {
    for (const { control, seat } of this.panels) control.mean(choiceAt(`seat.${seat}`));
    for (const { control, place } of this.slots) control.mean(choiceAt(place));
  }

  /**
   * @param {"chosen" | "sent" | "best" | "played"} look
   * @param {string[]} places
   */
  mark(look, places) {
    const seats = this.panels.map(({ control, seat }) => ({ control, place: `seat.${seat}` }));
    for (const { control, place } of [...seats, ...this.slots]) {
      control.element.classList.toggle(look, places.includes(place));
      if (look === "chosen") control.element.ariaPressed = places.includes(place) ? "true" : null;
    }
  }

  /** @param {Standing[]} standings */
  score(standings) {
    const begun = standings.some(({ points }) => points > 0);
    for (const panel of this.panels) {
      const standing = standings.find(({ seat }) => seat !== null && seat === panel.seat);
      write(panel.points, begun && standing ? `★${Number(standing.points.toFixed(1))}` : "");
    }
  }

  /** @param {Sitter[]} sitters */
  seat(sitters) {
    for (const { seat, presence, element } of this.panels) {
      if (seat === null) continue;
      const { bot, present, away, ready } = sitters[seat];
      const look = (away && "kept") || (!present && "gone") || (ready && "ready") || "";
      const words = { kept: this.say("away: bot plays"), gone: this.say("away"), ready: this.say("ready") };
      write(presence, look && words[look]);
      presence.dataset.look = look;
      element.classList.toggle("bot", bot);
    }
  }

  hush() {
    for (const panel of this.panels) panel.cry("", 0);
    for (const slot of this.slots) write(slot.tag, "");
  }

  /**
   * @param {Row[]} rows
   * @param {string} shape
   */
  #layOut(rows, shape) {
    this.#shape = shape;
    this.panels = rows.map((row) => new Panel(row, this.onMiss));
    /** @param {string} side */
    const zone = (side) => box("zone", ...this.panels.filter((_, at) => rows[at].side === side).map((each) => each.element));
    this.element.replaceChildren(...["theirs", "middle", "ours"].map(zone));
  }

  /**
   * The cards are as large as they can be with every place in view.
   * @param {boolean} afresh Otherwise they keep their size, unless that would be far too small.
   */
  #fit(afresh) {
    const felt = this.element;
    felt.classList.add("measuring");
    felt.style.removeProperty("--field");
    const fits = this.#widest("--card", CARD_WIDTHS.most);
    if (afresh || fits < this.#width || fits > this.#width * WORTH_GROWING) this.#width = fits;
    felt.style.setProperty("--card", `${this.#width}px`);
    // The hands may be as wide as the screen allows, and yet leave height for the field.
    felt.style.setProperty("--field", `${this.#widest("--field", WIDEST_ON_THE_FIELD)}px`);
    felt.classList.remove("measuring");
  }

  /**
   * Finds the largest value of a width at which nothing spills over.
   * @param {string} property
   * @param {number} most
   */
  #widest(property, most) {
    const felt = this.element;
    /** @param {Element} each */
    const spills = (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
    let [fits, tooWide] = [CARD_WIDTHS.least, most + 1];
    while (tooWide - fits > 1) {
      const width = (fits + tooWide) >> 1;
      felt.style.setProperty(property, `${width}px`);
      if ([felt, ...felt.querySelectorAll(".groups")].some(spills)) tooWide = width;
      else fits = width;
    }
    return fits;
  }

  /**
   * Only a card's picture moves. Its place stays under the pointer.
   * @param {string} from
   * @param {string} to
   */
  #move(from, to) {
    const { slots } = this;
    const origin = slots.find((slot) => slot.place === from)?.element;
    // A place may be gone with its card.
    const source = (origin?.hidden ? origin.parentElement : origin)?.getBoundingClientRect();
    const run = slots.filter((slot) => slot.changed && slot.place.startsWith(to));
    for (const slot of to.endsWith(".") ? run.slice(0, 1) : slots.filter((each) => each.place === to)) {
      const target = slot.element.getBoundingClientRect();
      const away = source && from !== to && `translate(${source.x - target.x}px, ${source.y - target.y}px)`;
      const messages = { transform: [away || "rotateY(90deg) scale(1.3)", "none"], zIndex: [3, 3] };
      slot.face.animate(messages, { duration: 450, easing: "ease-out" });
    }
  }
}
