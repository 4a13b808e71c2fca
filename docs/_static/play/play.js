// The Play page: loading, and going from one of its three screens to another.

import { button, download, make, modal } from "../table/dom.js";
import { CardrulesTable } from "../table/table.js";
import { Host } from "./host.js";
import { connect } from "./library.js";
import { menu } from "./menu.js";
import { Store } from "./store.js";
import { base64, Watching } from "./watching.js";
import { say } from "./words.js";

/** @import {Ask, Contents, Reply, Saved} from "./types.js" */

const runtime = new URL(document.querySelector("[data-runtime]")?.getAttribute("data-runtime") ?? "", location.href).href;
const [inThePage, trouble] = [make("div"), make("div", { className: "trouble", role: "alert" })];
const [bar, doing] = [make("progress", { value: 0 }), make("span", {}, say("downloading"))];
document.querySelector(".play-missing")?.remove();
document.querySelector("#play-page")?.append(trouble, inThePage);
inThePage.append(make("label", { className: "loading" }, doing, bar));

const store = new Store();
/** @type {Host | null} That of the game which the library has, even while the menu is up. */
let host = null;

function leaveTable() {
  document.querySelector("cardrules-table")?.remove();
  document.documentElement.classList.remove("at-the-table");
  trouble.replaceChildren();
}

/** It takes the whole window. */
function newTable() {
  leaveTable();
  const element = Object.assign(new CardrulesTable(), { lang: say.lang });
  element.setAttribute("rules", "{game}/rules.html");
  document.documentElement.classList.add("at-the-table");
  return document.body.appendChild(element);
}

/** @type {(what: "broken" | "lost" | "unreadable", why: string) => void} */
function complain(what, why) {
  leaveTable();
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
  leaveTable();
  store.catchUp();
  inThePage.replaceChildren(menu(games, store.saved, { onStart: askToStart, onBack: resume, onOpen: open }));
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (inThePage.querySelector(".move"))?.focus({ preventScroll: true });
}

/**
 * @param {Reply} reply
 * @param {Saved} settings
 */
function sit(reply, settings) {
  const element = newTable();
  let warned = false;
  /** @param {Saved} saved */
  function onSave(saved) {
    const result = store.save({ ...settings, ...saved });
    if (result === "behind") giveWay();
    if (result === "failed" && !warned) element.playing?.screen.warn(say("unsaved"));
    warned ||= result === "failed";
  }
  host = new Host(ask, element, { onSave, onMenu: showMenu, onReview: review });
  host.take(reply);
  host.look();
  element.playing?.screen.prompt.focus();
  return element.playing?.screen;
}

/** Another tab has saved a newer game, so this one stops. */
function giveWay() {
  if (!host || host.stopped || !store.isBehind) return;
  const { record = "", game = "game" } = host.latest?.saved ?? {};
  host.stop();
  modal(document.body, [make("p", {}, say("elsewhere"))], [
    button(say("takeOver"), () => {}, "move"),
    button(say("downloadThis"), () => download(record, game), "stays"),
  ]).addEventListener("close", () => resume());
}

/** @param {Saved} settings */
function askToStart(settings) {
  store.catchUp();
  const { record, game } = store.saved;
  const start = async () => sit(await ask("new", settings), settings);
  if (!record) return start();
  modal(document.body, [make("p", {}, say("replacing"))], [
    button(say("keep"), () => {}),
    button(say("downloadSaved"), () => download(record, game ?? "game"), "stays"),
    button(say("replace"), start, "warning"),
  ]);
}

/** @param {Saved} chosen In the menu. */
async function resume(chosen = {}) {
  store.catchUp();
  const { saved } = store;
  const isOther = Boolean(chosen.game && saved.game && chosen.game !== saved.game);
  const settings = { difficulty: "normal", timed: true, ...saved, ...chosen, ...(isOther && { options: saved.options }) };
  const { record, held, difficulty, timed, options } = settings;
  if (!record) return showMenu();
  const reply = await ask("resume", { record, held, difficulty, timed, options });
  if (reply.error) {
    showMenu();
    return complain("lost", reply.error);
  }
  const screen = sit(reply, settings);
  if (isOther) screen?.warn(say("otherGame"));
  else if (chosen.game && reply.waiting) screen?.warn(say("fromNext"));
}

/**
 * @param {Contents[]} records
 * @param {HTMLButtonElement} leave
 */
function watch(records, leave) {
  const element = newTable();
  const watching = new Watching(ask, records, leave, element.setting);
  element.present(watching.element);
  return watching;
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
  watch(reply.games, button(say("menu"), showMenu)).begin();
}

async function review() {
  watch((await ask("open_mine")).games, button(say("return"), () => resume())).begin(true);
}

addEventListener("storage", giveWay);
await ask("load", { runtime, lang: say.lang });
const games = await ask("menu");
resume();
