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
from typing import NamedTuple, TypedDict
from unicodedata import normalize

Forms = Mapping[str, Sequence[str]]  # by a word as it may be written, the terms that it stands for
#: For `str.translate`: each katakana to its hiragana, which Unicode puts 0x60 earlier.
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_LONGEST_QUERY = 200
_LONGEST_WORD = 10
_SHORTEST_SLIP = 4  # letters: a shorter word is one slip from too many others


class Answer(NamedTuple):
    """A clause, or one of its rulings, that a search can find."""

    game: str
    clause: str
    ruling: int  # from 1, or 0 for the clause's own statement


class SearchIndex(TypedDict):
    """The contents of `search_index.json`. An answer's number is its place in `answers`."""

    tuning: dict[str, float]
    games: dict[str, list[str]]  # the words that name each game
    answers: list[tuple[str, str, int]]
    exact: dict[str, list[int]]  # by a clause's id or a term of the glossary, its answers
    forms: Forms
    key_words: list[str]  # the English words in which a slip is forgiven
    weights: dict[str, list[tuple[int, float]]]  # by term, its answers and its weight in each


@cache
def index() -> SearchIndex:
    data: SearchIndex = json.loads((files(__package__) / "search_index.json").read_text("utf-8"))
    return data


def folded(text: str) -> str:
    """Normalise text for matching, without case, width, katakana, long vowels or punctuation."""
    text = re.sub("[ー〜~'’]", "", normalize("NFKC", text).lower().translate(_HIRAGANA))
    return " ".join(re.findall(r"[a-z]+|[0-9ぁ-ゖ々一-鿿]+", text))


def terms_in(text: str, forms: Forms) -> list[str]:
    """List a text's search terms: those of each word, and one for each two neighbouring words."""
    words = [word for run in folded(text).split() for word in _split_words(run, forms)]
    terms_by_word = [forms[word] for word in words if forms.get(word)]
    first_terms = [terms[0] for terms in terms_by_word]
    pairs = [f"{one} {other}" for one, other in pairwise(first_terms)]
    return [*(term for terms in terms_by_word for term in terms), *pairs]


def _split_words(run: str, forms: Forms) -> list[str]:
    """Split a run of Japanese, which has no spaces, into the longest known words."""
    if run.isascii():
        return [run]
    # For each prefix, its best split and that split's score: the sum of its words' squared lengths.
    best: list[tuple[int, list[str]]] = [(0, [])]
    for end in range(1, len(run) + 1):
        score, words = best[-1]  # if no known word ends here, this character is skipped
        for start in range(max(0, end - _LONGEST_WORD), end):
            word = run[start:end]
            score_before, words_before = best[start]
            score_with_word = score_before + len(word) ** 2
            if word in forms and score_with_word > score:
                score, words = score_with_word, [*words_before, word]
        best.append((score, words))
    return best[-1][1]


def _corrected(word: str, data: SearchIndex) -> str:
    """Give the key word that an unknown word is one slip away from, or else the word itself."""
    if word in data["forms"] or len(word) < _SHORTEST_SLIP:
        return word
    return next((key for key in data["key_words"] if _is_one_slip(word, key)), word)


def _is_one_slip(typed: str, meant: str) -> bool:
    """Say whether one letter, but not the first, is wrong, missing, extra or out of turn."""
    at = 0
    while at < len(typed) and typed[at] == meant[at : at + 1]:
        at += 1
    typed, meant = typed[at:], meant[at:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return at > 0 and (meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:]))


def search(query: str, preferred: str | None = None) -> list[Answer]:
    """Find the best answer of each clause that matches, the best first.

    Answers from a game that the query names count for more. If it names none, those from the
    `preferred` game do.
    """
    data = index()
    tuning = data["tuning"]
    text = " ".join(_corrected(word, data) for word in folded(query[:_LONGEST_QUERY]).split())
    answers = [Answer(*each) for each in data["answers"]]
    scores: dict[int, float] = {}  # by an answer's number
    for term in dict.fromkeys(terms_in(text, data["forms"])):
        for number, weight in data["weights"].get(term, ()):
            scores[number] = scores.get(number, 0) + weight
    named = [game for game, names in data["games"].items() if any(n in text for n in names)]
    for number in scores:
        if answers[number].game in named:
            scores[number] *= tuning["named"]
        elif answers[number].game == preferred and not named:
            scores[number] *= tuning["preferred"]
    # Set the cut-off before the bonus for an exact match, which would push all the others below it.
    least = max(tuning["least"], tuning["share"] * max(scores.values(), default=0))
    for number in data["exact"].get(text, ()):
        scores[number] = scores.get(number, 0) + tuning["exact"]
    best: dict[tuple[str, str], Answer] = {}
    for number in sorted(scores, key=lambda number: (-scores[number], number)):
        if scores[number] >= least:
            answer = answers[number]
            best.setdefault((answer.game, answer.clause), answer)
    return list(best.values())
