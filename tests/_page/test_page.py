"""The Play page's Python, without a browser."""

import base64
import json
from random import Random

import pytest

from cardrules import records
from cardrules._page.page import Page
from spec.babakobuta.run_ups import START
from spec.bakabakashika.calls import AFTER_UMASHI
from spec.bakabakashika.run_ups import POINTING
from tests.support.playing import table_at


def asking(lang="en"):
    page = Page(lang)
    return lambda op, **details: json.loads(page(json.dumps({"op": op, **details})))


def resumed(position, lang="en"):
    ask = asking(lang)
    return ask, ask("resume", record=records.dumps(table_at(position).records), difficulty="easy")


def tiles(frame):
    return [tile for row in frame["rows"] for group in row["groups"] for tile in group["tiles"]]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_match_can_be_played_from_the_frames_alone(game, lang):
    ask, rng, finished = asking(lang), Random(0), 0
    [offer] = [each for each in ask("menu") if each["name"] == game.name]
    options = {option["name"]: option["values"][1] for option in offer["options"]}
    frame = ask("new", game=game.name, options=options, difficulty="easy")
    while finished < 3:
        picks = [tile["pick"] for tile in tiles(frame) if tile["pick"] is not None]
        steps = [button["step"] for button in frame["buttons"]]
        steps += [" ".join([frame["verb"], *rng.sample(picks, frame["picks"])])] if picks else []
        if frame["over"]:
            finished, reply = finished + 1, ask("next_game")
        elif frame["waits"]:
            reply = ask("let_act", seat=frame["waits"][0]["seat"], question=frame["question"])
        else:
            reply = ask("move", step=rng.choice(steps), at=frame["moment"])
        frame = frame if "refused" in reply else reply
    assert len(records.loads(frame["record"])) == 4


def test_a_frame_shows_nothing_that_the_seat_cannot_see():
    twin = START.steps[2].replace("straw wood swap dream brick", "dream swap wood straw brick")
    other = type(START)(START.game, {}, (*START.steps[:2], twin, START.steps[3]))
    (ask, one), (ask_twin, two) = resumed(START), resumed(other)
    assert one.pop("record") != two.pop("record")  # kept for a reload, and never drawn
    assert one == two
    assert ask("hint")["odds"] == ask_twin("hint")["odds"]


def test_a_refusal_comes_in_the_pages_language_with_its_clause():
    position = AFTER_UMASHI + "1 call shikashi"
    ask, frame = resumed(position, "ja")
    reply = ask("move", step="discard 0", at=frame["moment"])
    assert reply == {
        "refused": "場に出せるのは、内側が鹿のカードだけです。",
        "clause": "shikashi.discard",
    }


def test_a_timer_from_an_earlier_question_does_nothing():
    ask, frame = resumed(POINTING)
    assert (frame["race"], [wait["seat"] for wait in frame["waits"]]) == (True, [1, 2])
    assert ask("let_act", seat=0, question=frame["question"] - 1) is None
    assert ask("let_act", seat=0, question=frame["question"])["record"].endswith("0 no-point\n")


def test_a_record_is_opened_in_any_encoding_or_refused():
    ask, text = (
        asking(),
        records.dumps(table_at(START).records).replace("\n\n", "\nnames: 花子, B\n"),
    )
    opened = ask("open", name="a.txt", data=base64.b64encode(text.encode("cp932")).decode())
    assert opened == [{"steps": 4, "seats": ["花子 (seat 0)", "B (seat 1)"]}]
    hidden = [
        sum("unseen" in t["spoken"] for t in tiles(ask("seek", number=0, at=4, seat=s)))
        for s in (0, None)
    ]
    assert hidden == [13, 0]
    assert ask("open", name="b.txt", data="")["error"].startswith("b.txt:1:")
