// The Play page: loading, and going from one of its three screens to another.

import { button, make, modal } from "../table/dom.js";
import { CardrulesTable } from "../table/table.js";
import { say } from "../table/words.js";
import { Host } from "./host.js";
import { connect } from "./library.js";
import { downloadButton, menu } from "./menu.js";
import { Store } from "./store.js";
import { base64, Watching } from "./watching.js";

/** @import {Ask, Contents, Reply, Saved} from "./types.js" */

const runtime = new URL(document.querySelector("[data-runtime]")?.getAttribute("data-runtime") ?? "", location.href).href;
const [inThePage, trouble] = [make("div"), make("div", { className: "trouble", role: "alert" })];
const [bar, doing] = [make("progress", { value: 0 }), make("span", {}, say("Fetching Python…"))];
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

/** @type {(what: string, why: string) => void} */
function complain(what, why) {
  leaveTable();
  trouble.replaceChildren(make("b", {}, what), make("pre", {}, why));
  trouble.scrollIntoView({ block: "center" });
}

const library = connect((share) => {
  bar.value = share;
  if (share < 1) return;
  doing.textContent = say("Starting Python…");
  bar.removeAttribute("value");
});

/** @type {Ask} A failure is shown, and whoever asked waits for good rather than going on without an answer. */
const ask = (op, details) =>
  library(op, details).catch((error) => {
    inThePage.replaceChildren();
    complain(say("The game could not be loaded or run. Try reloading."), error.message);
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
    if (result === "failed" && !warned) element.playing?.screen.warn(say("This browser cannot save the game. Download it from the menu before you leave."));
    warned ||= result === "failed";
  }
  host = new Host(ask, element, { onSave, isBehind: () => store.isBehind, onMenu: showMenu, onReview: review }, settings.unplayed);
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
  modal(document.body, [make("p", {}, say("Another tab has saved a newer game, so this one has stopped."))], [
    button(say("Go on with the newer game"), () => {}, "move"),
    downloadButton(record, game, say("Download this tab's game, with every hidden card")),
  ]).addEventListener("close", () => resume());
}

/** @param {Saved} settings */
function askToStart(settings) {
  store.catchUp();
  const { record, game } = store.saved;
  const start = async () => sit(await ask("new", settings), settings);
  if (!record) return start();
  modal(document.body, [make("p", {}, say("A new game replaces the one that is saved here."))], [
    button(say("Keep it"), () => {}),
    downloadButton(record, game),
    button(say("Replace it"), start, "warning"),
  ]);
}

/** @param {Saved} chosen In the menu. */
async function resume(chosen = {}) {
  store.catchUp();
  const { saved } = store;
  const isOther = Boolean(chosen.game && saved.game && chosen.game !== saved.game);
  const settings = { difficulty: "normal", timed: true, ...saved, ...chosen, ...(isOther && { options: saved.options }) };
  const { record, held, race, difficulty, timed, options } = settings;
  const name = chosen.name === undefined || chosen.name === (saved.name ?? "") ? null : chosen.name;
  if (!record) return showMenu();
  const reply = await ask("resume", { record, held, race, name, difficulty, timed, options });
  if (reply.error) {
    showMenu();
    return complain(say("Your saved game could not be resumed."), reply.error);
  }
  const screen = sit(reply, settings);
  if (isOther) screen?.warn(say("To change to the other game, press Start in the menu."));
  else if (chosen.game && reply.levelWaits) screen?.warn(say("This race keeps its pace. Your new one holds after it."));
  else if (chosen.game && reply.waiting) screen?.warn(say("This game keeps its options. Your new ones hold from the next game."));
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
  const data = await base64(file).catch((error) => complain(say("That record cannot be read."), error.message));
  if (data === undefined) return;
  const reply = await ask("open", { name: file.name, data, encoding });
  if (reply.error) return complain(say("That record cannot be read."), reply.error);
  watch(reply.games, button(say("Menu"), showMenu)).begin();
}

async function review() {
  watch((await ask("open_mine")).games, button(say("Done"), () => resume())).begin(true);
}

addEventListener("storage", giveWay);
await ask("load", { runtime, lang: say.lang });
const games = await ask("menu");
resume();
