"""Every public function, with each argument in turn replaced by something else."""

from random import Random

import numpy as np
import pytest

from cardrules import (
    CardRulesError,
    Narrator,
    Table,
    UsageError,
    View,
    bots,
    from_json,
    json_schema,
    records,
    testing,
    to_json,
)
from cardrules.adapters import Encoding
from cardrules.adapters.pettingzoo import env
from cardrules.simulation import simulate
from tests.support.playing import played_on

JUNK = [None, True, -1, 1.5, "x", b"x", [1], {"x": 1}, object(), np.True_, np.zeros(2), int]


def calls(game):
    """Functions, each with arguments that it accepts."""
    table = played_on(Table(game, seed=1), 1)
    seat, ended = table.turn.seats[0], table.forfeit(0)
    view, log, legal = table.view(seat), table.log(seat), table.legal_actions(seat)
    narrator, encoding, state = Narrator(game), Encoding(table.options), table.state
    report, beliefs = simulate(game, ["random"], 1), bots.Beliefs(table.options, seat, log)
    by_seat = (table.view, table.legal_actions, table.default_action, table.held, table.events)
    yield from ((each, {"seat": seat}) for each in (*by_seat, table.forfeit))
    yield from ((each, {"seat": seat, "since": 1}) for each in (table.log, table.match_log))
    yield from ((each, {"state": state, "seat": seat}) for each in (game.view, game.legal_actions))
    yield game.step(state, legal[0]).events, {"seat": seat}
    yield (
        Table,
        {
            "game": game,
            "seed": 1,
            "names": [],
            "chance": [],
            "rolls": True,
            "players": 2,
            "position": None,
        },
    )
    yield Table.from_records, {"records": table.records, "seed": 1}
    yield Table.restore, {"text": table.snapshot()}
    yield table.snapshot, {"since": table}
    yield table.play, {"seat": seat, "action": legal[0], "at": table.moment}
    yield ended.next_game, {"names": None, "chance": [], "players": 2}
    yield Narrator, {"game": game, "lang": "en", "names": [], "you": 1}
    yield from (
        (each, {"view": view}) for each in (narrator.text, narrator.prompt, encoding.tensor)
    )
    yield narrator.story, {"events": log[-1]}
    yield narrator.action, {"action": legal[0]}
    yield from_json, {"game": game, "kind": View, "data": to_json(view)}
    yield json_schema, {"game": game}
    yield (
        records.loads,
        {"text": records.dumps(table.records).encode(), "source": "x", "encoding": "utf-8"},
    )
    yield records.Record, {"options": table.options, "steps": (), "names": (), "note": "x"}
    for name in ("random", "greedy"):
        yield bots.create(name).choose, {"view": view, "log": log, "legal": legal, "rng": Random(0)}
    yield (
        bots.let_play,
        {"table": table, "bots": {seat: bots.RandomBot()}, "rng": Random(0), "moves": 1},
    )
    yield bots.Beliefs, {"options": table.options, "seat": seat, "log": log}
    yield beliefs.sample_state, {"rng": Random(0)}
    yield bots.SearchBot, {"failings": bots.Failings(), "simulations": 1}
    yield bots.Failings, {"forgetting": 0.5}
    settings = {"options": None, "seed": 1, "max_steps": 9, "executor": None, "in_flight": 1}
    yield simulate, {"game": game, "bots": ["random"], "games": 1, "on_game": None, **settings}
    yield report.record, {"number": 1}
    yield Encoding, {"options": table.options}
    yield encoding.number, {"action": legal[0]}
    yield encoding.action, {"seat": 1, "number": 1}
    yield encoding.payoffs, {"outcome": ended.outcome}
    yield env, {"game": game, "max_steps": 1, "players": 2}
    yield env(game).reset, {"seed": 1}
    yield testing.histories, {"game": game, "only": None, "max_steps": 1}


def test_junk_is_accepted_or_refused_with_one_of_our_errors(game):
    raw = []
    plot = simulate(game, ["random"], 0).plot, {"path": "unwritten"}
    for function, arguments in [*calls(game), plot]:
        for name, junk in ((name, junk) for name in arguments for junk in JUNK):
            try:
                function(**arguments | {name: junk})
            except CardRulesError:
                pass
            except Exception as error:
                if junk is not int or name != "on_game":  # it is called, and raises what it likes
                    raw.append(f"{function.__qualname__}({name}={junk!r}): {error!r}")
    assert raw == []


def test_numpys_integers_do_as_well_as_pythons_and_a_bool_does_not(game):
    for function, arguments in calls(game):
        expected = function(**arguments)
        for name in [name for name, value in arguments.items() if type(value) is int]:
            result = function(**arguments | {name: np.int64(arguments[name])})
            if isinstance(expected, Table) and "seed" in arguments:
                assert result.snapshot() == expected.snapshot()
            elif isinstance(expected, View | tuple):
                assert repr(result) == repr(expected)
            with pytest.raises(UsageError):
                function(**arguments | {name: True})


def test_an_object_is_no_game():
    with pytest.raises(UsageError, match="Expected a game, not a value of type object"):
        Table(object())
