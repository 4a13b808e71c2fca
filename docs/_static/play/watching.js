// Stepping through a record, and its review.

import { button, make, write } from "../table/dom.js";
import { Screen } from "../table/screen.js";
import { say } from "../table/words.js";

/** @import {Setting} from "../table/screen.js" */
/** @import {Frame, Line} from "../table/types.js" */
/** @import {Ask, Contents, Review} from "./types.js" */

// The library refuses anything beyond its limit, so there is no need to read further than this.
const MOST_READ = 8 * 2 ** 20 + 1;

/** @type {(file: File) => Promise<string>} */
export const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MOST_READ));
  });

export class Watching {
  number = make("select", { onchange: () => this.begin() });
  eyes = make("select", { ariaLabel: say("Seen by"), onchange: () => this.lookAgain() });
  at = make("input", { type: "range", ariaLabel: say("Step"), oninput: () => this.show() });
  reviewing = button(say("Review"), () => this.review());
  earlier = button(say("Back"), () => this.step(-1));
  later = button(say("Next"), () => this.step(1), "move");
  asked = 0;

  /**
   * @param {Ask} ask
   * @param {Contents[]} games
   * @param {HTMLButtonElement} leave
   * @param {Setting} setting
   */
  constructor(ask, games, leave, setting) {
    this.ask = ask;
    this.games = games;
    this.number.ariaLabel = say("Game");
    this.number.append(...games.map((_, at) => new Option(`${say("Game")} ${at + 1}`)));
    this.number.hidden = games.length < 2;
    const controls = [this.earlier, this.later, this.at];
    this.screen = new Screen(setting, { tools: [this.reviewing, leave], controls });
    this.screen.prompt.append(this.number, make("label", {}, `${say("Seen by")} `, this.eyes));
    this.element = this.screen.element;
  }

  get game() {
    return this.games[this.number.selectedIndex];
  }

  /** @param {boolean} mine Whether to open on the review of the game that was just played. */
  begin(mine = false) {
    if (mine) this.number.selectedIndex = this.games.length - 1;
    this.eyes.replaceChildren(...[say("All cards"), ...this.game.seats].map((name) => new Option(name)));
    const { only } = this.game; // a record from one seat has no other eyes
    this.eyes.selectedIndex = only === null ? Number(mine) : only + 1;
    for (const each of this.eyes.options) each.disabled = only !== null && !each.selected;
    this.at.max = String(this.game.stops.length - 1);
    this.at.value = mine ? this.at.max : "1";
    this.screen.assets = this.game.assets;
    this.reviewing.hidden = !this.game.finished;
    this.lookAgain();
    this.at.focus(); // so that the arrow keys step
    if (mine) this.review();
  }

  lookAgain() {
    this.screen.advice.replaceChildren();
    this.show();
  }

  /** @param {number} by */
  step(by) {
    const was = this.at.valueAsNumber;
    this.at.valueAsNumber += by;
    if (this.at.valueAsNumber !== was) this.show(by > 0);
  }

  /**
   * @param {boolean} inMotion Whether to play the move out, or only show how it ends.
   * @param {Review["slips"][number]} [slip] A costly choice to mark.
   */
  async show(inMotion = false, slip) {
    const { screen, game } = this;
    const [ticket, stop] = [++this.asked, this.at.valueAsNumber];
    const seat = this.eyes.selectedIndex ? this.eyes.selectedIndex - 1 : null;
    /** @type {{story: Line[], frame: Frame}} */
    const { story, frame } = await this.ask("seek", { number: this.number.selectedIndex, stop, seat });
    if (ticket !== this.asked) return;
    write(screen.number, `${game.stops[stop]} / ${game.stops.at(-1)}`);
    this.earlier.ariaDisabled = stop ? null : "true";
    this.later.ariaDisabled = stop < game.stops.length - 1 ? null : "true";
    screen.startAfresh(story);
    write(screen.news, "");
    screen.draw(inMotion ? frame : { ...frame, steady: false, movements: [] });
    screen.board.mark("played", slip?.played ?? []);
    screen.board.mark("best", slip?.better ?? []);
    screen.tip.replaceChildren(...(slip ? [make("span", {}, make("div", { className: "red" }, slip.lines[1]), make("div", { className: "blue" }, slip.lines[2]))] : []));
    Object.assign(this.element.dataset, { moment: game.stops[stop], stop });
  }

  async review() {
    const seat = Math.max(0, this.eyes.selectedIndex - 1);
    /** @type {Review} */
    const { summary, slips } = await this.ask("review", { number: this.number.selectedIndex, seat });
    const buttons = slips.map(({ stop, lines }, at) => button(lines.join("\n"), () => visit(stop, at), "slip"));
    /** @type {(stop: number, chosen: number) => void} */
    const visit = (stop, chosen) => {
      buttons.forEach((each, at) => (each.ariaCurrent = at === chosen ? "true" : null));
      this.eyes.selectedIndex = seat + 1;
      this.at.valueAsNumber = stop;
      this.screen.open(false);
      this.show(false, slips[chosen]);
    };
    this.screen.advice.replaceChildren(make("b", {}, `${say("Review")}: ${this.game.seats[seat]}`), make("p", {}, summary), ...buttons);
    this.screen.open(true);
  }
}
