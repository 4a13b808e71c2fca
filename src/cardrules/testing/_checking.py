"""Putting one case to an engine. If it fails, the library finds the first step at fault."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from cardrules._core.json_writing import Json
from cardrules.records import Record
from cardrules.testing._cases import legal_steps, record_of
from cardrules.testing._client import EngineClient, is_observation
from cardrules.testing._comparing import Comparison, Difference, Differs, first_difference
from cardrules.testing._facts import LEVEL_OF, holds, same
from cardrules.testing._observation import PLAY, REFUSALS, SIGHT
from cardrules.testing._probing import Prober


def check_case(client: EngineClient, case: Json, level: int, prober: Prober) -> Difference | None:
    """Play a fixed case on the engine, and give its first difference from the rules, if any."""
    match case["kind"]:
        case "example":
            return _check_example(client, case, level, prober)
        case "count":
            return _check_count(client, case, level)
        case "pair":
            return _check_pair(client, case, level)
    return check_games(client, [record_of(case)], level, prober)


def check_games(
    client: EngineClient, records: Iterable[Record], level: int, prober: Prober
) -> Difference | None:
    """Play whole games on the engine, with near misses, and give the first difference, if any."""
    try:
        for record in records:
            prober.play_game(client, record, level)
    except Differs as differs:
        return differs.difference
    return None


def _check_example(
    client: EngineClient, case: Json, level: int, prober: Prober
) -> Difference | None:
    """Check all that the engine shows at the end of a worked example, and the steps it must refuse.

    The example's facts are among that, since each is true of the library.
    """
    record = record_of(case)
    refused = [record.game.parse(fact["step"]) for fact in case["facts"] if "step" in fact]
    try:
        prober.probe(Comparison(client, record.options, level, record.steps), refused)
    except Differs as differs:
        # It may have gone wrong at an earlier step.
        return first_difference(client, record, level) or differs.difference
    return None


def contradicts(client: EngineClient, example: Json, level: int) -> bool:
    """Say whether the engine plays a worked example's steps, and then denies one of its facts."""
    record = record_of(example)
    seen = client.start(record.options, record.steps, level)
    if not is_observation(seen):
        return False
    for fact in example["facts"]:
        if fact["fact"] != "refusal":
            if LEVEL_OF[fact["fact"]] <= level and not holds(fact, seen)[0]:
                return True
        elif level < REFUSALS:
            if fact["step"] in seen["legal"]:
                return True
        elif client.step(record.game.parse(fact["step"])).get("refused") != fact["value"]:
            return True
    return False


def _check_count(client: EngineClient, case: Json, level: int) -> Difference | None:
    """Check the engine's legal steps in each layer of the game tree, and so its counts.

    A layer is every game that goes so many steps beyond the case's own.
    """
    layer = [record_of(case)]
    game = layer[0].game
    for _ in case["counts"]:
        next_layer = []
        for node in layer:
            try:
                state = Comparison(client, node.options, PLAY, node.steps).state
            except Differs as differs:
                return first_difference(client, node, level) or differs.difference
            for step in legal_steps(game, state):
                next_layer.append(Record(node.options, (*node.steps, step)))
        layer = next_layer
    return None


def _check_pair(client: EngineClient, case: Json, level: int) -> Difference | None:
    """Check that a seat is shown the same in two games that differ only in secrets."""
    record = record_of(case)
    twin = record_of(case, "twin")
    seat = case["seat"]
    shown = list(_shown_to(seat, client, record, level))
    shown_in_twin = list(_shown_to(seat, client, twin, level))
    for played, (seen, seen_in_twin) in enumerate(zip(shown, shown_in_twin, strict=False), 1):
        # Every step is legal, so a refusal is a fault even if both games get the same one.
        if not is_observation(seen) or not same(seen, seen_in_twin):
            so_far = evolve(record, steps=record.steps[:played])
            # A plain difference from the rules, in either game, says more than the leak does.
            return (
                first_difference(client, record, level)
                or first_difference(client, twin, level)
                or Difference(so_far, ("secrets", f"seat {seat}"), seen, seen_in_twin)
            )
    return None


def _shown_to(seat: int, client: EngineClient, record: Record, level: int) -> Iterator[Json]:
    """Play a game on the engine, and yield what one seat is shown after each step.

    An answer that is no observation is the last.
    """
    seen = client.start(record.options, (), level)
    for action in record.steps:
        if is_observation(seen):
            seen = client.step(action)
        if not is_observation(seen):
            yield seen
            return
        # They stay in the engine's order, which could itself leak a secret.
        own = [step for step in seen["legal"] if step.startswith(f"{seat} ")]
        shown = {"turn": seen["turn"], "outcome": seen["outcome"], "legal": own}
        if level >= SIGHT:
            for part in ("views", "events"):
                shown[part] = seen[part][seat : seat + 1] if isinstance(seen[part], list) else None
        yield shown
