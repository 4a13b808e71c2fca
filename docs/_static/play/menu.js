// The Play page's menu.

import { box, button, download, make } from "../table/dom.js";
import { explained, gameFields } from "../table/menu.js";
import { say } from "../table/words.js";

/** @import {Game} from "../table/types.js" */
/** @import {Saved} from "./types.js" */

const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "UTF-16", "Windows-1252"];

/** The saved game is the whole record, unlike the one that the table gives in mid-game. */
export const downloadButton = (/** @type {string} */ record, game = "game", label = say("Download the saved game, with every hidden card")) =>
  button(label, () => download(record, `${game}-all-cards`), "stays");

/**
 * @param {Game[]} games
 * @param {Saved} last
 * @param {{onStart: (settings: Saved) => void, onBack: (settings: Saved) => void, onOpen: (file: File, encoding: string) => void}} page
 */
export function menu(games, last, { onStart, onBack, onOpen }) {
  const timed = make("input", { type: "checkbox", name: "timed", checked: last.timed ?? true });
  const races = explained(timed, say("Real races"), say("Everyone points, takes and declares at once, against a clock, and stronger opponents are quicker. Without it, these come in turn and the others wait for you."));
  const name = make("input", { name: "name", maxLength: 20, value: last.name ?? "" });
  const { fields, chosen } = gameFields(games, last, say, (game) => (races.hidden = !game.races));
  const file = make("input", { type: "file", hidden: true });
  const encoding = make("select", { name: "encoding", ariaLabel: say("The record's encoding"), title: say("The record's encoding") },
    ...ENCODINGS.map((each) => new Option(each, each === "Shift_JIS" ? "cp932" : each))); // as Windows writes it
  file.onchange = () => {
    if (file.files?.length) onOpen(file.files[0], encoding.value);
    file.value = ""; // so that the same file can be chosen again once it is mended
  };
  const settings = () => ({ ...chosen(), timed: timed.checked, name: name.value });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    onStart(settings());
  }

  const { record } = last;
  return make("form", { className: "play menu", onsubmit },
    record && box("buttons",
      button(say("Back to my game"), () => onBack(settings()), "move"),
      downloadButton(record, last.game)),
    ...fields,
    races,
    explained(name, say("Your name"), say("For the record that you can download.")),
    box("buttons last", make("button", { className: "move" }, say("Start")), button(say("Open a record…"), () => file.click()), encoding, file));
}
