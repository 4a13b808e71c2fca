"""The Play page's Python, without a browser."""

import base64
import json
from pathlib import Path
from random import Random

import pytest

from cardrules import Table, records
from cardrules._play_page.page import Page
from cardrules_spec.babakobuta.run_ups import START
from cardrules_spec.bakabakashika.calls import AFTER_UMASHI
from cardrules_spec.bakabakashika.run_ups import POINTING, SCRAMBLING, declaring
from tests.support.playing import played_on, table_at
from tests.support.stage import drawn, due, faces, told

DOCS = Path(__file__).parents[2] / "docs"


class Asking:
    """The page, on a made-up clock."""

    def __init__(self, lang="en"):
        self.now = 0
        self.page = Page(lang, lambda: self.now)

    def __call__(self, op, **details):
        self.reply = json.loads(self.page(json.dumps({"op": op, **details})))
        if isinstance(self.reply, dict) and "stage" in (self.reply.get("message") or {}):
            self.news = self.reply["message"]
        return self.reply

    def resume(self, position, timed=True, **more):
        table = position if isinstance(position, Table) else table_at(position)
        record = records.dumps(table.records)
        self("resume", record=record, difficulty="easy", timed=timed, **more)
        return self

    def move(self, step):
        return self("receive", message={"step": step, "at": self.news["moment"]})

    def wait(self):
        self.now += self.reply["due"]
        return self("tick")


@pytest.mark.parametrize(("lang", "timed"), [("en", True), ("ja", False)])
def test_a_match_is_played_and_saved_with_its_names(game, lang, timed):
    ask, rng, finished = Asking(lang), Random(0), 0
    [entry] = [each for each in ask("menu") if each["name"] == game.name]
    options = {option["name"]: option["usual"] is False or 3 for option in entry["options"]}
    ask("new", game=game.name, options=options, difficulty="easy", timed=timed, name="Pine")
    while finished < 3:
        if ask.news["stage"]["result"]:
            finished += 1
            ask("receive", message={"next": True})
        elif ask.reply["due"] is not None and (not ask.news["legal"] or rng.random() < 0.5):
            ask.wait()
        else:
            ask.move(rng.choice(ask.news["legal"]))
        text = ask.reply["saved"]["record"]
        assert rng.random() > 0.05 or records.dumps(records.loads(text)) == text
        assert not ask.news["seats"][0]["away"]
    match = records.loads(text)
    assert (len(match), ask.news["stage"]["number"]) in ((4, "Game 4"), (4, "第4ゲーム"))
    assert {getattr(each.options, "scramble", timed) for each in match} == {timed}
    assert {(each.names[0], len({*each.names})) for each in match} == {
        ("Pine", options.get("players", 2))
    }


def test_a_hint_tells_nothing_that_the_seat_cannot_see_and_names_its_cards():
    twin = START.steps[2].replace("straw wood swap dream brick", "dream swap wood straw brick")
    other = type(START)(START.game, {}, (*START.steps[:2], twin, START.steps[3]))
    hint = Asking().resume(START)("hint")
    assert hint == Asking().resume(other)("hint")
    assert hint["moves"][0]["places"][0].startswith("hands.1.")
    assert {"hands.0.outward.0", "wolves.6"} <= hint["odds"].keys()


def test_a_refusal_comes_in_the_pages_language_with_its_clause():
    refusal = Asking("ja").resume(AFTER_UMASHI + "1 call shikashi").move("discard 0")["message"]
    assert (refusal["clause"], "内側が鹿" in refusal["error"]) == ("shikashi.discard", True)


def test_the_menu_keeps_a_held_move_and_the_clock():
    ask = Asking().resume(SCRAMBLING + "1 point 2")
    ask.now += 0.1
    left, saved = ask.move("point 1")["due"], ask.reply["saved"]
    assert ask("watch", watching=False)["due"] is None
    ask.now += 600
    again = {"record": saved["record"], "held": saved["held"], "difficulty": "easy", "timed": True}
    assert ask("resume", **again)["due"] == pytest.approx(left)
    assert ask.news["held"] == Asking()("resume", **again)["message"]["held"] == "0 point 1"


@pytest.mark.parametrize("level", [("easy", True), ("hard", True), ("easy", False)])
@pytest.mark.parametrize("is_reloaded", [False, True])
def test_no_time_is_gained_in_a_race_by_a_reload_or_a_new_level(level, is_reloaded):
    ask = Asking().resume(declaring(first=0) + "1 no-declare; 2 no-declare")
    ask.now += 10
    saved = ask("watch", watching=False)["saved"]
    del saved["game"]
    ask = Asking() if is_reloaded else ask
    ask("resume", **saved, difficulty=level[0], timed=level[1])
    assert (ask.news["left"], ask.reply["levelWaits"]) == (6, level != ("easy", True))
    assert not ask.wait()["levelWaits"]


