// Choosing a game. What there is to choose comes from the library.

import { button, make } from "./board.js";
import { say } from "./words.js";

const labelled = (...parts) => make("label", {}, ...parts);
const tick = (name, checked) => make("input", { type: "checkbox", name, checked });
const select = (name, values, usual, text = String) =>
  make("select", { name }, ...values.map((each) => new Option(text(each), each, false, each === usual)));

export function menu(games, last, { onStart, onOpen, onBack }) {
  const details = make("div", { className: "details" });
  let chosen, inputs;

  function choose(game) {
    chosen = game;
    const usual = (option) => (game.name === last.game ? last.options?.[option.name] : null) ?? option.usual;
    inputs = game.options.map((option) =>
      typeof option.usual === "boolean"
        ? tick(option.name, usual(option))
        : select(option.name, option.values, usual(option)));
    const rows = inputs.map((input, at) => {
      const { label } = game.options[at];
      return input.type === "checkbox" ? labelled(input, label) : labelled(label, input);
    });
    details.replaceChildren(make("p", {}, game.primer), ...rows);
  }

  choose(games.find((game) => game.name === last.game) ?? games[0]);
  const radios = games.map((game) =>
    labelled(
      make("input", { type: "radio", name: "game", checked: game === chosen, onchange: () => choose(game) }),
      make("span", {}, make("b", {}, game.title), make("small", {}, game.credit))));
  const difficulty = select("difficulty", ["easy", "normal", "hard"], last.difficulty ?? "normal", say);
  const timed = tick("timed", last.timed ?? true);
  const file = make("input", { type: "file", hidden: true });
  file.onchange = () => {
    if (file.files.length) onOpen(file.files[0]);
    file.value = ""; // so that the same file can be chosen again once it is mended
  };

  function onsubmit(event) {
    event.preventDefault();
    const value = (input) => (input.type === "checkbox" ? input.checked : Number(input.value));
    const options = Object.fromEntries(inputs.map((input) => [input.name, value(input)]));
    onStart({ game: chosen.name, options, difficulty: difficulty.value, timed: timed.checked });
  }

  return make("form", { className: "menu", onsubmit },
    make("div", { className: "games", role: "radiogroup", ariaLabel: say("game") }, ...radios),
    details,
    labelled(say("difficulty"), difficulty),
    labelled(timed, say("timed")),
    make("div", { className: "buttons" },
      make("button", { className: "move" }, say("start")),
      onBack && button(say("back"), onBack),
      button(say("open"), () => file.click()),
      file));
}
