"""Whole games against an engine, with wrong steps tried along the way."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from cardrules._core.actions import Action, Forfeit, Position
from cardrules._core.randomness import generator, mixed, pick
from cardrules._core.values import Options, has_titles
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing._comparing import Comparison
from cardrules.testing._observation import REFUSALS
from cardrules.testing._probes import attempts
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import AnyScenario, any_step

_LONGEST_GAME, _STRAYING = 160, 0.03
_FEW = 1  # probe, where all have been tried at such a moment before


def play_and_probe(comparison: Comparison, action: Action) -> None:
    game, before = comparison.game, comparison.state
    rng = generator(len(comparison.steps), str(action), comparison.tally.checks.total())
    if isinstance(action, Position):
        comparison.probe(scenarios_of(game).near_positions(game, action, rng))
    if isinstance(action, Forfeit):
        players = before.options.players
        comparison.probe(map(Forfeit, (players, action.loser + 10, action.loser * 10 + 10)))
    if not comparison.steps:
        _probe(comparison, rng, ())
    used = comparison.play(action)
    if isinstance(action, Position | Forfeit):
        comparison.probe([action])
    elif "position" in comparison.referees and rng.random() < 0.1:
        comparison.probe([scenarios_of(game).position(before.options, rng)])
    _probe(comparison, rng, used[:1])


def _probe(comparison: Comparison, rng: Random, after: Sequence[str]) -> None:
    """Every wrong step is tried the first time that a phase comes up in some way."""
    if comparison.level < REFUSALS:
        return
    game = comparison.game
    state = comparison.state
    probed = comparison.tally.probed
    phase = (type(state), type(state.race))
    progress = scenarios_of(game).progress(state)
    ways = {(phase, state.options.players), (phase, *after), (phase, progress)}
    comparison.probe(attempts(game, state, rng, _FEW if ways <= probed else None))
    probed |= ways


def by_kind(options: Sequence[Options]) -> list[list[Options]]:
    """Apart for each player count, and for first and later games."""
    kinds: dict[tuple[bool, int], list[Options]] = {}
    for each in options:
        kinds.setdefault((has_titles(each), each.players), []).append(each)
    return [*kinds.values()]


def spread(options: Sequence[Options], rng: Random) -> Iterator[Options]:
    """Each kind in turn."""
    turns = [cycle(mixed(rng, each)) for each in mixed(rng, by_kind(options))]
    return map(next, cycle(turns))


def steered(
    options: Options,
    scenario: AnyScenario,
    rng: Random,
    referees: str | None = None,
    length: int = _LONGEST_GAME,
) -> Record:
    """Play a scenario, but for a few steps. The game may have one kind of referee's step."""
    game = find_game(options.game)
    state = game.start(options)
    steps = list[Action]()
    while len(steps) < length and game.outcome(state) is None:
        if referees == "position" and not steps:
            steps.append(scenarios_of(game).position(options, rng))
        else:
            steps.append(
                (any_step if rng.random() < _STRAYING else scenario.step)(game, state, rng)
            )
        state = game.apply(state, steps[-1])
    if referees == "forfeit":
        steps[pick(rng, range(len(steps))) :] = [Forfeit(pick(rng, range(options.players)))]
    return Record(options, tuple(steps))
