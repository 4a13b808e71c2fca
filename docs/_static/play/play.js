// The Play page: loading, and going from one of its three screens to another.

import { button, confirmation, download, make } from "./dom.js";
import { connect } from "./library.js";
import { menu } from "./menu.js";
import { Playing } from "./playing.js";
import { Store } from "./store.js";
import { base64, Watching } from "./watching.js";
import { lang, say } from "./words.js";

/** @import {Ask, Reply, Saved} from "./types.js" */

const runtime = new URL(document.querySelector("[data-runtime]")?.getAttribute("data-runtime") ?? "", location.href).href;
const [inThePage, trouble] = [make("div"), make("div", { className: "trouble", role: "alert" })];
const [bar, doing] = [make("progress", { value: 0 }), make("span", {}, say("downloading"))];
document.querySelector(".play-missing")?.remove();
document.querySelector("#play-page")?.append(trouble, inThePage);
inThePage.append(make("label", { className: "loading" }, doing, bar));

const store = new Store();
/** @type {Playing | Watching | null} It takes the whole window. */
let table = null;

/** @param {Playing | Watching | null} next */
function turnTo(next) {
  table?.stop();
  table?.element.remove();
  table = next;
  trouble.replaceChildren();
  document.documentElement.classList.toggle("at-the-table", next !== null);
  if (next) document.body.append(next.element);
}

/** @type {(what: "broken" | "lost" | "unreadable", why: string) => void} */
function complain(what, why) {
  turnTo(null);
  trouble.replaceChildren(make("b", {}, say(what)), make("pre", {}, why));
  trouble.scrollIntoView({ block: "center" });
}

const library = connect((share) => {
  bar.value = share;
  if (share < 1) return;
  doing.textContent = say("starting");
  bar.removeAttribute("value");
});

/** @type {Ask} A failure is shown, and whoever asked waits for good rather than going on without an answer. */
const ask = (op, details) =>
  library(op, details).catch((error) => {
    inThePage.replaceChildren();
    complain("broken", error.message);
    return new Promise(() => {});
  });

function showMenu() {
  turnTo(null);
  store.catchUp();
  inThePage.replaceChildren(menu(games, store.saved, { onStart: askToStart, onBack: resume, onOpen: open }));
  scrollTo(0, 0);
}

/**
 * @param {Reply} reply
 * @param {Saved} settings
 */
function sit(reply, settings) {
  let warned = false;
  /** @param {string} record */
  function onRecord(record) {
    const result = store.save({ ...settings, game: reply.match.game, record });
    if (result === "behind") giveWay();
    if (result === "failed" && !warned) playing.screen.warn(say("unsaved"));
    warned ||= result === "failed";
  }
  const playing = new Playing(ask, { onRecord, onMenu: showMenu, onReview: review });
  turnTo(playing);
  playing.screen.prompt.focus();
  playing.receive(reply);
}

/** Another tab has saved a newer game, so this one stops. */
function giveWay() {
  if (!(table instanceof Playing) || table.stopped || !store.isBehind) return;
  const { latest } = table;
  table.stop();
  confirmation(say("elsewhere"), [
    button(say("takeOver"), () => {}, "move"),
    button(say("downloadThis"), () => latest && download(latest.record, latest.match.game), "stays"),
  ]).addEventListener("close", () => resume());
}

/** @param {Saved} settings */
function askToStart(settings) {
  store.catchUp();
  const { record, game } = store.saved;
  const start = async () => sit(await ask("new", settings), settings);
  if (!record) return start();
  confirmation(say("replacing"), [
    button(say("keep"), () => {}),
    button(say("download"), () => download(record, game ?? "game"), "stays"),
    button(say("replace"), start, "warning"),
  ]);
}

/** @param {Saved} pace */
async function resume(pace = {}) {
  store.catchUp();
  const settings = { difficulty: "normal", timed: true, ...store.saved, ...pace };
  const { record, difficulty, timed } = settings;
  if (!record) return showMenu();
  const reply = await ask("resume", { record, difficulty, timed });
  if (reply.beats) return sit(reply, settings);
  showMenu();
  complain("lost", reply.error);
}

/**
 * @param {File} file
 * @param {string} encoding
 */
async function open(file, encoding) {
  const data = await base64(file).catch((error) => complain("unreadable", error.message));
  if (data === undefined) return;
  const reply = await ask("open", { name: file.name, data, encoding });
  if (reply.error) return complain("unreadable", reply.error);
  const watching = new Watching(ask, reply.games, button(say("menu"), showMenu));
  turnTo(watching);
  watching.begin();
}

async function review() {
  const watching = new Watching(ask, (await ask("open_mine")).games, button(say("return"), () => resume()));
  turnTo(watching);
  watching.begin(true);
}

addEventListener("storage", giveWay);
await ask("load", { runtime, lang });
const games = await ask("menu");
resume();
