"""Finding the clause that answers a question. The site's `asking.js` does just the same.

`python -m tests.tools.indexing` makes the index, with a morphological analyser. Here we only cut a
query into the words that the index knows, and add up their weights.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple
from unicodedata import normalize

Forms = Mapping[str, Sequence[str]]  # by a word as it may be written, the terms that it stands for
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_LONGEST_QUERY, _LONGEST_WORD = 200, 10


class Answer(NamedTuple):
    game: str
    clause: str
    ruling: int  # from 1, or 0 for the clause's own statement


@cache
def index() -> dict[str, Any]:
    data: dict[str, Any] = json.loads((files(__package__) / "search_index.json").read_text("utf-8"))
    return data


def folded(text: str) -> str:
    """Without case, width, katakana, long vowels or punctuation."""
    text = re.sub("[ー〜~'’]", "", normalize("NFKC", text).lower().translate(_HIRAGANA))
    return " ".join(re.findall(r"[a-z]+|[0-9ぁ-ゖ々一-鿿]+", text))


def terms_in(text: str, forms: Forms) -> list[str]:
    """Each word's, and one for each two neighbours."""
    words = [word for run in folded(text).split() for word in _cut(run, forms)]
    known = [forms[word] for word in words if forms.get(word)]
    pairs = [f"{one[0]} {other[0]}" for one, other in pairwise(known)]
    return [*(term for terms in known for term in terms), *pairs]


def _cut(run: str, forms: Forms) -> list[str]:
    """Japanese has no spaces. Of the ways to cut it, we take the one with the longest words."""
    if run.isascii():
        return [run]
    best: list[tuple[int, list[str]]] = [(0, [])]
    for end in range(1, len(run) + 1):
        worth, words = best[-1]
        for start in range(max(0, end - _LONGEST_WORD), end):
            word = run[start:end]
            if word in forms and best[start][0] + len(word) ** 2 > worth:
                worth, words = best[start][0] + len(word) ** 2, [*best[start][1], word]
        best.append((worth, words))
    return best[-1][1]


def search(query: str, preferred: str | None = None) -> list[Answer]:
    """The best answer of each clause that matches, the best first. `preferred` is a game."""
    data = index()
    tuning = data["tuning"]
    query = query[:_LONGEST_QUERY]
    text = folded(query)
    answers = [Answer(*each) for each in data["answers"]]
    scores: dict[int, float] = {}
    for term in dict.fromkeys(terms_in(query, data["forms"])):
        for number, weight in data["weights"].get(term, ()):
            scores[number] = scores.get(number, 0) + weight
    named = [game for game, names in data["games"].items() if any(n in text for n in names)]
    for number in scores:
        if answers[number].game in named:
            scores[number] *= tuning["named"]
        elif answers[number].game == preferred and not named:
            scores[number] *= tuning["preferred"]
    least = max(tuning["least"], tuning["share"] * max(scores.values(), default=0))
    for number in data["exact"].get(text, ()):
        scores[number] = scores.get(number, 0) + tuning["exact"]
    best: dict[tuple[str, str], Answer] = {}
    for number in sorted(scores, key=lambda number: (-scores[number], number)):
        if scores[number] >= least:
            best.setdefault(answers[number][:2], answers[number])
    return list(best.values())
