"""What a game hands over so that tests can drive it into every clause."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from attrs import frozen

from cardrules._core.actions import Action, ChanceAction
from cardrules._core.game import Game
from cardrules._core.luck import any_step, pick
from cardrules._core.registry import part_of
from cardrules._core.values import Options, State


@frozen
class Aim:
    """A way to play, seeing everything and rigging chance, that reaches some rare corner."""

    name: str
    #: The next step, or `None` if any will do.
    choose: Callable[[Any, Random], Action | None]
    suits: Callable[[Any], bool] = lambda options: True

    def step(self, game: Game, state: State, rng: Random) -> Action:
        return self.choose(state, rng) or any_step(game, state, rng)


AIMLESS = Aim("random", lambda state, rng: None)


@frozen
class Steering:
    #: Every combination, the simplest first.
    options: Sequence[Options]
    aims: Sequence[Aim]
    #: The clauses that took effect in a step, the most telling first.
    clauses: Callable[[Any, Any, Any], list[str]]
    #: The clause that says what may be played, or drawn, now.
    asking: Callable[[Any], str]
    #: For a seat and a question: well-formed answers, legal or not.
    answers: Callable[[Any, int, str], Iterable[str]]
    questions: Sequence[str]
    #: One well-formed step for each kind of chance.
    chances: Sequence[str]


def steering_of(game: Game) -> Steering:
    steering: Steering = part_of(game, "steering")
    return steering


def attempts(game: Game, state: State, rng: Random) -> list[Action]:
    """Steps worth trying here: all answers by one asked seat, and a few of every other sort."""
    steering, turn, players = steering_of(game), game.turn(state), state.options.players
    texts = [pick(rng, steering.chances)]
    if turn.seats and turn.asks:
        seat = pick(rng, turn.seats)
        texts += [f"{seat} {answer}" for answer in steering.answers(state, seat, turn.asks)]
    for question in steering.questions:
        seat = pick(rng, range(players))
        texts.append(f"{seat} {pick(rng, list(steering.answers(state, seat, question)))}")
    steps = [game.parse(text) for text in dict.fromkeys(texts)]
    if turn.asks and not turn.seats:
        chance = game.chance(state)
        steps += [chance.sample(rng), chance.action([pick(rng, chance.bag)] * chance.count)]
    return steps


def variant(game: Game, state: State, action: Action, rng: Random) -> Action:
    """A legal step close to this one, to start a twin game that differs in little."""
    if not isinstance(action, ChanceAction):
        assert isinstance(action.seat, int)
        return pick(rng, game.legal_actions(state, action.seat))
    chance, items = game.chance(state), list(action.items)
    one, other = pick(rng, range(len(items))), pick(rng, range(len(items)))
    if chance.replace or len(items) == 1:
        items[one] = pick(rng, chance.bag)
    else:
        items[one], items[other] = items[other], items[one]
    return chance.action(items)
