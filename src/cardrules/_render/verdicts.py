"""A review of one seat's game, in words."""

from cardrules._core.actions import PlayerAction
from cardrules._core.language import Voice
from cardrules._interfaces.tactics import Choice
from cardrules._interfaces.whole_game import AnyGame


def summary(choices: int, slips: int, say: Voice) -> str:
    if not choices:
        return say("There was no choice to make.")
    made = say.plural("{count} choice", "{count} choices", choices)
    if not slips:
        return say("Of {made}, none cost much.", made=made)
    return say.plural(
        "Of {made}, this cost most.", "Of {made}, these cost most.", slips, made=made
    ) + say(" Scores are estimates from what was known at the time, and 1 is a sure win.")


def slip(game: AnyGame, choice: Choice, say: Voice) -> tuple[str, str, str]:
    def told(label: str, move: PlayerAction, score: float) -> str:
        return f"{label}{game.words.action(move, say)} ({score:.2f})"

    step, cost = choice.step, f"{choice.cost:.2f}"
    return (
        say("Step {step} cost {cost}.", step=step, cost=cost),
        told(say("Played: "), choice.played, choice.score),
        told(say("Better: "), choice.best, choice.best_score),
    )
