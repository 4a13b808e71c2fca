// The server's first page, on which someone opens a room for their friends.

import { socketTo } from "./connection.js";
import { box, button, make, remembered, write } from "./dom.js";
import { explained, gameFields } from "./menu.js";
import { otherLanguage, voice } from "./words.js";

const SECONDS = [15, 30, 60, null];

const say = voice(remembered("lang") || navigator.language);
document.documentElement.lang = say.lang;
const games = await (await fetch(`menu.json?lang=${say.lang}`)).json();
const { fields, chosen } = gameFields(games, {}, say);
const trouble = make("p", { className: "trouble", role: "alert" });
const seconds = make("select", { name: "seconds" },
  ...SECONDS.map((each) => new Option(each ? say("{0} seconds", each) : say("No limit"), "", false, each === 60)));

/** @param {Event} event */
function onsubmit(event) {
  event.preventDefault();
  const request = { party: true, ...chosen(), seconds: SECONDS[seconds.selectedIndex], lang: say.lang };
  const socket = socketTo(new URL(`new?lang=${say.lang}`, location.href));
  socket.onopen = () => socket.send(JSON.stringify(request));
  socket.onerror = () => write(trouble, say("The server did not answer. If you reach it by a domain name, start it with --origin and that address."));
  socket.onmessage = ({ data }) => {
    const { paths, error } = JSON.parse(data);
    socket.close();
    if (paths) location.assign(`.${Object.keys(paths)[0]}`);
    else write(trouble, error);
  };
}

function changeLanguage() {
  remembered("lang", say.lang === "ja" ? "en" : "ja");
  location.reload();
}

document.querySelector("main")?.append(make("form", { className: "menu", onsubmit },
  make("h1", {}, say("Play with friends")),
  ...fields,
  explained(seconds, say("Time for each move"), say("After that, the move is made for you.")),
  trouble,
  box("buttons last", make("button", { className: "move" }, say("Open a room")), button(otherLanguage(say), changeLanguage))));
