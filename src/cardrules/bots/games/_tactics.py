"""`Tactics`, which each game fills in for the bots, and the values that go with it."""

from collections.abc import Callable, Sequence
from numbers import Real
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import astuple, frozen

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.errors import UsageError, quoted
from cardrules._core.knowledge import Knowledge
from cardrules._core.values import View


@frozen
class Failings:
    """How often a bot slips as people do. Each is a chance from 0 to 1, at each choice."""

    wrong_side: float = 0.0  #: It reads a fan from its holder's left, not its own.
    red_for_deer: float = 0.0  #: It takes red horses for deer.
    forgetting: float = 0.0  #: It forgets all that it has seen, and goes by the table alone.
    impatience: float = 0.0  #: It ends a standoff that has lasted four calls, though that loses.

    def __attrs_post_init__(self) -> None:
        for chance in astuple(self, recurse=False):
            is_number = isinstance(chance, Real) and not isinstance(chance, bool)
            if not (is_number and 0 <= chance <= 1):
                raise UsageError(f"A failing is a chance from 0 to 1, not {quoted(chance)}.")


V = TypeVar("V", bound=View, contravariant=True)
K = TypeVar("K", bound=Knowledge)
#: After this many calls of a standoff a bot gives in, unless it has the failing `impatience`.
PATIENCE = 6


@frozen
class Tactics(Generic[V, K]):
    """The functions by which bots play one game. The defaults suit a game with no races."""

    #: From a view, the seat's knowledge (`None` if it has forgotten) and its legal actions: the
    #: best by rule of thumb.
    greedy_move: Callable[[V, K | None, Sequence[PlayerAction]], PlayerAction]
    #: The score that each legal action may expect.
    scores: Callable[[V, K, Sequence[PlayerAction]], Sequence[float]]
    #: A view as someone with these failings may take it.
    misread: Callable[[V, Failings, Random], View] = lambda view, failings, rng: view
    #: How many calls a standoff has lasted.
    standoff_length: Callable[[K], int] = lambda knowledge: 0
    #: Whether this move would end a standoff, and so probably lose it.
    gives_in: Callable[[Action], bool] = lambda action: False
    #: The seats that are still in.
    seats_still_in: Callable[[V], Sequence[int]] = lambda view: range(view.options.players)
    #: The seat that a move points at, or `None` if the move is not a point.
    target: Callable[[Action], int | None] = lambda action: None
    #: `scores`, valuing at most so many positions, if the game's look-ahead can be cut short.
    scores_within: Callable[[V, K, Sequence[PlayerAction], int], Sequence[float]] | None = None

    def is_point(self, action: Action) -> bool:
        return self.target(action) is not None


#: The tactics of whichever game is being played.
AnyTactics = Tactics[Any, Any]


class Choice(NamedTuple):
    """A move that was played, beside the best that there was."""

    step: int  #: From 1.
    view: View  #: What the seat had before it.
    played: PlayerAction
    score: float
    best: PlayerAction
    best_score: float

    @property
    def cost(self) -> float:
        """The score that was given up."""
        return self.best_score - self.score
