// Finding the clause that answers a question, just as the library's `_cli/search.py` does.

const [LONGEST_QUERY, LONGEST_WORD, SHORTEST_SLIP] = [200, 10, 4];
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

function folded(text) {
  const plain = text.normalize("NFKC").toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/[ー〜~'’]/g, "");
  return (plain.match(/[a-z]+|[0-9ぁ-ゖ々一-鿿]+/g) ?? []).join(" ");
}

/** Japanese has no spaces. Of the ways to cut it, we take the one with the longest words. */
function cut(run, forms) {
  if (/^[a-z0-9]*$/.test(run)) return [run];
  const best = [{ score: 0, words: [] }];
  for (let end = 1; end <= run.length; end++) {
    let chosen = best.at(-1);
    for (let start = Math.max(0, end - LONGEST_WORD); start < end; start++) {
      const word = run.slice(start, end);
      const score = best[start].score + word.length ** 2;
      if (own(forms, word) && score > chosen.score) chosen = { score, words: [...best[start].words, word] };
    }
    best.push(chosen);
  }
  return best.at(-1).words;
}

function termsIn(text, forms) {
  const words = text.split(" ").flatMap((run) => cut(run, forms));
  const known = words.map((word) => own(forms, word)).filter((terms) => terms?.length);
  return new Set([...known.flat(), ...known.slice(1).map((terms, at) => `${known[at][0]} ${terms[0]}`)]);
}

/** Whether one letter, but not the first, is wrong, missing, extra or out of turn. */
function isOneSlip(word, key) {
  let at = 0;
  while (at < word.length && word[at] === key[at]) at++;
  const [typed, meant] = [word.slice(at), key.slice(at)];
  const swapped = typed.slice(1, 2) + typed.slice(0, 1) + typed.slice(2);
  return at > 0 && ([typed.slice(1), swapped].includes(meant) || [typed, typed.slice(1)].includes(meant.slice(1)));
}

/** The key word that an unknown word is one slip away from, or else the word itself. */
function corrected(word, forms, keyWords) {
  if (own(forms, word) || word.length < SHORTEST_SLIP) return word;
  return keyWords.find((key) => isOneSlip(word, key)) ?? word;
}

/** Whether a query is just a term of a glossary. */
export const isTerm = (query, { exact }) => Object.hasOwn(exact, folded(query));

/** The number of each clause's best answer, the best first. `preferred` is a game. */
export function answersTo(query, preferred, { tuning, answers, forms, weights, games, exact, key_words }) {
  const words = folded(query.slice(0, LONGEST_QUERY)).split(" ");
  const text = words.map((word) => corrected(word, forms, key_words)).join(" ");
  const scores = new Map();
  for (const term of termsIn(text, forms)) {
    for (const [number, weight] of own(weights, term) ?? []) scores.set(number, (scores.get(number) ?? 0) + weight);
  }
  const named = Object.keys(games).filter((game) => games[game].some((name) => text.includes(name)));
  for (const [number, score] of scores) {
    const [game] = answers[number];
    if (named.includes(game)) scores.set(number, score * tuning.named);
    else if (game === preferred && !named.length) scores.set(number, score * tuning.preferred);
  }
  const least = Math.max(tuning.least, tuning.share * Math.max(0, ...scores.values()));
  for (const number of own(exact, text) ?? []) scores.set(number, (scores.get(number) ?? 0) + tuning.exact);
  const best = new Map();
  for (const [number, score] of [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
    const clause = answers[number].slice(0, 2).join(" ");
    if (score >= least && !best.has(clause)) best.set(clause, number);
  }
  return [...best.values()];
}
