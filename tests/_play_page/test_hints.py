"""Each mark of a hint agrees with `Beliefs`, and no two of its moves read the same."""

from random import Random

import pytest

from cardrules import GAMES, Table
from cardrules._core.language import Voice
from cardrules._play_page.hints import hint
from cardrules._play_page.viewer import RecordViewer
from cardrules.bakabakashika._layout import BakabakashikaLayout
from cardrules.bots import Beliefs, move_scores
from cardrules_spec.bakabakashika.run_ups import SCRAMBLING
from tests.support.planting import plant
from tests.support.playing import played_on, table_at


def asked(game, count):
    """Yield tables from all through some random games, each with a seat that is asked."""
    for seed in range(count):
        table = played_on(Table(game, seed=seed), 1 + Random(seed).randrange(25), seed)
        if not table.outcome:
            yield table, table.turn.seats[0]


def unseen_side(table, seat, place, odds):
    """Give the odds of what a place's unseen side shows."""
    view, (where, *numbers) = table.view(seat), place.split(".")
    if table.game.name == "bakabakashika" and where == "hands":
        holder, at = map(int, numbers)
        if holder == seat and view.hands[seat].inward[at] != "deer":
            return {"deer": 1}
    return odds


def check_marks(game, count):
    marks = 0
    for table, seat in asked(game, count):
        odds = Beliefs(table.options, seat, table.log(seat)).odds()
        pictures = {}
        for place, mark in hint(table, seat, Voice())["odds"].items():
            due = unseen_side(table, seat, place, odds[place])
            share = int(mark["share"].removesuffix("%")) / 100
            assert all(abs(due.get(face, 0) - share) < 0.01 for face in mark["faces"]), "untrue"
            assert all(each < share + 0.01 for each in due.values())
            assert all(face in mark["faces"] for face in due if abs(due[face] - share) < 0.004)
            assert pictures.setdefault(mark["all"], mark["faces"]) == mark["faces"]
            marks += 1
    assert marks > 3 * count


def test_each_mark_agrees_with_beliefs(game):
    check_marks(game, 40)


def test_a_horse_behind_a_horse_is_caught(monkeypatch):
    plant(monkeypatch, BakabakashikaLayout.unseen_side, "in (BLUE, RED)", "in ()")
    with pytest.raises(AssertionError, match="untrue"):
        check_marks(GAMES["bakabakashika"], 40)


def test_no_two_moves_read_the_same_and_each_has_its_own_score(game):
    for table, seat in asked(game, 25):
        scores = move_scores(table.view(seat), table.log(seat), table.legal_actions(seat))
        scores = {str(move): f"{score:.2f}" for move, score in scores.items()}
        moves = hint(table, seat, Voice())["moves"]
        assert len({each["label"] for each in moves}) == len(moves)
        assert all(scores[step] == each["score"] for each in moves for step in each["steps"])


def test_takes_that_differ_say_which_card():
    table = table_at(SCRAMBLING)
    takes = [each for each in hint(table, 2, Voice())["moves"] if "Take" in each["label"]]
    assert len(takes) > 1
    for each in takes:
        assert all(str(int(step[-1]) + 1) in each["label"] for step in each["steps"])


def test_a_review_never_says_that_a_move_was_better_than_itself():
    like_moves = 0
    for seed in range(6):
        [record] = played_on(Table("bakabakashika", players=3, seed=seed), seed=seed).records
        for slip in RecordViewer(record, Voice()).review(0)["slips"]:
            played, better = (line.split(": ", 1)[1][:-7] for line in slip["lines"][1:])
            assert played != better
            like_moves += played.split(" (")[0] == better.split(" (")[0]
    assert like_moves
