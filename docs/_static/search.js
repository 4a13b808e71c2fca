// The search page: clauses from the library's own index, and the other pages from Pagefind.
import * as pagefind from "../pagefind/pagefind.js";
import { answersTo, isTerm } from "./asking.js";
import { make } from "./table/dom.js";
import { say } from "./table/words.js";

const WHOSE = {
  designer: say("The designer's rule"),
  ours: say("Our rule: the rulebook does not say"),
  ruling: say("Our ruling: the rulebook does not say"),
};
const MOST = { clauses: 8, pages: 6 };

await pagefind.options({
  noWorker: true, // a worker forgets a search whose results we keep only in part
  ranking: { pageLength: 0.3, metaWeights: { excerpt: 0, page: 0, link: 0 } },
});
const [index, { name: names }] = await Promise.all([fetch("clauses.json").then((reply) => reply.json()), pagefind.filters()]);

async function pages(query, filters) {
  const { results } = await pagefind.search(query, { filters });
  return Promise.all(results.slice(0, MOST.pages).map(async (result) => (await result.data()).meta));
}

/** A page or a public name that is called just that comes first, unless it is also a word of the games. */
export async function search(typed, game) {
  const query = typed.normalize("NFKC").toLowerCase();
  const name = query.replace(/[^\p{L}\p{N}_.]|[ー〜～]/gu, "");
  const named = Object.hasOwn(names, name) ? await pages(null, { name }) : [];
  named.sort((one, other) => Number(other.link.startsWith(game)) - Number(one.link.startsWith(game)));
  const clauses = answersTo(typed, game, index).slice(0, MOST.clauses).map((number) => {
    const [[game, clause], { title, game: page, whose, text }] = [index.answers[number], index.texts[number]];
    return { link: `${game}/rules.html#${clause}`, title, page, whose, excerpt: text };
  });
  const isWordOfAGame = !/[._]/.test(name) && isTerm(typed, index);
  const found = [...(isWordOfAGame ? [] : named), ...clauses, ...named, ...(await pages(query))];
  return [...new Map(found.map((result) => [result.link, result])).values()];
}

function shown({ link, title, page, whose, excerpt }) {
  const label = whose && make("b", { className: whose }, WHOSE[whose]);
  return make("li", {}, make("a", { href: link }, title), make("small", {}, page, label && " · ", label), make("p", {}, excerpt ?? ""));
}

const asked = new URLSearchParams(location.search);
const typed = asked.get("q") ?? "";
const game = asked.get("game") || Object.keys(index.games).find((name) => document.referrer.includes(`/${name}/`)) || "";
if (game) {
  asked.set("game", game); // so that the other language, and a copied address, keep it
  history.replaceState(null, "", `?${asked}`);
}
for (const box of document.querySelectorAll("input[name=q]")) {
  box.value = typed;
  box.after(make("input", { type: "hidden", name: "game", value: game }));
}
const place = document.querySelector("#results");
if (typed.trim()) {
  const results = await search(typed, game);
  const noRule = results.length
    ? say("No rule matches that, but these pages may.")
    : say("Nothing was found. Try other words.");
  place.replaceChildren(results.some(({ whose }) => whose) ? "" : make("p", {}, noRule), make("ol", {}, ...results.map(shown)));
} else place.replaceChildren();
