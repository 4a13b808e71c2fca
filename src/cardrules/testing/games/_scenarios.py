"""Scenarios: ways of playing that lead a random game into rare clauses.

Each game lists its own in a `Scenarios`. This module also makes random steps and near misses that
suit either game.
"""

from collections.abc import Callable, Iterator, Sequence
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
from cardrules_spec import RULEBOOKS, Malformed

_NEAR_TRIES = 5
_LONG = 40  # words


@frozen
class Scenario(Generic[OptionsT, StateT]):
    """A way to play, seeing everything and rigging chance, that reaches some rare corner."""

    name: str
    #: The next step, or `None` if any will do.
    choose: Callable[[StateT, Random], Action | None] = lambda state, rng: None
    suits: Callable[[OptionsT], bool] = lambda options: True

    def step(self, game: Game, state: StateT, rng: Random) -> Action:
        """Give the scenario's next step, or a random one where it does not care."""
        return self.choose(state, rng) or any_step(game, state, rng)


AnyScenario = Scenario[Any, Any]


@frozen
class Scenarios(Generic[OptionsT, StateT]):
    """One game's scenarios, and what else the suite needs to make its random games."""

    scenarios: Sequence[Scenario[OptionsT, StateT]]
    #: One well-formed step for each kind of chance.
    chances: Sequence[str]
    #: Any lawful position.
    position: Callable[[OptionsT, Random], Position]
    #: How far a game has come, such as its day. Wrong steps are tried afresh at each stage.
    progress: Callable[[StateT], int]

    def suiting(self, options: OptionsT) -> list[Scenario[OptionsT, StateT]]:
        """List the scenarios that suit these options."""
        return [each for each in self.scenarios if each.suits(options)]

    def near_positions(self, game: Game, position: Action, rng: Random) -> Iterator[Action]:
        """Yield positions like this one, each with one random change and then with a second.

        Most are unlawful, and some in two ways.
        """
        words = str(position).replace(",", " ,").split()
        for _ in range(_NEAR_TRIES):
            near = _changed(words, rng)
            for each in (near, _changed(near, rng)):
                with suppress(NotationError, Malformed):
                    step = game.parse(" ".join(each))
                    # The library also reads an empty hand, which the protocol never sends.
                    RULEBOOKS[game.name].grammar.read(str(step))
                    yield step


def _changed(words: list[str], rng: Random) -> list[str]:
    """Make one random change to the words of a position, after its `* position`.

    Commas divide its parts. A change that would leave no number for the next one to alter is not
    made.
    """
    near = list(words)
    numbers = [at for at, word in enumerate(words) if word.isdigit()]
    one = pick(rng, range(2, len(words)))
    other = pick(rng, range(2, len(words)))
    match pick(rng, ("number", "number", "more", "copy", "swap", "lose", "part", "pad")):
        case "number":
            near[pick(rng, numbers)] = _number_like(words, rng)
        case "more":
            near.insert(pick(rng, numbers) + 1, _number_like(words, rng))
        case "copy":
            near[one] = words[other]
        case "swap":
            near[one], near[other] = words[other], words[one]
        case "lose":
            del near[one]
        case "pad":  # to find a limit on a part's length
            ends = [at for at, word in enumerate([*words, ","]) if word == ","]
            end = pick(rng, ends)
            near[end:end] = [pick(rng, (words[end - 1], "-"))] * pick(rng, (1, 2, _LONG))
        case "part":  # a whole part goes, and its seat may be named in another
            parts = " ".join(words[2:]).split(" , ")
            lost = parts.pop(pick(rng, range(len(parts)))).split()
            if len(lost) > 1 and lost[1].isdigit() and parts:
                parts[pick(rng, range(len(parts)))] += f" {lost[1]}"
            near = [*words[:2], *" , ".join(parts).split()]
    return near if any(map(str.isdigit, near)) else words


def _number_like(words: list[str], rng: Random) -> str:
    """Choose a number to put in a position.

    It is mostly one that the position has elsewhere, since that is how its parts come to disagree.
    """
    if rng.random() < 0.3:
        return str(pick(rng, range(9)))
    return pick(rng, [word for word in words if word.isdigit()])


def any_step(game: Game, state: State, rng: Random) -> Action:
    """Choose a random step: chance at its true odds, or any legal action of any seat."""
    seats = game.turn(state).seats
    if not seats:
        return game.chance(state).sample(rng)
    return pick(rng, game.legal_actions(state, pick(rng, seats)))


def variant(game: Game, state: State, action: Action, rng: Random) -> Action:
    """Choose a legal step close to this one, to start a twin game that differs in little."""
    if isinstance(action, Position):
        words = str(action).replace(",", " ,").split()
        one, other = (pick(rng, range(2, len(words))) for _ in range(2))
        words[one], words[other] = words[other], words[one]
        try:  # until a swap of two words gives a lawful position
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
