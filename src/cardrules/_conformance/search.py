"""Looking for a difference in games from Hypothesis, and cutting it down to a short record."""

import contextlib
from collections import Counter
from collections.abc import Sequence

import hypothesis
from attrs import evolve

from cardrules._conformance.client import Client
from cardrules._conformance.comparing import Comparison, Difference, Differs, first_difference
from cardrules._conformance.strategies import among, steered
from cardrules._core.actions import Action, ChanceAction, Forfeit, Position
from cardrules._core.errors import IllegalAction
from cardrules._core.randomness import generator, pick
from cardrules._core.values import Options, TurnKind
from cardrules._parts.steering import AnyAim
from cardrules.records import Record

_LONGEST_GAME, _PROBES = 160, 6
_SHRINKING_GAMES = (
    40  # Hypothesis would go on for minutes; cutting steps out does better after this
)
_CUTS = 150


class _Stop(BaseException):
    """Hypothesis lets this through, where it would shrink an ordinary exception."""


def play_and_probe(comparison: Comparison, action: Action) -> None:
    game, rng = comparison.game, generator(len(comparison.steps) + 1, str(action))
    if isinstance(action, Position):
        comparison.probe(game.steering.near_positions(game, comparison.state.options, rng))
    comparison.play(action)
    if isinstance(action, Position):
        comparison.probe([action])
    tried = game.steering.attempts(game, comparison.state, rng)
    comparison.probe(each for each in tried if rng.random() * len(tried) < _PROBES)


def end_by_forfeit(comparison: Comparison, seat: int) -> None:
    players = comparison.state.options.players
    comparison.probe([Forfeit(players)])
    if comparison.game.outcome(comparison.state) is None:
        comparison.play(Forfeit(seat % players))
    comparison.probe([Forfeit(0)])


def search(
    client: Client,
    options: Sequence[Options],
    aim: AnyAim,
    *,
    level: int,
    games: int,
    seed: int,
    passed: Counter[str],
    referees: str | None,
) -> Difference | None:
    found: list[Difference] = []
    shrinking = iter(range(_SHRINKING_GAMES))

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=games,
        database=None,
        deadline=None,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(
        among(options).flatmap(
            lambda each: steered(each, aim, _LONGEST_GAME, position=referees == "position")
        )
    )
    def agrees(record: Record) -> None:
        if found and next(shrinking, None) is None:
            raise _Stop
        try:
            comparison = Comparison(client, record.options, level, Counter() if found else passed)
            rng = generator(*record.steps[:1])
            cut = pick(rng, range(len(record.steps))) if referees == "forfeit" else None
            for action in record.steps[:cut]:
                play_and_probe(comparison, action)
            if cut is not None:
                end_by_forfeit(comparison, pick(rng, range(record.options.players)))
        except Differs as differs:
            found.append(differs.difference)
            raise
        except Exception as error:
            raise _Stop(error) from None

    try:
        with contextlib.suppress(Differs, hypothesis.errors.Flaky):
            agrees()
    except _Stop as stop:
        if stop.args:
            raise stop.args[0] from None
    return (
        cut_down(client, min(found, key=lambda each: len(each.record.steps)), level)
        if found
        else None
    )


def cut_down(client: Client, difference: Difference, level: int) -> Difference:
    """Leave out runs of steps, for as long as the engine still differs."""
    tries, size = 0, len(difference.record.steps) // 2
    while size and tries < _CUTS:
        steps, tried = difference.record.steps, [difference.tried] if difference.tried else []
        for at in range(len(steps) - size + 1):
            shorter = _mended(difference.record, [*steps[:at], *steps[at + size :], *tried])
            if shorter is None or tries >= _CUTS:
                continue
            tries += 1
            again = first_difference(client, shorter, level, tried)
            if again and len(again.record.steps) < len(steps):
                difference, size = again, min(size + 1, len(again.record.steps))
                break
        size -= 1
    return difference


def _mended(record: Record, steps: list[Action]) -> Record | None:
    """A legal game from what is left. Only its last step may be lost, or its chance redrawn."""
    game, state, kept = record.game, record.game.start(record.options), []
    for at, action in enumerate(steps):
        try:
            state = game.apply(state, action)
            kept.append(action)
        except IllegalAction:
            if isinstance(action, ChanceAction) and game.turn(state).kind is TurnKind.CHANCE:
                kept.append(game.chance(state).sample(generator(at)))
                state = game.apply(state, kept[-1])
            elif at < len(steps) - 1:
                return None
    return evolve(record, steps=tuple(kept))
