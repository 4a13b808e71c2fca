"""Hypothesis strategies that draw from the whole of a game, rare corners included."""

from collections.abc import Sequence

from hypothesis import strategies as st

from cardrules._core.actions import Action
from cardrules._core.randomness import generator
from cardrules._core.values import Options, titles
from cardrules._games import find_game
from cardrules._parts.steering import AnyAim, any_step
from cardrules.records import Record

SEEDS = st.integers(0, 2**32)


def among(options: Sequence[Options]) -> st.SearchStrategy[Options]:
    """Each player count is as likely as any other, and so are first and later games."""
    kinds: dict[object, list[Options]] = {}
    for each in options:
        later = any(seat is not None for seat in titles(each).values())
        kinds.setdefault((each.players, later), []).append(each)
    return st.sampled_from(list(kinds.values())).flatmap(st.sampled_from)


def aims_for(options: Options) -> st.SearchStrategy[AnyAim]:
    return st.sampled_from([a for a in find_game(options.game).steering.aims if a.suits(options)])


def steered(
    options: Options, aim: AnyAim, length: int, *, position: bool = False
) -> st.SearchStrategy[Record]:
    """Games that follow an aim but for a few steps, and stop at this length if not before."""

    def play(seed: int, strays: set[int]) -> Record:
        game, rng = find_game(options.game), generator(seed)
        state = game.start(options)
        steps: list[Action] = []
        while len(steps) < length and game.outcome(state) is None:
            if position and not steps:
                steps.append(game.steering.position(options, rng))
            else:
                steps.append((any_step if len(steps) in strays else aim.step)(game, state, rng))
            state = game.apply(state, steps[-1])
        return Record(options, tuple(steps))

    return st.builds(play, SEEDS, st.sets(st.integers(0, 400), max_size=8))
