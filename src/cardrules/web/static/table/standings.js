// The match so far, and how a game has ended.

import { make } from "./dom.js";

/** @import {Result, Say, Standing} from "./types.js" */

/** @type {(cell: "th" | "td", texts: (string | number)[]) => HTMLElement} */
const row = (cell, texts) => make("tr", {}, ...texts.map((text) => make(cell, {}, String(text))));

/** @type {(standings: Standing[], say: Say) => HTMLElement[]} */
export const standingsOf = (standings, say) => [
  make("table", {},
    row("th", [say("Standings"), say("Wins"), say("★ Points")]),
    ...standings.map(({ name, wins, points }) => row("td", [name, wins, points.toFixed(1)]))),
  make("small", {}, say("★ Each game gives 1 for first place, 0 for last, and a share in between.")),
];

/**
 * @param {Result} result
 * @param {Standing[]} standings
 * @param {Say} say
 */
export function resultOf({ lines, ranks, rewards }, standings, say) {
  const seated = standings.flatMap((each) => (each.seat === null ? [] : [{ ...each, rank: ranks[each.seat] }]));
  const rows = seated.sort((a, b) => a.rank - b.rank)
    .map(({ rank, name, wins, points }) => row("td", [rank + 1, name, wins, points.toFixed(1)]));
  return [
    make("p", { className: "verdict" }, lines.join(" ")),
    make("table", {}, row("th", [say("Place"), "", say("Wins"), say("★ Points")]), ...rows),
    make("small", {}, `${rewards} ${say("★ Each game gives 1 for first place, 0 for last, and a share in between.")}`),
  ];
}
