// Finding the clause that answers a question, just as the library's `_search` does.

const [LONGEST_QUERY, LONGEST_WORD] = [200, 10];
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

/** The number of each clause's best answer, the best first. `preferred` is a game. */
export function answersTo(query, preferred, { tuning, answers, forms, weights, games, exact }) {
  const text = folded(query.slice(0, LONGEST_QUERY));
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
