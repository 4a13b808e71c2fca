"""What the bots make of a game, in words: odds, the scores of moves, and reviews."""

from collections.abc import Callable, Iterator, Mapping

from cardrules._core.actions import PlayerAction
from cardrules._core.card_game import AnyGame
from cardrules._core.knowledge import Odds
from cardrules._core.language import Message, Voice
from cardrules._core.values import View
from cardrules._narration.games import words_of
from cardrules.bots.games._tactics import Choice


def hints(game: AnyGame, view: View, odds: Odds, say: Voice) -> Iterator[tuple[str, str]]:
    """Each place, and what it may hold. Neighbours with the same odds go together."""
    for row in game.layout.scene(view, say).rows:
        for group in row.groups:
            alike: dict[str, list[str]] = {}
            for tile in group.tiles:
                # A card that shows one face may still hide the other.
                if tile.place in odds and (tile.word == "?" or row.seat == view.seat):
                    likeliest = sorted(
                        odds[tile.place].items(), key=lambda each: (-round(each[1], 9), each[0])
                    )
                    name = words_of(game).card
                    text = ", ".join(f"{name(card, say)} {percent(p)}" for card, p in likeliest)
                    alike.setdefault(text, []).append(tile.label)
            for text, labels in alike.items():
                yield (
                    " ".join(
                        filter(None, (row.title, group.title, ",".join(filter(None, labels))))
                    ),
                    text,
                )


def percent(odds: float) -> str:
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
    return [(words_of(game).action(move, say), f"{score:.2f}") for move, score in scores.items()]


SCORES: Message = Message("Estimated score of each move (1 is a sure win):")


def summary(choices: int, slips: int, say: Voice) -> str:
    if not choices:
        return say("There was no choice to make.")
    made = say.plural("{count} choice", "{count} choices", choices)
    if not slips:
        return say("Of {made}, none cost much.", made=made)
    return say.plural(
        "Of {made}, this cost most.", "Of {made}, these cost most.", slips, made=made
    ) + say(" Scores are estimates from what was known at the time, and 1 is a sure win.")


def slip(choice: Choice, name: Callable[[PlayerAction], str], say: Voice) -> tuple[str, str, str]:
    def told(label: str, move: PlayerAction, score: float) -> str:
        return f"{label}{name(move)} ({score:.2f})"

    step = choice.step
    cost = f"{choice.cost:.2f}"
    return (
        say("Step {step} cost {cost}.", step=step, cost=cost),
        told(say("Played: "), choice.played, choice.score),
        told(say("Better: "), choice.best, choice.best_score),
    )
