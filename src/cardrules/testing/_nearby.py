"""Games that are near a given one: the same, but for one step, one option or their ending."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, ne
from random import Random

from cardrules._core.actions import Action, Forfeit
from cardrules._core.randomness import pick
from cardrules._core.values import Options
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing._observation import refusal
from cardrules.testing._random_games import played_on
from cardrules.testing.games._scenarios import any_step, variant


def nearby_game(record: Record, options: Sequence[Options], longest: int, rng: Random) -> Record:
    """Make a random game near this one, with one of these options and at most so many steps."""
    change = pick(rng, ("step", "step", "step", "option", "ending", "ending"))
    if change == "option" and (others := nearest_options(record.options, options)):
        return _following(pick(rng, others), record.steps, rng)
    if change == "step" and record.steps:
        return _with_another_step(record, rng)
    kept = record.steps[: pick(rng, range(len(record.steps) + 1))]
    return played_on(Record(record.options, kept), longest, rng)


def _with_another_step(record: Record, rng: Random) -> Record:
    """Change one step of a game at random, and follow the rest as closely as the rules allow."""
    game = find_game(record.game)
    at = pick(rng, range(len(record.steps)))
    state = Record(record.options, record.steps[:at]).last_state()
    old = record.steps[at]
    if isinstance(old, Forfeit) or rng.random() < 0.5:
        new = any_step(game, state, rng)
    else:
        new = variant(game, state, old, rng)
    return _following(record.options, [*record.steps[:at], new, *record.steps[at + 1 :]], rng)


def _following(options: Options, steps: Iterable[Action], rng: Random) -> Record:
    """Make a legal game of these steps, in which a random one replaces each that is not legal."""
    game = find_game(options.game)
    state = game.start(options)
    played = []
    for wanted in steps:
        if game.outcome(state):
            break
        action = any_step(game, state, rng) if refusal(game, state, wanted) else wanted
        played.append(action)
        state = game.apply(state, action)
    return Record(options, tuple(played))


def nearest_options(options: Options, among: Sequence[Options]) -> list[Options]:
    """List those of `among` that differ from these options in the fewest values, but in some."""
    values_of = attrgetter(*find_game(options.game).rules.option_names)
    ours = values_of(options)
    by_distance: dict[int, list[Options]] = {}
    for each in among:
        distance = sum(map(ne, ours, values_of(each)))
        if distance:
            by_distance.setdefault(distance, []).append(each)
    return by_distance[min(by_distance)] if by_distance else []
