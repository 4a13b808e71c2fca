"""Fitting the fixed cases to what an engine claims, so that a partial engine is tested as hard.

A case whose options the engine lacks is played with the nearest that it has, if it stays true. Any
other gets a stand-in, which is made from random games within the claim. The seeds are fixed.
"""

from collections.abc import Iterator, Sequence
from itertools import count, cycle
from random import Random

from attrs import evolve

from cardrules._core.card_game import AnyGame
from cardrules._core.errors import IllegalAction
from cardrules._core.json_writing import Json, to_json
from cardrules._core.randomness import generator, pick
from cardrules.records import Record
from cardrules.testing._cases import count_from, fixed_cases, pair_from, record_of, referee_verbs
from cardrules.testing._client import Claim
from cardrules.testing._facts import holds
from cardrules.testing._nearby import nearest_options
from cardrules.testing._observation import SIGHT, observe, refusal
from cardrules.testing._random_games import play_scenario, played_on, spread
from cardrules.testing.games import scenarios_of

#: A tour stops at the step that it was chosen for. Without views, a card that this step has
#: misplaced shows only when it changes play, so the tour goes on for so many more.
_STEPS_TO_SHOW = 10
#: Random steps that stand in for each step of a tour, since those were chosen with care.
_STAND_INS_A_STEP = 2


def fitted_cases(game: AnyGame, claim: Claim, kind: str) -> tuple[list[Json], list[Json]]:
    """Give the cases of one kind to run on an engine, and then those that it cannot be given."""
    cases, left_out = [], []
    for case in fixed_cases(game.name, kind):
        if fitted := _fitted(game, claim, case):
            cases.append(fitted)
        else:
            left_out.append(case)
    if kind == "tour":
        if claim.level < SIGHT:
            cases = [_longer(case) for case in cases]
        cases += _stand_in_tours(game, claim, left_out)
    elif kind != "example":
        cases += [_stand_in(game, claim, case) for case in left_out]
    return cases, left_out


def _fitted(game: AnyGame, claim: Claim, case: Json) -> Json | None:
    """Give a case as it is, or with options that the engine has, or else `None`."""
    if not referee_verbs(case) <= set(claim.steps):
        return None
    options = game.options(**case["options"])
    if options in claim.option_set:
        return case
    if case["kind"] in ("count", "pair"):  # what they expect depends on the options
        return None
    same_seats = [each for each in claim.options if each.players == options.players]
    nearest = nearest_options(options, same_seats)
    if not nearest:
        return None
    moved = case | {"options": to_json(nearest[0]), "name": f"{case['name']}, with other options"}
    return moved if _is_true(moved) else None


def _is_true(case: Json) -> bool:
    """Say whether a case's steps are legal, and any facts that it states are true."""
    record = record_of(case)
    try:
        steps = list(record.replay())
    except IllegalAction:
        return False
    game, state = record.game, record.last_state()
    seen = observe(game, state, steps[-1] if steps else None, SIGHT)
    for fact in case.get("facts", ()):
        if fact["fact"] == "refusal":
            if refusal(game, state, game.parse(fact["step"])) != fact["value"]:
                return False
        elif not holds(fact, seen)[0]:
            return False
    return True


def _longer(tour: Json) -> Json:
    """Play a tour on, so that what its last step did has time to show."""
    record = record_of(tour)
    record = played_on(record, len(record.steps) + _STEPS_TO_SHOW, generator(tour["name"]))
    return tour | {"steps": to_json(record.steps)}


def _stand_in_tours(game: AnyGame, claim: Claim, left_out: Sequence[Json]) -> Iterator[Json]:
    """Make random games to take the place of these tours."""
    steps_due = _STAND_INS_A_STEP * sum(len(tour["steps"]) for tour in left_out)
    games = _random_games(game, claim, generator("stand-ins"))
    for number in count(1):
        if steps_due <= 0:
            return
        record = next(games)
        steps_due -= len(record.steps)
        yield {"kind": "tour", "name": f"stand-in tour {number}", **_start(record, None)}


def _stand_in(game: AnyGame, claim: Claim, case: Json) -> Json:
    """Make a count or a pair that starts as far into a random game as this one does."""
    rng = generator(case["name"])
    record = next(_random_games(game, claim, rng))
    record = evolve(record, steps=record.steps[: pick(rng, range(len(case["steps"]))) + 1])
    start = {"name": f"stand-in for {case['name']}", **_start(record, case["clause"])}
    return count_from(start) if case["kind"] == "count" else pair_from(start)


def _start(record: Record, clause: str | None) -> Json:
    """Give the keys of a case that say what is played."""
    played = {"options": to_json(record.options), "steps": to_json(record.steps)}
    return {"game": record.options.game, "clause": clause, **played}


def _random_games(game: AnyGame, claim: Claim, rng: Random) -> Iterator[Record]:
    """Yield games without end, spread over the options and the scenarios that an engine has.

    If it has positions, every other game starts from one.
    """
    verbs = cycle([None, "position"] if "position" in claim.steps else [None])
    for options in spread(claim.options, rng):
        yield play_scenario(
            options, pick(rng, scenarios_of(game).suiting(options)), rng, next(verbs)
        )
