"""Putting a fixed case to an engine. If it fails, the library finds the first step at fault."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from cardrules._core.json_writing import Json
from cardrules._games import find_game
from cardrules.records import Record
from cardrules.testing._cases import record_of
from cardrules.testing._client import EngineClient
from cardrules.testing._comparing import (
    Comparison,
    Difference,
    Differs,
    Tally,
    first_difference,
    play_and_probe,
)
from cardrules.testing._facts import LEVEL_OF, holds, same, unordered
from cardrules.testing._observation import PLAY, SIGHT, observe
from cardrules.testing.games import blame_of


def can_check(case: Json, level: int) -> bool:
    """Say whether a case has anything to check at this level."""
    return case["kind"] != "example" or any(LEVEL_OF[f["fact"]] <= level for f in case["facts"])


def clauses_used(record: Record) -> set[str]:
    """Give the clauses that take effect anywhere in a game."""
    blame = blame_of(find_game(record.game))
    state = record.game.start(record.options)
    used = set(blame.at_start(record.options))
    for action in record.steps:
        before, state = state, record.game.apply(state, action)
        used.update(blame.in_step(before, action, state))
    return used


def _check_example(client: EngineClient, case: Json, level: int, tally: Tally) -> Difference | None:
    """Check a worked example's facts, and then all else that the engine shows at its end."""
    record = record_of(case)
    seen = client.start(record.options, record.steps, level)
    for fact in (fact for fact in case["facts"] if LEVEL_OF[fact["fact"]] <= level):
        is_a_refusal = fact["fact"] == "refusal"
        tried = [record.game.parse(fact["step"])] if is_a_refusal else []
        found: object
        if "refused" in seen:  # the engine would not even play the example's own steps
            is_true = False
            found = seen
        elif is_a_refusal:
            found = client.step(tried[0]).get("refused", "accepted")
            is_true = found == fact["value"]
        else:
            is_true, found = holds(fact, seen)
        if not is_true:
            located = first_difference(client, record, level, tried)
            if located and located.record != record:  # it went wrong before the example's end
                return located
            difference = located or Difference(record, [], fact["fact"], fact["value"], found)
            return evolve(
                difference, clauses=[*dict.fromkeys([case["clause"], *difference.clauses])]
            )
    # All the rest of what it shows must be right too, or the clause would pass on too little.
    steps = list(record.replay())
    truth = observe(record.game, record.last_state(), steps[-1] if steps else None, level)
    if all(same(unordered(part, truth[part]), unordered(part, seen.get(part))) for part in truth):
        tally.passed.update(clauses_used(record))
        return None
    return first_difference(client, record, level)


def _check_count(client: EngineClient, case: Json, level: int, tally: Tally) -> Difference | None:
    """Check how many legal steps the engine has in each layer of the game tree.

    A layer is every game that goes so many steps beyond the case's own.
    """
    record = record_of(case)
    counts = []
    game = record.game
    layer = [record]
    for expected in case["counts"]:
        theirs = [client.start(node.options, node.steps, PLAY).get("legal", []) for node in layer]
        counts.append(sum(len(set(legal)) for legal in theirs))
        ours = [observe(game, node.last_state(), None, PLAY)["legal"] for node in layer]
        differing = [
            node for node, a, b in zip(layer, theirs, ours, strict=True) if set(a) != set(b)
        ]
        if differing or counts[-1] != expected:
            located = first_difference(client, differing[0] if differing else record, level)
            return located or Difference(record, [case["clause"]], "nodes", case["counts"], counts)
        if len(counts) < len(case["counts"]):
            layer = [
                Record(node.options, (*node.steps, game.parse(step)))
                for node, legal in zip(layer, ours, strict=True)
                for step in legal
            ]
    return None


def _check_pair(client: EngineClient, case: Json, level: int, tally: Tally) -> Difference | None:
    """Check that a seat is shown the same in two games that differ only in secrets."""
    record = record_of(case)
    twin = record_of(case, "twin")
    seat = case["seat"]
    shown = list(_shown_to(seat, client, record, level))
    shown_in_twin = list(_shown_to(seat, client, twin, level))
    for played, (seen, seen_in_twin) in enumerate(zip(shown, shown_in_twin, strict=True), 1):
        # Every step is legal, so a refusal is a fault even if both games get the same one.
        if "refused" in seen or not same(seen, seen_in_twin):
            whom = "the onlooker" if seat is None else f"seat {seat}"
            what = f"what {whom} is shown in two games that differ only in secrets"
            so_far = evolve(record, steps=record.steps[:played])
            # A plain difference from the rules, in either game, says more than the leak does.
            return (
                first_difference(client, record, level)
                or first_difference(client, twin, level)
                or Difference(so_far, ["hand.sight"], what, seen, seen_in_twin)
            )
    return None


def _shown_to(seat: int | None, client: EngineClient, record: Record, level: int) -> Iterator[Json]:
    """Play a game on the engine, and yield what one viewer is shown after each step."""
    client.start(record.options, (), level)
    at = record.options.players if seat is None else seat  # the onlooker comes last
    for action in record.steps:
        seen = client.step(action)
        if "refused" in seen:
            yield seen
            continue
        # They stay in the engine's order, which could itself leak a secret.
        own = [step for step in seen["legal"] if step.startswith(f"{seat} ")]
        shown = {"turn": seen["turn"], "outcome": seen["outcome"], "legal": own}
        if level >= SIGHT:
            for part in ("views", "events"):
                shown[part] = seen[part][at : at + 1] if isinstance(seen[part], list) else None
        yield shown


def _check_tour(client: EngineClient, case: Json, level: int, tally: Tally) -> Difference | None:
    return check_game(client, record_of(case), level, tally)


def check_game(
    client: EngineClient,
    record: Record,
    level: int,
    tally: Tally,
    referee_verbs: Sequence[str] = (),
) -> Difference | None:
    """Play a whole game on the engine, with near misses, and give its first difference, if any."""
    try:
        comparison = Comparison(client, record.options, level, tally, referee_verbs)
        for action in record.steps:
            play_and_probe(comparison, action)
    except Differs as differs:
        game = find_game(record.game)
        state = record.game.start(record.options)
        for at, (action, step) in enumerate(zip(record.steps, record.replay(), strict=True)):
            if at + 1 >= len(differs.difference.record.steps):
                tally.cut_short.update(blame_of(game).in_step(state, action, step.state))
            state = step.state
        return differs.difference
    tally.passed.update(set(comparison.used))
    return None


CHECKS: dict[str, Callable[[EngineClient, Json, int, Tally], Difference | None]] = {
    "example": _check_example,
    "count": _check_count,
    "pair": _check_pair,
    "tour": _check_tour,
}
