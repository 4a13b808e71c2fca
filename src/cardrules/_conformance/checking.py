"""Putting a fixed case to an engine. If it fails, the library finds the first step at fault."""

from collections.abc import Callable, Iterator

from attrs import evolve

from cardrules._conformance.cases import record_of
from cardrules._conformance.client import Client
from cardrules._conformance.comparing import Difference, first_difference
from cardrules._conformance.facts import LEVEL_OF, holds, same
from cardrules._conformance.observation import PLAY, SIGHT, Json, observe
from cardrules.records import Record


def can_check(case: Json, level: int) -> bool:
    return case["kind"] != "example" or any(LEVEL_OF[f["fact"]] <= level for f in case["facts"])


def _example(client: Client, case: Json, level: int) -> Difference | None:
    record = record_of(case)
    seen = client.start(record.options, record.steps, level)
    for fact in (fact for fact in case["facts"] if LEVEL_OF[fact["fact"]] <= level):
        tried = [record.game.parse(fact["step"])] if fact["fact"] == "refusal" else []
        found: object
        if "refused" in seen:
            true, found = False, seen
        elif tried:
            found = client.step(tried[0]).get("refused", "accepted")
            true = found == fact["value"]
        else:
            true, found = holds(fact, seen)
        if not true:
            located = first_difference(client, record, level, tried)
            if located and located.record != record:
                return located
            difference = located or Difference(record, [], fact["fact"], fact["value"], found)
            return evolve(
                difference, clauses=[*dict.fromkeys([case["clause"], *difference.clauses])]
            )
    return None


def _count(client: Client, case: Json, level: int) -> Difference | None:
    record, counts = record_of(case), []
    game, layer = record.game, [record]
    for expected in case["counts"]:
        moves = [client.start(node.options, node.steps, PLAY).get("legal", []) for node in layer]
        counts.append(sum(len(set(legal)) for legal in moves))
        ours = [observe(game, node.last_state(), None, PLAY)["legal"] for node in layer]
        odd = [node for node, a, b in zip(layer, moves, ours, strict=True) if set(a) != set(b)]
        if odd or counts[-1] != expected:
            located = first_difference(client, (*odd, record)[0], level)
            return located or Difference(record, [case["clause"]], "nodes", case["counts"], counts)
        if len(counts) < len(case["counts"]):
            layer = [
                Record(node.options, (*node.steps, game.parse(step)))
                for node, legal in zip(layer, ours, strict=True)
                for step in legal
            ]
    return None


def _pair(client: Client, case: Json, level: int) -> Difference | None:
    one, other, seat = record_of(case), record_of(case, "twin"), case["seat"]
    ours, theirs = (list(_shown_to(seat, client, each, level)) for each in (one, other))
    for length, (a, b) in enumerate(zip(ours, theirs, strict=True), 1):
        if "refused" in a or not same(a, b):
            whom = "the onlooker" if seat is None else f"seat {seat}"
            what = f"what {whom} is shown in two games that differ only in secrets"
            located = first_difference(client, one, level) or first_difference(client, other, level)
            return located or Difference(
                evolve(one, steps=one.steps[:length]), ["hand.sight"], what, a, b
            )
    return None


def _shown_to(seat: int | None, client: Client, record: Record, level: int) -> Iterator[Json]:
    client.start(record.options, (), level)
    at = record.options.players if seat is None else seat
    for action in record.steps:
        seen = client.step(action)
        if "refused" in seen:
            yield seen
            continue
        own = sorted({step for step in seen["legal"] if step.startswith(f"{seat} ")})
        shown = {"turn": seen["turn"], "outcome": seen["outcome"], "legal": own}
        for part in ("views", "events") if level >= SIGHT else ():
            shown[part] = seen[part][at : at + 1] if isinstance(seen[part], list) else None
        yield shown


CHECKS: dict[str, Callable[[Client, Json, int], Difference | None]] = {
    "example": _example,
    "count": _count,
    "pair": _pair,
}
