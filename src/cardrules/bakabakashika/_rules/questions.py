"""What the game can ask, which clause asks it, and what an answer can look like."""

from collections.abc import Iterable
from itertools import combinations_with_replacement

from cardrules.bakabakashika._cards import HAND_SIZE, MAX_SLOTS, SHIKASHI, UMASHI, Card
from cardrules.bakabakashika._rules.states import State

#: What a seat can be asked.
QUESTIONS = ["call", "flip", "discard", "point", "retort", "recall", "take", "declare"]
#: By what a turn asks, the clause that asks it.
ASKING_CLAUSES = {
    "deal": "setup.deal",
    "first": "setup.first-caller",
    "call": "call.choice",
    "flip": "call.together",
    "discard": "call.together",
    "point": "point.window",
    "retort": "point.wrong",
    "scatter": "out.scatter",
    "recall": "bomb.two",
    "take": "shikashi.take",
    "draw": "bomb.return",
    "shuffle": "hand.deer-shuffle",
    "declare": "declare.window",
    "scramble": "scramble.free-for-all",
    None: "turn.over",
}
#: Every item that chance can draw. Tensors number them in this order, so it must not change.
CHANCE_ITEMS = (*range(MAX_SLOTS), *Card)


def answers(state: State, seat: int, question: str) -> Iterable[str]:
    """List well-formed answers to a question, without their seat. Some are not legal."""
    if question == "scramble":
        return [
            text for each in ("take", "point", "declare") for text in answers(state, seat, each)
        ]
    # Each range runs one past the last that exists, so that refusals are tried too.
    seats = range(state.options.players + 1)
    words: dict[str, Iterable[object]] = {
        "call": (UMASHI, SHIKASHI),
        "flip": range(HAND_SIZE + 1),
        "discard": range(HAND_SIZE + 1),
        "take": range(len(state.board.field) + 1),
        "recall": (f"{one} {other}" for one, other in combinations_with_replacement(seats, 2)),
    }
    if question in words:
        return [f"{question} {word}" for word in words[question]]
    if question == "point":
        return [*(f"point {target}" for target in seats), "no-point"]
    return [question, f"no-{question}"]
