"""A review of one seat's game, in words."""

from cardrules._core.actions import PlayerAction
from cardrules._interfaces.tactics import Choice
from cardrules._interfaces.whole_game import AnyGame
from cardrules._interfaces.words import Voice


def summary(choices: int, slips: int, say: Voice) -> str:
    if not choices:
        return say("There was no choice to make.", "選択の機会はありませんでした。")
    made = say(f"{choices} choice{'s' * (choices > 1)}", f"{choices}回の選択")
    if not slips:
        return say(f"Of {made}, none cost much.", f"{made}に、大きな損はありませんでした。")
    return say(
        f"Of {made}, {'these' if slips > 1 else 'this'} cost most. Scores are estimates from what "
        "was known at the time, and 1 is a sure win.",
        f"{made}のうち、損が大きかったものです。スコアはその時点で分かっていたことからの予想で、"
        "1なら必勝です。",
    )


def slip(game: AnyGame, choice: Choice, say: Voice) -> tuple[str, str, str]:
    def told(label: str, move: PlayerAction, score: float) -> str:
        return f"{label}{game.words.action(move, say)} ({score:.2f})"

    step, cost = choice.step, f"{choice.cost:.2f}"
    return (
        say(f"Step {step} cost {cost}.", f"{step}ステップ目：{cost}の損"),
        told(say("Played: ", "実際の手："), choice.played, choice.score),
        told(say("Better: ", "より良い手："), choice.best, choice.best_score),
    )
