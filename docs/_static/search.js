// Pagefind wants every word of a query, and a plain question has words that no clause does.
// So each word is looked up alone, and the scores are added.
import * as pagefind from "../pagefind/pagefind.js";
import { make } from "./play/dom.js";

const language = document.documentElement.lang;
const say = (english, japanese) => (language === "ja" ? japanese : english);
const SMALL_WORDS = new Set(
  `a am an and are at be by can could do does for happen happens has have how i if in is it many may
  me much must my of on or should the their there to we what when where which who with you your
  する して した したら します できる でき できます どう なる なり ます ある いる です ない いい ても たら
  とき から まで など こと もの には では とは どの`.split(/\s+/),
);
const MOST = { players: 10, others: 6 };

await pagefind.options({
  noWorker: true, // a worker forgets a search whose results we keep only in part
  ranking: { pageLength: 0.3, metaWeights: { excerpt: 0, page: 0, link: 0 } },
});
const { name: names } = await pagefind.filters();

function wordsOf(query) {
  return [...new Intl.Segmenter(language, { granularity: "word" }).segment(query)]
    .filter(({ isWordLike, segment }) => isWordLike && !/^[ぁ-ん]$/.test(segment))
    .map(({ segment }) => segment)
    .filter((word) => !SMALL_WORDS.has(word));
}

async function ranked(words, readers) {
  const found = new Map();
  for (const word of words) {
    for (const result of (await pagefind.search(word, { filters: { readers } })).results) {
      const { score = 0, hits = 0 } = found.get(result.id) ?? {};
      found.set(result.id, { ...result, score: score + result.score, hits: hits + 1 });
    }
  }
  return [...found.values()].sort((a, b) => b.score * b.hits - a.score * a.hits);
}

export async function search(typed) {
  const query = typed.normalize("NFKC").toLowerCase();
  const name = query.replace(/[^\p{L}\p{N}_.]|[ー〜～]/gu, "");
  const [named, worded] = [[], []];
  for (const [readers, most] of Object.entries(MOST)) {
    if (Object.hasOwn(names, name)) {
      named.push(...(await pagefind.search(null, { filters: { name, readers } })).results);
    }
    worded.push(...(await ranked(wordsOf(query), readers)).slice(0, most));
  }
  return [...new Map([...named, ...worded].map((result) => [result.id, result])).values()];
}

function shown({ meta }) {
  const link = make("a", { href: meta.link }, meta.title);
  return make("li", {}, link, make("small", {}, meta.page), make("p", {}, meta.excerpt ?? ""));
}

const place = document.querySelector("#results");
const typed = new URLSearchParams(location.search).get("q") ?? "";
place.replaceChildren();
for (const box of document.querySelectorAll("input[name=q]")) box.value = typed;
if (typed.trim()) {
  const results = await Promise.all((await search(typed)).map((result) => result.data()));
  const nothing = say("Nothing was found. Try other words.", "見つかりませんでした。別の言葉でお試しください。");
  place.append(results.length ? make("ol", {}, ...results.map(shown)) : make("p", {}, nothing));
}
