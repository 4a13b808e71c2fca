// The Play page: loading, the three screens, and keeping the game across a reload.

import { make } from "./board.js";
import { connect } from "./library.js";
import { menu } from "./menu.js";
import { Playing } from "./playing.js";
import { base64, watching } from "./watching.js";
import { lang, say } from "./words.js";

const STORE = "cardrules.play";
const runtime = new URL(document.querySelector("[data-runtime]").dataset.runtime, location).href;
const [screen, trouble] = [make("div"), make("div", { className: "trouble", role: "alert" })];
const [bar, doing] = [make("progress", { value: 0 }), make("span", {}, say("downloading"))];
document.querySelector(".play-missing").remove();
document.querySelector("#play-page").append(trouble, screen);
screen.append(make("label", { className: "loading" }, doing, bar));

function complain(what, why) {
  trouble.replaceChildren(make("b", {}, say(what)), make("pre", {}, why));
}

const library = connect((share) => {
  bar.value = share;
  if (share < 1) return;
  doing.textContent = say("starting");
  bar.removeAttribute("value");
});

// A failure is shown, and whoever asked waits for good rather than going on without an answer.
const ask = (op, details) =>
  library(op, details).catch((error) => {
    screen.querySelector(".loading")?.remove();
    complain("broken", error.message);
    return new Promise(() => {});
  });

// Storage may be switched off or full. The game is then still playable, until a reload.
let saved = {};
try {
  saved = JSON.parse(localStorage.getItem(STORE)) ?? {};
} catch {}

function save(settings) {
  saved = settings;
  try {
    localStorage.setItem(STORE, JSON.stringify(saved));
  } catch {}
}

let playing;

function show(element) {
  playing?.stop();
  trouble.replaceChildren();
  screen.replaceChildren(element);
}

function showMenu() {
  show(menu(games, saved, { onStart: start, onOpen: open, onBack: saved.record && resume }));
}

function sit(frame, settings) {
  const onFrame = ({ record }) => save({ ...settings, record });
  const next = new Playing(ask, { timed: settings.timed, onFrame, onMenu: showMenu });
  show(next.element);
  playing = next;
  playing.prompt.focus({ preventScroll: true });
  playing.show(frame);
}

async function start(settings) {
  const { game, options, difficulty } = settings;
  sit(await ask("new", { game, options, difficulty }), settings);
}

async function resume() {
  const reply = await ask("resume", { record: saved.record, difficulty: saved.difficulty ?? "normal" });
  if (reply.rows) return sit(reply, saved);
  showMenu();
  complain("lost", reply.error);
}

async function open(file) {
  const data = await base64(file).catch((error) => complain("unreadable", error.message));
  if (data === undefined) return;
  const reply = await ask("open", { name: file.name, data });
  if (reply.error) complain("unreadable", reply.error);
  else show(watching(ask, reply, showMenu));
}

await ask("load", { runtime, lang });
const games = await ask("menu");
if (saved.record) resume();
else showMenu();
