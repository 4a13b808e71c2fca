"""Shorthand for getting a game to some point."""

from random import Random

from cardrules import GAMES, IllegalAction, Table
from cardrules._core.actions import Forfeit
from cardrules._core.randomness import pick
from cardrules.records import Record
from cardrules.testing._client import options_within
from cardrules.testing.games import scenarios_of


def reach(run_up):
    """The library's game and state at one of the spec's run-ups."""
    game = GAMES[run_up.game]
    state = game.start(game.options(**run_up.options))
    for text in run_up.steps:
        state = game.apply(state, game.parse(text))
    return game, state


def refusal(game, state, action):
    try:
        game.apply(state, action)
    except IllegalAction as error:
        return error
    return None


def steered_games(game, count, limit=400, seed=0, only=None, refereed=True):
    """Games of all options and scenarios, as the options and a list of (before, action, step).

    `only` limits the options. If `refereed`, a third start from a position, and a few end in a
    forfeit.
    """
    source, every = scenarios_of(game), options_within(game.name, only or {})
    for number in range(count):
        rng, scenario = Random(f"{seed} {number}"), source.scenarios[number % len(source.scenarios)]
        suited = [options for options in every if scenario.suits(options)]
        players = pick(rng, sorted({options.players for options in suited}))
        options = pick(rng, [options for options in suited if options.players == players])
        state, steps = game.start(options), []
        while game.outcome(state) is None and len(steps) < limit:
            set_out = refereed and not steps and rng.random() < 1 / 3
            action = source.position(options, rng) if set_out else scenario.step(game, state, rng)
            if refereed and rng.random() < 0.002:
                action = Forfeit(pick(rng, range(options.players)))
            steps.append((state, action, game.step(state, action)))
            state = steps[-1][2].state
        yield options, steps


def viewers(options):
    return [*range(options.players), None]


def table_at(run_up, **settings):
    """A table at one of the spec's run-ups."""
    game = GAMES[run_up.game]
    record = Record(game.options(**run_up.options), tuple(map(game.parse, run_up.steps)))
    return Table.from_records(record, **settings)


def played_on(table, moves=10_000, seed=0):
    """The table after so many random moves, or at the end of its game."""
    rng = Random(seed)
    for _ in range(moves):
        if table.outcome:
            break
        seat = pick(rng, table.turn.seats)
        table = table.play(seat, pick(rng, table.legal_actions(seat)))
    return table
