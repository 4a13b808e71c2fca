"""Making random games that follow a scenario, and spreading them over a game's options."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from cardrules._core.actions import Action, Forfeit
from cardrules._core.randomness import pick, shuffled
from cardrules._core.values import Options, has_titles
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing.games import scenarios_of
from cardrules.testing.games._scenarios import AnyScenario, any_step

_LONGEST_GAME = 160  # steps, with up to four seats
_LONGEST_A_SEAT = 40  # with more, since each call then takes more steps
_STRAYING = 0.03  # the share of steps that ignore the scenario


def by_kind(options: Sequence[Options]) -> list[list[Options]]:
    """Group options by their player count, and by whether they are for a first or a later game."""
    kinds: dict[tuple[bool, int], list[Options]] = {}
    for each in options:
        kinds.setdefault((has_titles(each), each.players), []).append(each)
    return [*kinds.values()]


def spread(options: Sequence[Options], rng: Random) -> Iterator[Options]:
    """Yield options without end, taking each group of `by_kind` in turn."""
    groups = [cycle(shuffled(rng, group)) for group in shuffled(rng, by_kind(options))]
    return (next(group) for group in cycle(groups))


def play_scenario(
    options: Options,
    scenario: AnyScenario,
    rng: Random,
    referee_verb: str | None = None,
    length: int | None = None,
) -> Record:
    """Play a random game that follows a scenario in all but a few of its steps.

    With `referee_verb`, it starts from a "position" or is cut short by a "forfeit".
    """
    game = find_game(options.game)
    state = game.start(options)
    if length is None:
        length = max(_LONGEST_GAME, _LONGEST_A_SEAT * options.players)
    steps: list[Action] = []
    while len(steps) < length and game.outcome(state) is None:
        if referee_verb == "position" and not steps:
            steps.append(scenarios_of(game).position(options, rng))
        else:
            choose = any_step if rng.random() < _STRAYING else scenario.step
            steps.append(choose(game, state, rng))
        state = game.apply(state, steps[-1])
    if referee_verb == "forfeit":
        forfeit = Forfeit(pick(rng, range(options.players)))
        kept = pick(rng, range(len(steps)))
        steps = [*steps[:kept], forfeit]
    return Record(options, tuple(steps))


def played_on(record: Record, length: int, rng: Random) -> Record:
    """Play a game on by a random scenario, until it ends or has so many steps."""
    game = find_game(record.game)
    scenario = pick(rng, scenarios_of(game).suiting(record.options))
    steps = list(record.steps)
    state = record.last_state()
    while len(steps) < length and game.outcome(state) is None:
        steps.append(scenario.step(game, state, rng))
        state = game.apply(state, steps[-1])
    return Record(record.options, tuple(steps))
