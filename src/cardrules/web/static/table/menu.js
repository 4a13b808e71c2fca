// Choosing a game. What there is to choose comes from the library.

import { box, make } from "./dom.js";

/** @import {Game, Option, Say} from "./types.js" */
/** @typedef {{game?: string, options?: Record<string, number | boolean>, difficulty?: string}} Chosen */

/** @type {(input: HTMLElement, label: string, explanation: string) => HTMLLabelElement} */
export const explained = (input, label, explanation) =>
  make("label", {}, input, make("span", {}, make("b", {}, label), make("small", {}, explanation)));

/** @type {(option: Option, value: number | boolean) => HTMLInputElement | HTMLSelectElement} */
const inputFor = ({ name, values }, value) =>
  typeof value === "boolean"
    ? make("input", { type: "checkbox", name, checked: value })
    : make("select", { name }, ...values.map((each) => new window.Option(String(each), String(each), false, each === value)));

/**
 * @param {Game[]} games
 * @param {Chosen} last
 * @param {Say} say
 * @param {(game: Game) => void} onChoose
 */
export function gameFields(games, last, say, onChoose = () => {}) {
  const levels = { easy: say("Easy"), normal: say("Normal"), hard: say("Hard") };
  const details = box("details");
  const difficulty = make("select", { name: "difficulty" },
    ...Object.entries(levels).map(([level, label]) => new window.Option(label, level, false, level === (last.difficulty ?? "normal"))));
  let chosen = games.find((game) => game.name === last.game) ?? games[0];
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  let inputs = [];

  /** @param {Game} game */
  function choose(game) {
    chosen = game;
    const kept = game.name === last.game ? last.options : undefined;
    inputs = game.options.map((option) => inputFor(option, kept?.[option.name] ?? option.usual));
    const rows = game.options.map(({ label, explanation }, at) => explained(inputs[at], label, explanation));
    details.replaceChildren(make("p", {}, game.primer), ...rows);
    onChoose(game);
  }

  choose(chosen);
  const radios = games.map((game) =>
    explained(make("input", { type: "radio", name: "game", checked: game === chosen, onchange: () => choose(game) }), game.title, game.credit));
  return {
    fields: [
      make("div", { className: "games", role: "radiogroup", ariaLabel: say("Game") }, ...radios),
      details,
      explained(difficulty, say("Computer players"), say("Easy often forgets or misreads, and Normal does now and then. Hard looks ahead.")),
    ],
    /** @returns {Required<Chosen>} */
    chosen() {
      const values = inputs.map((input) => [input.name, "checked" in input ? input.checked : Number(input.value)]);
      return { game: chosen.name, options: Object.fromEntries(values), difficulty: difficulty.value };
    },
  };
}
