"""What the game can ask, which clause asks it, and what an answer can look like."""

from collections.abc import Iterable
from itertools import combinations_with_replacement

from cardrules.babakobuta._cards import Card, Wolf
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.states import State

#: What a seat can be asked.
QUESTIONS = ["draw", "set", "swap", "peek", "switch"]
#: By what a turn asks, the clause that asks it.
ASKING_CLAUSES = {
    "wolves": "setup.wolves",
    "arrows": "setup.arrows",
    "deal": "setup.deal",
    "first": "setup.first",
    "draw": "trade.choice",
    "blind": "trade.choice",
    "set": "set.order",
    "swap": "swap.effect",
    "peek": "dream.peek",
    "switch": "dream.switch",
    None: "turn.over",
}
#: Every item that chance can draw. Tensors number them in this order, so it must not change.
CHANCE_ITEMS = (0, 1, *Card, *Wolf)


def answers(state: State, seat: int, question: str) -> Iterable[str]:
    """List well-formed answers to a question, without their seat. Some are not legal."""
    # Each range runs past the last legal position, so that refusals are tried too.
    if question == "draw":
        return [f"draw {position}" for position in (*range(DAYS + 1), "blind")]
    if question == "set":
        return [f"set {a} {b}" for a, b in combinations_with_replacement([*Card, *range(8)], 2)]
    if question == "peek":
        twos = combinations_with_replacement(range(DAYS + 1), 2)
        return [*(f"peek {one} {other}" for one, other in twos), "no-peek"]
    return [question, f"no-{question}"]
