"""What the bots make of a game, in words: odds, the scores of moves, and reviews."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cardrules._core.actions import PlayerAction
from cardrules._core.card_game import AnyGame
from cardrules._core.game import Log
from cardrules._core.knowledge import Odds
from cardrules._core.language import Message, Voice
from cardrules._core.values import View
from cardrules._drawing.scene import UNKNOWN, Tile
from cardrules._games import find_game
from cardrules._narration.games import words_of
from cardrules.bots._beliefs import Beliefs, knowledge_in
from cardrules.bots._scores import best_first
from cardrules.bots.games import tactics_of
from cardrules.bots.games._tactics import Choice


class CardOdds(NamedTuple):
    """What one card on the table may be."""

    where: str  #: The titles of its row and its group.
    tile: Tile
    likeliest: list[str]  #: The face that its unseen side most likely has, and any that tie.
    share: str  #: The odds of each of those, as a percentage.
    text: str  #: Every face that it may have, with its odds.


def beliefs_and_scores(
    view: View, log: Log, legal: Sequence[PlayerAction]
) -> tuple[Beliefs, dict[PlayerAction, float]]:
    """Work out what a seat can know and what `move_scores` would give, reading its log only once.

    `legal` is all of the seat's legal actions, and may be empty.
    """
    assert view.seat is not None
    beliefs = Beliefs(view.options, view.seat, log)
    if not legal:
        return beliefs, {}
    _, knowledge = knowledge_in(beliefs)
    return beliefs, best_first(tactics_of(find_game(view.options.game)), view, knowledge, legal)


def card_odds(game: AnyGame, view: View, odds: Odds, say: Voice) -> Iterator[CardOdds]:
    """Give the odds of each card that the viewer cannot see, and of the far sides of its own."""
    names = game.layout.names
    for row in game.layout.scene(view, say).rows:
        for group in row.groups:
            where = f"{row.title} {group.title}" if group.title else row.title
            for tile in group.tiles:
                is_unseen_or_ours = tile.word == UNKNOWN or row.seat == view.seat
                if is_unseen_or_ours and tile.place in odds:
                    faces = _likeliest_first(game.layout.unseen_side(tile, odds[tile.place]))
                    text = ", ".join(f"{say(names[face])} {share}" for face, share in faces)
                    _, best = faces[0]
                    likeliest = [face for face, share in faces if share == best]
                    yield CardOdds(where, tile, likeliest, best, text)


def _likeliest_first(odds: Mapping[str, float]) -> list[tuple[str, str]]:
    """Pair a card's faces with their percentages. Those that show the same one go by name."""
    in_order = sorted(odds, key=lambda face: (-_percent(odds[face]), face))
    return [(face, f"{_percent(odds[face])}%") for face in in_order]


def hints(game: AnyGame, view: View, odds: Odds, say: Voice) -> Iterator[tuple[str, str]]:
    """Word the odds as pairs of texts: which cards, and what they may be.

    Cards of one group that have the same odds share a pair.
    """
    for where, cards in groupby(card_odds(game, view, odds, say), key=lambda card: card.where):
        labels_by_odds: dict[str, list[str]] = {}
        for card in cards:
            labels_by_odds.setdefault(card.text, []).append(card.tile.label)
        for text, labels in labels_by_odds.items():
            which = f"{where} {','.join(labels)}" if any(labels) else where
            yield which, text


def _percent(odds: float) -> int:
    """Round odds to a percentage from 1 to 100. Only certainty gives 100."""
    return 100 if odds > 1 - 1e-9 else min(max(round(round(odds * 100, 6)), 1), 99)


def caveat(exact: bool, say: Voice) -> str:
    """Word the heading of the odds, which says whether they are exact."""
    if exact:
        return say("Exact odds of what you cannot see:")
    return say("Estimated odds of what you cannot see:")


def advice(
    game: AnyGame, scores: Mapping[PlayerAction, float], say: Voice
) -> list[tuple[str, str]]:
    """Give each move's label, and its estimated score to two places."""
    return [(words_of(game).action(move, say), f"{score:.2f}") for move, score in scores.items()]


#: The heading of `advice`.
SCORES: Message = Message("Estimated score of each move (1 is a sure win):")


def summary(choices: int, slips: int, say: Voice) -> str:
    """Open a review: how many `choices` a seat made, and whether any were `slips`, or costly."""
    if not choices:
        return say("There was no choice to make.")
    made = say.plural("{count} choice", "{count} choices", choices)
    if not slips:
        return say("Of {made}, none cost much.", made=made)
    return say.plural(
        "Of {made}, this cost most.", "Of {made}, these cost most.", slips, made=made
    ) + say(" Scores are estimates from what was known at the time, and 1 is a sure win.")


def slip(choice: Choice, name: Callable[[PlayerAction], str], say: Voice) -> tuple[str, str, str]:
    """Word a costly choice in three lines: its cost, what was played, and what was better.

    `name` puts a move into words.
    """

    def line(heading: str, move: PlayerAction, score: float) -> str:
        return f"{heading}{name(move)} ({score:.2f})"

    return (
        say("Step {step} cost {cost}.", step=choice.step, cost=f"{choice.cost:.2f}"),
        line(say("Played: "), choice.played, choice.score),
        line(say("Better: "), choice.best, choice.best_score),
    )
