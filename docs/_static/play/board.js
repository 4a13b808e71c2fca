// Drawing a frame. Text goes in only as text; the one markup is the library's own card art.

import { say } from "./words.js";

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

const art = (svg, className) => make("span", { className, innerHTML: svg });
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  felt = make("div", { className: "felt" });
  story = make("ol", { className: "story", ariaLabel: say("story"), tabIndex: 0 });
  news = make("div", { className: "visually-hidden", ariaLive: "polite" });
  cards = new Map(); // by place; kept from frame to frame, so that a click or the focus is not lost

  constructor(onPick) {
    this.onPick = onPick;
  }

  draw(frame) {
    const before = new Map();
    for (const [place, card] of this.cards) {
      before.set(place, { box: this.boxOf(card), svg: card.tile.svg });
    }
    const shape = JSON.stringify(frame.rows.map((row) => row.side));
    if (shape !== this.shape) this.layOut(frame, shape);
    this.headline.textContent = frame.headline;
    const kept = this.cards;
    this.cards = new Map();
    frame.rows.forEach((row, at) => this.fill(this.rows[at], row, kept));
    if (!calm.matches) frame.movements.forEach(([from, to]) => this.move(from, to, before));
    this.tell(frame.story);
  }

  layOut(frame, shape) {
    this.shape = shape;
    this.headline = make("div", { className: "headline" });
    this.rows = frame.rows.map((row) =>
      make("div", { className: `row ${row.side}` }, make("div"), make("div", { className: "groups" })),
    );
    this.felt.replaceChildren(this.headline, ...this.rows);
  }

  fill(element, row, kept) {
    const [title, groups] = element.children;
    const tokens = row.groups.filter((group) => group.tokens).map((group) =>
      make("span", { className: "tokens", role: "img", ariaLabel: group.title },
        ...group.tiles.map((tile) => art(tile.svg, "token"))));
    const notes = row.notes.map((note) => make("span", { className: "note" }, note));
    element.classList.toggle("asked", row.asked);
    title.className = "title";
    title.replaceChildren(make("b", {}, row.title), ...notes, ...tokens);

    const held = row.groups.filter((group) => !group.tokens);
    const shape = JSON.stringify(held.map((g) => [g.title, g.tiles.map((tile) => tile.place)]));
    const cards = held.map((group) => group.tiles.map((tile) => this.card(tile, kept)));
    if (groups.shape === shape) return;
    groups.shape = shape;
    groups.replaceChildren(...held.map((group, at) =>
      make("div", { className: "group" },
        group.title && make("small", {}, group.title),
        make("div", { className: "cards" }, ...cards[at]))));
  }

  card(tile, kept) {
    const card = kept.get(tile.place) ?? button("", () => this.onPick(card), "card");
    if (card.tile?.svg !== tile.svg || card.tile.label !== tile.label) {
      card.replaceChildren(art(tile.svg, "face"), make("small", {}, tile.label || "\u00a0"));
    }
    Object.assign(card, { tile, ariaLabel: tile.spoken, disabled: tile.pick === null });
    card.dataset.place = tile.place;
    card.classList.toggle("marked", tile.marked);
    this.cards.set(tile.place, card);
    return card;
  }

  boxOf(card) {
    const [box, felt] = [card, this.felt].map((each) => each.getBoundingClientRect());
    return { x: box.x - felt.x, y: box.y - felt.y };
  }

  move(from, to, before) {
    const changed = ([place, card]) => place.startsWith(to) && before.get(place)?.svg !== card.tile.svg;
    const card = this.cards.get(to) ?? (to.endsWith(".") && [...this.cards].find(changed)?.[1]);
    if (!card || !before.has(from)) return;
    const [start, end] = [before.get(from).box, this.boxOf(card)];
    const transform =
      from === to ? "rotateY(90deg) scale(1.3)" : `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
    const frames = [{ transform, zIndex: 2 }, { transform: "none", zIndex: 2 }];
    card.firstChild.animate(frames, { duration: 550, easing: "ease-out" });
  }

  tell(lines) {
    const texts = lines.map((line) => line.text);
    // What is new is whatever follows the longest overlap with the story as it was.
    const old = this.told ?? [];
    const overlaps = (n) => old.slice(old.length - n).every((text, at) => text === texts[at]);
    let known = Math.min(old.length, texts.length);
    while (!overlaps(known)) known--;
    if (known === texts.length && known === old.length) return;
    this.told = texts;
    this.news.textContent = texts.slice(known).join(" ");
    this.story.replaceChildren(...lines.map((line, at) =>
      make("li", { className: `${line.opens ? "opens" : ""} ${at >= known ? "new" : ""}` },
        line.text, ...line.cards.map((svg) => art(svg, "mention")))).reverse());
  }
}
