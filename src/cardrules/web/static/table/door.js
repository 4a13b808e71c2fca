// The server's first page, on which someone opens a room for their friends.

import { socketTo } from "./connection.js";
import { box, button, make, remembered, write } from "./dom.js";
import { explained, gameFields } from "./menu.js";
import { otherLanguage, voice } from "./words.js";

/** @import {Chosen} from "./menu.js" */

const SECONDS = [15, 30, 60, null];

/**
 * @param {string} language
 * @param {Chosen & {seconds: number | null}} last What has been chosen so far.
 */
async function show(language, last) {
  const say = voice(language);
  const games = await (await fetch(`menu.json?lang=${say.lang}`)).json();
  const { fields, chosen } = gameFields(games, last, say);
  const trouble = make("p", { className: "trouble", role: "alert" });
  const seconds = make("select", { name: "seconds" },
    ...SECONDS.map((each) => new Option(each ? say("{0} seconds", each) : say("No limit"), "", false, each === last.seconds)));
  const settings = () => ({ ...chosen(), seconds: SECONDS[seconds.selectedIndex] });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const socket = socketTo(new URL(`new?lang=${say.lang}`, location.href));
    socket.onopen = () => socket.send(JSON.stringify({ party: true, ...settings(), lang: say.lang }));
    socket.onerror = () => write(trouble, say("The server did not answer. If you reach it by a domain name, start it with --origin and that address."));
    socket.onmessage = ({ data }) => {
      const { paths, error } = JSON.parse(data);
      socket.close();
      if (paths) location.assign(`.${Object.keys(paths)[0]}`);
      else write(trouble, error);
    };
  }

  async function changeLanguage() {
    const other = say.lang === "ja" ? "en" : "ja";
    remembered("lang", other);
    (await show(other, settings())).focus();
  }

  const languageButton = button(otherLanguage(say), changeLanguage);
  document.documentElement.lang = say.lang;
  document.querySelector("main")?.replaceChildren(make("form", { className: "menu", onsubmit },
    make("h1", {}, say("Play with friends")),
    ...fields,
    explained(seconds, say("Time for each move"), say("After that, the move is made for you.")),
    trouble,
    box("buttons last", make("button", { className: "move" }, say("Open a room")), languageButton)));
  return languageButton;
}

await show(remembered("lang") || navigator.language, { seconds: 60 });
