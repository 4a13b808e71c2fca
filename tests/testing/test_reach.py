"""Faults that lie far from any worked example, and the clause that each is put down to."""

import json

import pytest

from cardrules.testing._client import EngineClient
from cardrules.testing._server import library_server
from cardrules.testing._suite import Filters, Suite
from cardrules.testing._verdicts import verdicts
from tests.support.suite import faults_of


def planned(answer, **filters):
    suite = Suite(EngineClient(answer), Filters(games=["bakabakashika"], **filters))
    return suite, suite.plan()


def first_fault(answer, names="", **filters):
    suite, tests = planned(answer, **filters)
    for test in tests:
        if names in test.name:
            test.run()
        if test.difference:
            return faults_of(suite)[0]
    return None


def misreading(change):
    server = library_server()
    return lambda request: server.answer(
        request | {"step": change(request["step"])} if "step" in request else request
    )


def misreporting(change):
    server = library_server()

    def answer(request):
        reply = json.loads(json.dumps(server.answer(request)))
        if "views" in reply:
            change(reply)
        return reply

    return answer


def test_a_game_that_stops_after_so_many_calls():
    server, calls = library_server(), []

    def answer(request):
        reply = server.answer(request)
        if request["op"] == "start":
            calls.clear()
        elif "turn" in reply and reply["turn"]["asks"] == "call":
            calls.append(request)
        return reply | {"legal": []} if len(calls) > 250 else reply

    _, tests = planned(answer, kinds=["tour"], level=1)
    longest = max(tests, key=lambda test: len(test.records[0].steps))
    longest.run()
    assert len(longest.difference.record.steps) > 1000


def test_a_deal_with_blue_in_place_of_red():
    def lenient(step):
        short = step.startswith("* deal") and step.count("red") < 2
        return step.replace("blue", "red", 2 - step.count("red")) if short else step

    fault = first_fault(misreading(lenient), kinds=["tour"], level=2)
    assert (fault.clause, fault.difference.tried.verb) == ("chance.possible", "deal")


def test_a_number_cut_to_one_digit():
    def hasty(step):
        return step[: len("0 flip 1")] if step[1:].startswith(" flip ") else step

    assert first_fault(misreading(hasty), kinds=["tour"], level=2).clause == "umashi.flip"


def test_legal_steps_in_an_order_that_gives_the_field_away():
    server = library_server()

    def answer(request):
        reply = server.answer(request)
        if "turn" in reply and reply["turn"]["asks"] == "scramble":
            seen = server.engine.game.reveal(server.engine.state)
            cards = {str(slot.slot): slot.card for slot in seen.field}
            reply["legal"].sort(key=lambda step: cards[step.split()[-1]] if "take" in step else "")
        return reply

    assert first_fault(answer, kinds=["pair"], level=1).clause == "hand.sight"


def never_late(reply):
    for view in reply["views"]:
        view["late"] = []


def field_shown(reply):
    for slot in reply["views"][0]["field"]:
        slot["card"] = "deer"


@pytest.mark.parametrize(
    ("fault", "clause"), [(never_late, "point.late"), (field_shown, "hand.sight")]
)
def test_the_clause_goes_by_what_differs(fault, clause):
    assert first_fault(misreporting(fault), kinds=["example"]).clause == clause


def test_no_clause_is_ok_whose_games_were_all_cut_short():
    def nobody_is_ever_caller(reply):
        reply["views"][0]["caller"] = None

    suite, tests = planned(misreporting(nobody_is_ever_caller), kinds=["tour"])
    for test in tests:
        test.run()
    assert verdicts(suite, "bakabakashika")["call.choice"].startswith("not tested")


def test_a_seed_decides_the_random_games():
    def sent(seed):
        server, requests = library_server(), []
        spy = lambda request: requests.append(request) or server.answer(request)  # noqa: E731
        assert not first_fault(
            spy, "brawl", kinds=["game"], seed=seed, games_per_scenario=1, level=1
        )
        return requests

    assert sent(1) == sent(1) != sent(2)