def test_a_stopped_race_keeps_its_time_through_a_reload():
    ask = Asking().resume(SCRAMBLING)
    ask.now += 1.5
    saved = ask.move("point 2")["saved"]
    del saved["game"]
    again = Asking()
    again("resume", **saved, difficulty="easy", timed=True)
    assert again.wait()["saved"]["race"] == saved["race"] == {"difficulty": "easy", "spent": 1.5}


def test_a_new_name_holds_for_the_whole_match():
    ask = Asking().resume(played_on(Table("babakobuta", seed=1)).next_game())
    points = ask.news["standings"]
    saved = ask.reply["saved"]["record"]
    saved = ask("resume", record=saved, difficulty="easy", timed=True, name="Maple")["saved"]
    assert {each.names for each in records.loads(saved["record"])} == {("Maple", "Maple 2")}
    assert [each["points"] for each in ask.news["standings"]] == [each["points"] for each in points]


def test_bots_wait_for_a_learner():
    ask = Asking().resume(POINTING, timed=False)
    ask.now += 600
    assert (ask("tick")["message"], ask.reply["due"]) == (None, None)
    assert ask.move("no-point")["due"] is not None


def test_the_menu_s_options_hold_from_the_next_game():
    ask = Asking().resume(played_on(table_at(POINTING)), options={"players": 5, "bomb": True})
    assert ask.reply["waiting"]
    *_, last = records.loads(ask("receive", message={"next": True})["saved"]["record"])
    assert (last.options.players, last.options.bomb, ask.reply["waiting"]) == (5, True, False)


def test_a_seat_that_is_out_can_skip_to_the_end():
    ask = Asking().resume(POINTING)
    assert not ask.reply["skippable"]
    ask.move("point 1")
    while ask.reply["skippable"]:
        ask("skip")
    stage = ask.news["stage"]
    assert stage["standings"][0] == {"seat": 0, "name": "You", "wins": 1, "points": 1}
    assert "1 blue horse for you, the genius." in stage["result"]["rewards"]


def opened(ask, text):
    return ask("open", name="a.txt", data=base64.b64encode(text).decode())


def test_the_viewer_draws_each_step_as_it_was(game):
    ask, path = Asking(), DOCS / game.name / "game.txt"
    [contents], [record] = opened(ask, path.read_bytes())["games"], records.load(path)
    states = [game.start(record.options), *(step.state for step in record.replay())]
    last_stops = {at: stop for stop, at in enumerate(contents["stops"])}
    assert len(states) / 3 < len(last_stops) < len(states)
    for seat in (None, *range(record.options.players)):
        for at, stop in last_stops.items():
            frame = ask("seek", number=0, stop=stop, seat=seat)["frame"]
            view = game.reveal(states[at]) if seat is None else game.view(states[at], seat)
            assert drawn(frame) == due(view)
            first = contents["stops"].index(at)
            assert not at or told(ask("seek", number=0, stop=first, seat=seat)["frame"])


def test_the_viewer_stops_on_the_opened_cards_and_on_the_wolf():
    ask = Asking()
    [contents] = opened(ask, (DOCS / "babakobuta" / "game.txt").read_bytes())["games"]
    stops = range(len(contents["stops"]))
    frames = [ask("seek", number=0, stop=stop, seat=0)["frame"] for stop in stops]
    cards, wolf = (next(b for b in frames if word in told(b)) for word in ("opened", "wolf came"))
    assert "hidden" not in faces(cards, "placed") + faces(wolf, "placed")
    assert (len(faces(cards, "placed")), faces(cards, "wolves")[0]) == (4, "hidden")


def test_a_record_is_opened_in_the_encoding_that_is_chosen_or_refused():
    ask, text = Asking(), records.dumps(table_at(START).records)
    named = text.replace("\n\n", "\nnames: 花子, B\n").encode("cp932")
    assert "Choose its encoding" in opened(ask, named)["error"]
    data = base64.b64encode(named).decode()
    [contents] = ask("open", name="a.txt", data=data, encoding="cp932")["games"]
    assert (contents["stops"], contents["seats"]) == ([0, 1, 3, 4], ["花子", "B"])
    assert opened(ask, b"")["error"].startswith("a.txt:1:")


def test_a_review_leads_to_the_moment_before_the_move():
    ask = Asking().resume(played_on(table_at(POINTING + "0 no-point")))
    ask("open_mine")
    slip = next(s for s in ask("review", number=0, seat=0)["slips"] if "Point at" in s["lines"][2])
    frame = ask("seek", number=0, stop=slip["stop"], seat=0)["frame"]
    assert (faces(frame, "hands.1"), slip["better"]) == (
        ["blue", "deer", "blue", "deer"],
        ["seat.1"],
    )
