// The Play page's menu.

import { box, button, download, make } from "../table/dom.js";
import { explained, gameFields } from "../table/menu.js";
import { voice } from "../table/words.js";
import { say } from "./words.js";

/** @import {Game} from "../table/types.js" */
/** @import {Saved} from "./types.js" */

const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "UTF-16", "Windows-1252"];

/**
 * @param {Game[]} games
 * @param {Saved} last
 * @param {{onStart: (settings: Saved) => void, onBack: (settings: Saved) => void, onOpen: (file: File, encoding: string) => void}} page
 */
export function menu(games, last, { onStart, onBack, onOpen }) {
  const common = voice(say.lang);
  const timed = make("input", { type: "checkbox", name: "timed", checked: last.timed ?? true });
  const races = explained(timed, say("timed"), say("timedMeans"));
  const name = make("input", { name: "name", maxLength: 20, value: last.name ?? "" });
  const { fields, chosen } = gameFields(games, last, common, (game) => (races.hidden = !game.races));
  const file = make("input", { type: "file", hidden: true });
  const encoding = make("select", { name: "encoding", ariaLabel: say("encoding"), title: say("encoding") },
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
      button(say("back"), () => onBack(settings()), "move"),
      button(say("downloadSaved"), () => download(record, last.game ?? "game"))),
    ...fields,
    races,
    explained(name, common("yourName"), say("nameMeans")),
    box("buttons last", make("button", { className: "move" }, common("start")), button(say("open"), () => file.click()), encoding, file));
}
