"""What a game hands over so that bots can play it well."""

from collections.abc import Callable, Sequence
from numbers import Real
from random import Random
from typing import Generic, TypeVar

from attrs import astuple, frozen

from cardrules._core.actions import PlayerAction
from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Log
from cardrules._core.rules import OptionsT, StateT
from cardrules._core.values import State, View
from cardrules._parts.knowledge import Knowledge


@frozen
class Failings:
    """How often a bot slips as people do. Each is a chance from 0 to 1, at each choice."""

    wrong_side: float = 0.0  #: It reads a fan from its holder's left, not its own.
    red_for_deer: float = 0.0  #: It takes red horses for deer.
    forgetting: float = 0.0  #: It forgets all that it has seen, and goes by the table alone.

    def __attrs_post_init__(self) -> None:
        for chance in astuple(self, recurse=False):
            if (
                isinstance(chance, bool)
                or not isinstance(chance, Real)
                or chance < 0
                or not chance <= 1
            ):
                raise UsageError(f"A failing is a chance from 0 to 1, not {quoted(chance)}.")


V = TypeVar("V", bound=View, contravariant=True)
S = TypeVar("S", bound=State)
K = TypeVar("K", bound=Knowledge)
#: Plays an action in a sampled state, then the rest of the game, and gives the actor's score.
Playout = Callable[[S, PlayerAction, Random], float]


@frozen
class Tactics(Generic[OptionsT, StateT, V, K]):
    #: What a seat knows before the first step.
    knowledge: Callable[[OptionsT, int], K]
    #: From a view, the seat's knowledge (`None` if it has forgotten) and its legal actions: those
    #: worth a thought, the best by rule of thumb first.
    ranked: Callable[[V, K | None, Sequence[PlayerAction]], Sequence[PlayerAction]]
    #: A view as someone with these failings may take it.
    misread: Callable[[V, Failings, Random], View]
    #: Playouts in which each seat acts only on what it would know after this log.
    playouts: Callable[[V, Log], Playout[StateT]]
    #: How many of them take about a tenth of a second, with two players.
    simulations: int
