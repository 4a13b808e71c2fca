"""The smallest part of Bakabakashika's check, and faults that each of its parts must find."""

import pytest

from cardrules import records
from cardrules.bakabakashika._rules import calls, end, going_out, perception, scramble
from cardrules_spec.bakabakashika import going_out as spec_going_out
from tests.proofs.bakabakashika.searches import by_class, exactly
from tests.proofs.failure import Broken
from tests.proofs.plan import jobs, run_all
from tests.support.planting import as_change, plant


def test_two_seats_agree_with_the_spec_and_the_symmetries_lose_no_state():
    in_the_graph = by_class(2, True)["in the graph"] | by_class(2, False)["in the graph"]
    met = exactly(2, False)["elsewhere"]
    assert len(met) > 30
    assert met <= in_the_graph


def test_reversed_ranks_break_no_law_but_differ_from_the_spec(monkeypatch):
    plant(monkeypatch, end.end_or_resume, "map(order.index,", "map(order[::-1].index,")
    by_class(2, True, against_the_spec=False)
    with pytest.raises(Broken, match="differ on the outcome") as failure:
        by_class(2, True)
    assert records.loads(failure.value.record)[0].steps[-1].verb == "scatter"


LAWS = {
    "the caller calls again": (
        "law.caller-passes",
        (calls.next_call, "seat > board", "seat >= board"),
    ),
    "the taker sees the back": (
        "law.secrecy",
        (perception.perceive, "faces(seat)[-1]", "board.hands[seat].outward[-1]"),
    ),
    "a race is skipped if nobody can declare": (
        "law.secrecy",
        (
            calls.flip,
            "    return states.Declaring(",
            "    from cardrules.bakabakashika._rules.going_out import may_declare\n"
            "    if not any(may_declare(board, seat) for seat in seats_in(board)):\n"
            "        return next_call(board)\n"
            "    return states.Declaring(",
        ),
    ),
    "a refusal tells of a hidden card": (
        "law.secrecy",
        (scramble.take, '"This hand has five cards already."', "str(state.board.field[-1:])"),
    ),
    "nobody can go out by a point or a retort": (
        "law.end-in-reach",
        (going_out.judge, "reads_baka(board.hands[target].outward)", "False"),
        (going_out.retort, "    board = _go", "    return resume(state.race)\n    board = _go"),
    ),
}


@pytest.mark.parametrize("name", LAWS)
def test_a_law_finds_a_fault_with_no_help_from_the_spec(name, monkeypatch):
    law, *changes = LAWS[name]
    for change in changes:
        plant(monkeypatch, *change)
    with pytest.raises(Broken, match=f"^{law} is broken"):
        by_class(2, True, against_the_spec=False)


def test_it_is_noticed_if_the_spec_keeps_something_in_its_frames(monkeypatch):
    """Then a game that we bring to a question would not stand for one that came there."""
    remembering = "    then = table.played\n    yield from scatter(table, seat)\n    then += 1"
    code = spec_going_out.right_point.__wrapped__
    plant(monkeypatch, code, "    yield from scatter(table, seat)", remembering)
    with pytest.raises(Broken, match="differ on the next state"):
        by_class(2, True)


@pytest.mark.parametrize("is_planted", [False, True])
def test_a_new_call_to_a_function_that_reads_cards_is_observed(is_planted):
    calling = "may_declare(state.board, action.seat) or None\n    return resume("
    changes = [as_change(going_out.no_declare, "return resume(", calling)] if is_planted else []
    [job] = [job for job in jobs("bakabakashika", 2) if job.name.endswith("in order, what is read")]
    [result] = run_all([job], changes, processes=1)
    assert (
        "does not vary (caller, caller_may_misdeclare, card)" in str(result.failure)
    ) == is_planted
    assert is_planted or not result.failure


RULES, SPEC = "cardrules.bakabakashika._rules", "cardrules_spec.bakabakashika"
ONE_HAND = '== ("red", "blue", "deer", "red", "blue")'
#: Each shows in so few hands that cards drawn by lot would miss it.
RARE = {
    "one hand may declare without the pattern": (
        "the library and the spec differ",
        (f"{RULES}.going_out", "== BAKABAKASHIKA\n", f"== BAKABAKASHIKA or inward {ONE_HAND}\n"),
    ),
    "both tell a call differently for one hand": (
        "law.secrecy is broken",
        (
            f"{RULES}.perception",
            "events.Called(seat, word)",
            f"events.Called(seat, None if board.hands[seat].outward {ONE_HAND} else word)",
        ),
        (
            f"{SPEC}.calls",
            "word=word)",
            f"word=None if tuple(faces_seen(table, table.caller, -1)) {ONE_HAND} else word)",
        ),
    ),
}


def failure_on_lazy_cards(*changes):
    [job] = [job for job in jobs("bakabakashika", 2) if job.name.endswith("scramble, every card")]
    [result] = run_all([job], changes, processes=1)
    return result.failure


@pytest.mark.parametrize("name", RARE)
def test_lazy_cards_find_a_fault_in_a_single_hand(name):
    said, *changes = RARE[name]
    assert failure_on_lazy_cards(*changes).startswith(said)


def test_two_seats_pass_on_lazy_cards():
    assert failure_on_lazy_cards() is None
