// Stepping through a record.

import { Board, button, make } from "./board.js";
import { say } from "./words.js";

// The library refuses anything beyond its limit, so there is no need to read further than this.
const MOST_READ = 8 * 2 ** 20 + 1;

export function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MOST_READ));
  });
}

export function watching(ask, games, onMenu) {
  const board = new Board(() => {});
  const number = make("select", { onchange: begin }, ...games.map((_, at) => new Option(at + 1)));
  const eyes = make("select", { onchange: show });
  const at = make("input", { type: "range", ariaLabel: say("step"), oninput: show });
  const count = make("span");
  const mover = (word, by) => button(say(word), () => show((at.valueAsNumber += by)));

  function begin() {
    const { steps, seats } = games[number.selectedIndex];
    eyes.replaceChildren(...[say("everything"), ...seats].map((name) => new Option(name)));
    Object.assign(at, { max: steps, value: 0 });
    show();
  }

  async function show() {
    const seat = eyes.selectedIndex ? eyes.selectedIndex - 1 : null;
    const frame = await ask("seek", { number: number.selectedIndex, at: at.valueAsNumber, seat });
    for (const tile of frame.rows.flatMap((row) => row.groups).flatMap((group) => group.tiles)) {
      tile.pick = null;
    }
    board.draw(frame);
    count.textContent = `${at.value} / ${at.max}`;
  }

  begin();
  const bar = make("div", { className: "bar buttons" }, mover("earlier", -1), mover("later", 1), at, count);
  const tools = make("div", { className: "buttons" },
    games.length > 1 && make("label", {}, `${say("game")} `, number),
    make("label", {}, `${say("eyes")} `, eyes), button(say("menu"), onMenu));
  return make("div", { className: "table" },
    make("div", {}, board.felt, bar), make("div", { className: "aside" }, tools, board.story, board.news));
}
