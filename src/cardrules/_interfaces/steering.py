"""What a game hands over so that tests can drive it into every clause."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Generic

from attrs import frozen

from cardrules._core.actions import Action, ChanceAction, Position
from cardrules._core.errors import IllegalAction, NotationError
from cardrules._core.game import Game
from cardrules._core.randomness import pick
from cardrules._core.rules import OptionsT, StateT
from cardrules._core.values import State

_NEAR_TRIES = 30


@frozen
class Aim(Generic[OptionsT, StateT]):
    """A way to play, seeing everything and rigging chance, that reaches some rare corner."""

    name: str
    #: The next step, or `None` if any will do.
    choose: Callable[[StateT, Random], Action | None] = lambda state, rng: None
    suits: Callable[[OptionsT], bool] = lambda options: True

    def step(self, game: Game, state: StateT, rng: Random) -> Action:
        return self.choose(state, rng) or any_step(game, state, rng)


AnyAim = Aim[Any, Any]


@frozen
class Steering(Generic[OptionsT, StateT]):
    #: Every combination, the simplest first.
    options: Sequence[OptionsT]
    aims: Sequence[Aim[OptionsT, StateT]]
    #: For a seat and a question: well-formed answers, legal or not.
    answers: Callable[[StateT, int, str], Iterable[str]]
    questions: Sequence[str]
    #: One well-formed step for each kind of chance.
    chances: Sequence[str]
    #: Any lawful position.
    position: Callable[[OptionsT, Random], Position]
    #: What else sets a step apart, given the state before: every value of each should be met.
    counts: Callable[[StateT, Action], Mapping[str, object]]
    #: The parts that seats play from the start of a call or a day.
    roles: Callable[[StateT], Mapping[str, int | None]]
    #: The types of event whose effect on a seat may show only calls or days later.
    lasting: Sequence[str]

    def near_positions(self, game: Game, options: OptionsT, rng: Random) -> Iterator[Action]:
        """Positions with a word changed, moved or lost, and then a second. Most are unlawful, and
        some in two ways.
        """
        words = str(self.position(options, rng)).replace(",", " ,").split()
        for _ in range(_NEAR_TRIES):
            near = _changed(words, rng)
            for each in (near, _changed(near, rng)):
                with suppress(NotationError):
                    yield game.parse(" ".join(each))


def _changed(words: list[str], rng: Random) -> list[str]:
    near = list(words)
    numbers = [at for at, word in enumerate(words) if word.isdigit()]
    other = pick(rng, range(2, len(words)))
    one = pick(rng, numbers if rng.random() < 0.3 else range(2, len(words)))
    near[one] = str(pick(rng, range(9))) if words[one].isdigit() else words[other]
    near[other] = pick(rng, (near[other], near[other], words[one], ""))
    return near


def any_step(game: Game, state: State, rng: Random) -> Action:
    """Chance at its true odds, or any legal action of any seat that may act."""
    seats = game.turn(state).seats
    if not seats:
        return game.chance(state).sample(rng)
    return pick(rng, game.legal_actions(state, pick(rng, seats)))


def variant(game: Game, state: State, action: Action, rng: Random) -> Action:
    """A legal step close to this one, to start a twin game that differs in little."""
    if isinstance(action, Position):
        words = str(action).replace(",", " ,").split()
        one, other = (pick(rng, range(2, len(words))) for _ in range(2))
        words[one], words[other] = words[other], words[one]
        try:
            game.apply(state, changed := game.parse(" ".join(words)))
        except (NotationError, IllegalAction):
            return variant(game, state, action, rng)
        return changed
    if not isinstance(action, ChanceAction):
        assert isinstance(action.seat, int)
        return pick(rng, game.legal_actions(state, action.seat))
    chance = game.chance(state)
    items = list(action.items)
    one, other = pick(rng, range(len(items))), pick(rng, range(len(items)))
    if chance.replace or len(items) == 1:
        items[one] = pick(rng, chance.bag)
    else:
        items[one], items[other] = items[other], items[one]
    return chance.action(items)
