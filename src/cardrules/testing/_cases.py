"""The fixed cases. Each is plain JSON, so that it can be used without Python."""

import json
from collections.abc import Iterator
from functools import cache

from cardrules._core.actions import Action
from cardrules._core.card_game import AnyGame
from cardrules._core.game import Game
from cardrules._core.json_writing import Json, to_json
from cardrules._core.randomness import generator, pick
from cardrules._core.values import State
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing._near_misses import near_misses
from cardrules.testing._observation import REFUSALS, observe, refusal
from cardrules.testing._random_games import played_on
from cardrules.testing.games import tours_of
from cardrules_spec import RULEBOOKS

FIXED_KINDS = ("example", "count", "pair", "tour")
_MOST_VISITS = 40  # a count stops at a layer with more states than this
_DEEPEST = 6  # or after so many layers
_PAIR_LENGTH = 30  # steps
_REFUSALS_A_STEP = 4


@cache
def fixed_cases(name: str, kind: str) -> list[Json]:
    """List a game's cases of one kind: "example", "tour", "count" or "pair"."""
    game = find_game(name)
    if kind == "example":
        return list(_examples(game))
    if kind == "tour":
        return list(_tours(game))
    if kind == "count":
        return list(_counts(game, fixed_cases(name, "example")))
    return list(_pairs(fixed_cases(name, "example")))


def record_of(case: Json, key: str = "steps") -> Record:
    """Make a record from a case's options, and the steps under `key`."""
    game = find_game(case["game"])
    return Record(game.options(**case["options"]), tuple(map(game.parse, case[key])))


def _examples(game: AnyGame) -> Iterator[Json]:
    """Make a case of each worked example.

    One that starts from a position may get a second case, which reaches the position by real play,
    for engines that cannot set one.
    """
    for clause in RULEBOOKS[game.name].clauses.values():
        for number, example in enumerate(clause.examples, 1):
            run_up = example.run_up
            case = {
                "kind": "example",
                "name": f"{clause.id}, example {number}",
                "game": game.name,
                "clause": clause.id,
                "story": example.story,
                "options": to_json(game.options(**run_up.options)),
                "steps": list(run_up.steps),
                "facts": json.loads(json.dumps(example.facts)),  # a copy, with lists for tuples
            }
            if run_up.long_way:
                yield case | {"steps": [*run_up.long_way, *run_up.steps[1:]]}
                case["name"] += ", from its position"
            yield case


def referee_verbs(case: Json) -> set[str]:
    """Give the verbs of a case's referee's steps, which an engine must claim to be given it."""
    steps = [*case["steps"], *(fact["step"] for fact in case.get("facts", ()) if "step" in fact)]
    verbs = {step.split()[1] for step in steps}
    return verbs & find_game(case["game"]).rules.notation.referees.keys()


def _requirements(case: Json) -> tuple[object, ...]:
    """Give the options and the referee's steps that an engine must have for a case.

    Cases that differ in these may not suit the same engine, so each kind gets its own.
    """
    flags = [name for name, value in case["options"].items() if value is True]
    return (*flags, *sorted(referee_verbs(case)))


def _counts(game: AnyGame, examples: list[Json]) -> Iterator[Json]:
    """Make a count from one example for each question at each player count."""
    done = set()
    for example in examples:
        state = record_of(example).last_state()
        turn = game.turn(state)
        kind = (state.options.players, turn.asks, _requirements(example))
        if turn.seats and kind not in done:
            done.add(kind)
            yield count_from(example) | {"name": f"nodes from {example['name']}"}


def count_from(start: Json) -> Json:
    """Make a case that counts the game tree's nodes, layer by layer, from where another ends."""
    game = find_game(start["game"])
    layer = [record_of(start).last_state()]
    counts: list[int] = []
    while 0 < len(layer) <= _MOST_VISITS and len(counts) < _DEEPEST:
        layer = [game.apply(node, each) for node in layer for each in legal_steps(game, node)]
        counts.append(len(layer))
    return {"kind": "count", **_shared(start), "counts": counts}


def legal_steps(game: Game, state: State) -> list[Action]:
    """List the legal steps of every seat."""
    return [each for seat in game.turn(state).seats for each in game.legal_actions(state, seat)]


def _pairs(examples: list[Json]) -> Iterator[Json]:
    """Make a pair from an example of each clause."""
    last_of_each = {(each["clause"], _requirements(each)): each for each in examples}
    for example in last_of_each.values():
        yield pair_from(example) | {"name": f"secrets from {example['name']}"}


def pair_from(start: Json) -> Json:
    """Make a case that looks for leaks: two games that one seat cannot tell apart.

    The first plays on from where another case ends. In its twin, all that the seat cannot know is
    sampled again.
    """
    rng = generator("pair", start["name"])
    record = played_on(record_of(start), _PAIR_LENGTH, rng)
    seat = pick(rng, range(record.options.players))
    log = [step.events(seat) for step in record.replay()]
    twin = find_game(record.game).resample(record.options, seat, log, rng)
    games = {"steps": to_json(record.steps), "twin": to_json(twin), "seat": seat}
    return {"kind": "pair", **_shared(start), **games}


def _shared(case: Json) -> Json:
    """Give the keys that cases of every kind have, but for the kind."""
    return {key: case[key] for key in ("name", "game", "clause", "options", "steps")}


def with_expectations(case: Json, level: int) -> Json:
    """Add to a tour what should be observed and refused after each step.

    It is for an engine that cannot be compared with our library as it plays.
    """
    record = record_of(case)
    game = find_game(record.game)
    rng = generator(case["name"])
    expected = []
    for step in record.replay():
        seen = observe(game, step.state, step, level)
        if level >= REFUSALS:
            seen["refused"] = {}
            for action in near_misses(game, step.state, rng, _REFUSALS_A_STEP):
                if clause := refusal(game, step.state, action):
                    seen["refused"][str(action)] = clause
        expected.append(seen)
    return case | {"expected": expected}


def _tours(game: AnyGame) -> Iterator[Json]:
    for number, (options, steps) in enumerate(tours_of(game)["tours"], 1):
        yield {
            "name": f"tour {number}",
            "kind": "tour",
            "game": game.name,
            "clause": None,
            "options": to_json(game.options(**options)),
            "steps": steps.split("; "),
        }
