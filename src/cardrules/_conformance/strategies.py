"""Hypothesis strategies that draw from the whole of a game, rare corners included."""

from collections.abc import Sequence

from hypothesis import strategies as st

from cardrules._conformance.playing import by_kind, steered
from cardrules._core.randomness import generator
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules._interfaces.steering import AnyAim
from cardrules.records import Record

SEEDS = st.integers(0, 2**32)


def among(options: Sequence[Options]) -> st.SearchStrategy[Options]:
    """Each player count is as likely as any other, and so are first and later games."""
    return st.sampled_from(by_kind(options)).flatmap(st.sampled_from)


def aims_for(options: Options) -> st.SearchStrategy[AnyAim]:
    return st.sampled_from([a for a in find_game(options.game).steering.aims if a.suits(options)])


def games(options: Options, aim: AnyAim, length: int) -> st.SearchStrategy[Record]:
    return SEEDS.map(lambda seed: steered(options, aim, generator(seed), length=length))
