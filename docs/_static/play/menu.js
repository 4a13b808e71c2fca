// Choosing a game. What there is to choose comes from the library.

import { box, button, download, make } from "./dom.js";
import { say } from "./words.js";

/** @import {Game, Option, Saved} from "./types.js" */

const LEVELS = /** @type {const} */ (["easy", "normal", "hard"]);
const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "UTF-16", "Windows-1252"];

/** @type {(input: HTMLElement, label: string, explanation: string) => HTMLLabelElement} */
const explained = (input, label, explanation) =>
  make("label", {}, input, make("span", {}, make("b", {}, label), make("small", {}, explanation)));

/** @type {(option: Option, value: number | boolean) => HTMLInputElement | HTMLSelectElement} */
const inputFor = ({ name, values }, value) =>
  typeof value === "boolean"
    ? make("input", { type: "checkbox", name, checked: value })
    : make("select", { name }, ...values.map((each) => new window.Option(String(each), String(each), false, each === value)));

/**
 * @param {Game[]} games
 * @param {Saved} last
 * @param {{onStart: (settings: Saved) => void, onBack: (pace: Saved) => void, onOpen: (file: File, encoding: string) => void}} page
 */
export function menu(games, last, { onStart, onBack, onOpen }) {
  const details = box("details");
  const difficulty = make("select", { name: "difficulty" },
    ...LEVELS.map((each) => new window.Option(say(each), each, false, each === (last.difficulty ?? "normal"))));
  const timed = make("input", { type: "checkbox", name: "timed", checked: last.timed ?? true });
  const races = explained(timed, say("timed"), say("timedMeans"));
  let chosen = games.find((game) => game.name === last.game) ?? games[0];
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  let inputs = [];

  /** @param {Game} game */
  function choose(game) {
    chosen = game;
    races.hidden = !game.races;
    const kept = game.name === last.game ? last.options : undefined;
    inputs = game.options.map((option) => inputFor(option, kept?.[option.name] ?? option.usual));
    const rows = game.options.map(({ label, explanation }, at) => explained(inputs[at], label, explanation));
    details.replaceChildren(make("p", {}, game.primer), ...rows);
  }

  choose(chosen);
  const radios = games.map((game) =>
    explained(make("input", { type: "radio", name: "game", checked: game === chosen, onchange: () => choose(game) }), game.title, game.credit));
  const file = make("input", { type: "file", hidden: true });
  const encoding = make("select", { name: "encoding", ariaLabel: say("encoding"), title: say("encoding") },
    ...ENCODINGS.map((each) => new window.Option(each, each === "Shift_JIS" ? "cp932" : each))); // as Windows writes it
  file.onchange = () => {
    if (file.files?.length) onOpen(file.files[0], encoding.value);
    file.value = ""; // so that the same file can be chosen again once it is mended
  };
  const pace = () => ({ difficulty: difficulty.value, timed: timed.checked });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const values = inputs.map((input) => [input.name, "checked" in input ? input.checked : Number(input.value)]);
    onStart({ game: chosen.name, options: Object.fromEntries(values), ...pace() });
  }

  const { record } = last;
  return make("form", { className: "play menu", onsubmit },
    record && box("buttons",
      button(say("back"), () => onBack(pace()), "move"),
      button(say("download"), () => download(record, last.game ?? "game"))),
    make("div", { className: "games", role: "radiogroup", ariaLabel: say("game") }, ...radios),
    details,
    explained(difficulty, say("difficulty"), say("difficultyMeans")),
    races,
    box("buttons last", make("button", { className: "move" }, say("start")), button(say("open"), () => file.click()), encoding, file));
}
