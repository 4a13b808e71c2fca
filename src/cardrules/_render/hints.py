"""The odds of the cards that a seat cannot see, and the scores of its moves, in words."""

from collections.abc import Iterator, Mapping

from cardrules._core.actions import PlayerAction
from cardrules._core.language import Message, Voice
from cardrules._core.values import View
from cardrules._interfaces.knowledge import Odds
from cardrules._interfaces.whole_game import AnyGame


def hints(game: AnyGame, view: View, odds: Odds, say: Voice) -> Iterator[tuple[str, str]]:
    """Each place, and what it may hold. Neighbours with the same odds go together."""
    for row in game.pictures.scene(view, say).rows:
        for group in row.groups:
            alike: dict[str, list[str]] = {}
            for tile in group.tiles:
                # A card that shows one face may still hide the other.
                if tile.place in odds and (tile.word == "?" or row.seat == view.seat):
                    likeliest = sorted(
                        odds[tile.place].items(), key=lambda each: (-round(each[1], 9), each[0])
                    )
                    name = game.words.card
                    text = ", ".join(f"{name(card, say)} {_percent(p)}" for card, p in likeliest)
                    alike.setdefault(text, []).append(tile.label)
            for text, labels in alike.items():
                yield (
                    " ".join(
                        filter(None, (row.title, group.title, ",".join(filter(None, labels))))
                    ),
                    text,
                )


def _percent(odds: float) -> str:
    """Only certainty shows as 100."""
    return "100%" if odds > 1 - 1e-9 else f"{min(max(round(odds * 100), 1), 99)}%"


def caveat(exact: bool, say: Voice) -> str:
    if exact:
        return say("Exact odds of what you cannot see:")
    return say("Estimated odds of what you cannot see:")


def advice(
    game: AnyGame, scores: Mapping[PlayerAction, float], say: Voice
) -> list[tuple[str, str]]:
    """Each move in words, and its estimated score."""
    return [(game.words.action(move, say), f"{score:.2f}") for move, score in scores.items()]


SCORES: Message = Message("Estimated score of each move (1 is a sure win):")
