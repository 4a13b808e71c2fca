"""Reading a move from the label of its button, which a person in a chat may type back."""

from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from cardrules._core.actions import Action
from cardrules._core.card_game import AnyGame
from cardrules._core.errors import NotationError
from cardrules._core.language import LANGUAGES, Voice
from cardrules._core.notation import MAX_LENGTH, plain
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules._table.answers import read
from cardrules._table.table import Table

_MARKS = dict.fromkeys(map(ord, '"“”~〜'))


def move_in(text: str, table: Table, seat: int) -> Action:
    """Read a step in the game's notation, or else as a label in any of our languages.

    The label of a move that is not legal now is read too, so that its refusal gives the rule.
    """
    game = find_game(table.game)
    try:
        return read(game, text, seat)
    except NotationError:
        answers = tuple(
            answer
            for question in game.rules.questions
            for answer in game.rules.answers(table.state, seat, question)
        )
        by_label = _by_label(game, table.names, seat, answers)
        moves = by_label.get(_normalised(text[:MAX_LENGTH]), ())
        if len(moves) != 1:  # two players may share a name
            raise
        return next(iter(moves))


@lru_cache(64)
def _by_label(
    game: AnyGame, names: tuple[str, ...], seat: int, answers: tuple[str, ...]
) -> dict[str, set[Action]]:
    """Index a seat's well-formed answers by their normalised labels, in every language."""
    moves = defaultdict(set)
    for answer in answers:
        with suppress(NotationError):
            move = game.parse(f"{seat} {answer}")
            for lang in LANGUAGES:
                moves[_normalised(words_of(game).action(move, Voice(lang, names, seat)))].add(move)
    return dict(moves)


def _normalised(label: str) -> str:
    """Drop what a phone changes as one types: case, width, spaces and some marks."""
    return "".join(plain(label).split()).translate(_MARKS).rstrip(".。")
