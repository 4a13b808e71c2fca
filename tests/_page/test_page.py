"""The Play page's Python, without a browser."""

import base64
import json
from pathlib import Path
from random import Random

import pytest

from cardrules import Table, records
from cardrules._page.page import Page
from cardrules._page.playing import Playing
from spec.babakobuta.run_ups import START, SWAP_AND_WOOD, TRADE
from spec.bakabakashika.calls import AFTER_UMASHI
from spec.bakabakashika.run_ups import POINTING, TAKING, declaring
from tests.support.playing import played_on, table_at

DOCS = Path(__file__).parents[2] / "docs"


def asking(lang="en"):
    page = Page(lang)
    return lambda op, **details: json.loads(page(json.dumps({"op": op, **details})))


def resumed(position, lang="en", timed=True):
    ask, table = asking(lang), position if isinstance(position, Table) else table_at(position)
    return ask, ask("resume", record=records.dumps(table.records), difficulty="easy", timed=timed)


def slots(beat):
    return [slot for row in beat["rows"] for group in row["groups"] for slot in group["slots"]]


def faces(beat, prefix=""):
    return [s["card"]["face"] for s in slots(beat) if s["card"] and s["place"].startswith(prefix)]


def ringed(beat):
    picks = [s["card"]["pick"] for s in slots(beat) if s["card"]] + [
        r["pick"] for r in beat["rows"]
    ]
    return [pick for pick in picks if pick and pick["open"]]


def told(beat):
    return " ".join(line["text"] for line in beat["story"])


def move(ask, reply, step):
    return ask("move", step=step, at=reply["beats"][-1]["offer"]["at"])


def let_act(ask, seat):
    ask("think", seat=seat)
    return ask("act", seat=seat)


@pytest.mark.parametrize(("lang", "timed"), [("en", True), ("ja", False)])
def test_a_match_is_played_by_what_is_ringed_and_no_place_ever_moves(game, lang, timed):
    ask, rng, finished, layouts = asking(lang), Random(0), 0, set()
    [offer] = [each for each in ask("menu") if each["name"] == game.name]
    options = {option["name"]: option["usual"] is False or 3 for option in offer["options"]}
    reply = ask("new", game=game.name, options=options, difficulty="easy", timed=timed)
    while finished < 3:
        layouts |= {tuple(slot["place"] for slot in slots(beat)) for beat in reply["beats"]}
        last = reply["beats"][-1]
        steps = [b["step"] for b in last["offer"]["buttons"] if b and b["look"] != "barred"]
        if picks := ringed(last):
            chosen = rng.sample(picks, picks[0]["needs"])
            steps += [" ".join([chosen[0]["verb"], *(each["word"] for each in chosen)])] * 3
        bots = [wait["seat"] for wait in reply["waits"] if wait["seat"]]
        if reply["over"]:
            finished, reply = finished + 1, ask("next_game")
        elif bots and (not steps or rng.random() < 0.5):
            reply = let_act(ask, rng.choice(bots))
        else:
            reply = move(ask, reply, rng.choice(steps))
        assert "beats" in reply, reply
        if rng.random() < 0.05:
            assert records.dumps(records.loads(reply["record"])) == reply["record"]
    assert len(layouts) == 1
    match = records.loads(reply["record"])
    assert (len(match), reply["match"]["number"]) in ((4, "Game 4"), (4, "第4ゲーム"))
    assert {getattr(each.options, "scramble", timed) for each in match} == {timed}


def test_a_reply_shows_nothing_that_the_seat_cannot_see():
    twin = START.steps[2].replace("straw wood swap dream brick", "dream swap wood straw brick")
    other = type(START)(START.game, {}, (*START.steps[:2], twin, START.steps[3]))
    (ask, one), (ask_twin, two) = resumed(START), resumed(other)
    assert one.pop("record") != two.pop("record")  # kept for a reload, and never drawn
    assert one == two
    assert ask("hint") == ask_twin("hint")


def test_a_refusal_comes_in_the_pages_language_with_its_clause():
    ask, reply = resumed(AFTER_UMASHI + "1 call shikashi", "ja")
    assert "0" not in [pick["word"] for pick in ringed(reply["beats"][-1])]
    assert move(ask, reply, "discard 0") == {
        "refused": "手札の0番は、内側が鹿のカードではありません。",
        "clause": "bakabakashika/rules.html#shikashi.discard",
    }


def test_when_time_runs_out_it_says_what_was_done():
    ask, reply = resumed(POINTING)
    assert [wait["seat"] for wait in reply["waits"]] == [0, 1, 2]
    assert "notice" not in ask("time_out", question=reply["question"] - 1)
    reply = ask("time_out", question=reply["question"])
    assert reply["record"].endswith("0 no-point\n")
    assert reply["notice"] == "Time ran out. Done for you: Do not point."


def test_a_plan_that_a_click_has_overtaken_is_not_played():
    playing = Playing(table_at(TAKING), "easy", True, "en")
    playing.think(1)
    _, plan = playing.opponents._plans[1]
    playing.move(f"take {plan.slot}", playing.table.moment)
    assert playing.act(1)["record"].endswith(f"0 take {plan.slot}\n")


def test_a_held_click_is_shown_as_held_until_it_is_played():
    ask, reply = resumed(POINTING + "1 point 2")
    move(ask, reply, "point 1")
    retort, scatter, point, *_ = let_act(ask, 2)["beats"]
    assert "You pointed" in told(point)
    for beat in (retort, scatter):
        assert beat["offer"]["prompt"].endswith("Point at Maple")
        assert not ringed(beat)


def test_a_wrong_point_shows_what_the_hand_read_but_never_to_its_holder():
    ask, reply = resumed(POINTING)
    [beat] = move(ask, reply, "point 2")["beats"]
    read = ", ".join("deer" if each == "deer" else "horse" for each in faces(beat, "hands.2"))
    assert f"Pine's hand reads {read}." in told(beat)
    assert [row["callout"] for row in beat["rows"]] == ["", read, "", "Baka!"]
    _, reply = resumed(POINTING + "1 point 0")
    assert "reads" not in told(reply["beats"][0])
    assert [b["label"] for b in reply["beats"][0]["offer"]["buttons"]][1] == "Retort, and go out"


def test_the_caller_is_warned():
    _, reply = resumed(declaring(first=1))
    offer = reply["beats"][-1]["offer"]
    assert "does not put you out" in offer["prompt"]
    assert [button["look"] for button in offer["buttons"]] == ["warning", "plain"]


def test_babakobutas_climax_comes_in_order():
    ask, reply = resumed(START + SWAP_AND_WOOD)
    swap, wolf, *_ = beats = move(ask, reply, "swap")["beats"]
    assert faces(swap, "placed.0") == faces(reply["beats"][0], "placed.1") == ["wood", "wood"]
    assert [faces(beat, "wolves")[0] == "hidden" for beat in (swap, wolf)] == [True, False]
    assert faces(wolf, "placed")
    assert min(beat["seconds"] for beat in beats[:-1]) >= 1.5


def test_the_four_cards_are_opened_and_then_pigs_are_eaten():
    ask, reply = resumed(START + f"{TRADE}; 1 set wood wood")
    opened, wolf, eaten, _ = move(ask, reply, "set brick 0")["beats"]
    assert (len(faces(opened, "placed")), len(faces(opened, "hands"))) == (4, 8)
    assert "hidden" not in faces(opened, "placed")
    pigs = [beat["rows"][-1]["tokens"]["faces"].count("pig") for beat in (wolf, eaten)]
    assert pigs[0] == 3 > pigs[1]


def test_babakobuta_ends_with_the_hands_shown():
    _, reply = resumed(played_on(table_at(START)))
    assert len(hands := faces(reply["beats"][-1], "hands")) == 8
    assert "hidden" not in hands


def test_a_seat_that_is_out_can_skip_to_the_end():
    ask, reply = resumed(POINTING)
    assert not reply["skippable"]
    reply = move(ask, reply, "point 1")
    while reply["skippable"]:
        reply = ask("skip")
        assert not reply["afresh"]
    assert reply["over"]
    assert reply["match"]["standings"][0] == {"seat": 0, "name": "You", "wins": 1, "points": 1}
    assert "1 blue horse for you, the genius." in reply["match"]["rewards"]
    assert "genius" in reply["beats"][-1]["rows"][-1]["notes"]


def opened(ask, text):
    return ask("open", name="a.txt", data=base64.b64encode(text).decode())


def due(view):
    """Each seat's faces and then the middle's, from the left, straight from a view."""
    if view.options.game == "bakabakashika":
        sides = {seat: [*hand.inward, *hand.outward[::-1]] for seat, hand in enumerate(view.hands)}
        middle = [each.card or "field" for each in view.field]
        return {seat: [*filter(None, side)] for seat, side in sides.items()} | {None: middle}
    near = view.seat or 0
    cards = {
        None: [*(each.wolf for each in view.wolves), *view.placed[1 - near], *view.placed[near]]
    }
    for seat, hand in enumerate(view.hands):
        cards[seat] = (
            hand.outward + hand.inward if seat == near else hand.inward + hand.outward[::-1]
        )
    return {seat: [card or "hidden" for card in run] for seat, run in cards.items()}


def test_the_viewer_draws_each_step_as_it_was(game):
    ask, path = asking(), DOCS / game.name / "game.txt"
    [contents], [record] = opened(ask, path.read_bytes())["games"], records.load(path)
    states = [game.start(record.options), *(step.state for step in record.replay())]
    assert len(states) / 3 < len(contents["stops"]) < len(states)
    for seat in (None, *range(record.options.players)):
        for stop, at in enumerate(contents["stops"]):
            beats = ask("seek", number=0, stop=stop, seat=seat)["beats"]
            view = game.reveal(states[at]) if seat is None else game.view(states[at], seat)
            assert {row["seat"]: faces({"rows": [row]}) for row in beats[-1]["rows"]} == due(view)
            assert not at or told(beats[0])


def test_a_record_is_opened_in_the_encoding_that_is_chosen_or_refused():
    ask, text = asking(), records.dumps(table_at(START).records)
    named = text.replace("\n\n", "\nnames: 花子, B\n").encode("cp932")
    assert "Choose its encoding" in opened(ask, named)["error"]
    data = base64.b64encode(named).decode()
    [contents] = ask("open", name="a.txt", data=data, encoding="cp932")["games"]
    assert contents == {
        "stops": [0, 1, 3, 4],
        "seats": ["花子", "B"],
        "finished": False,
        "only": None,
    }
    assert opened(ask, b"")["error"].startswith("a.txt:1:")


def test_a_review_leads_to_the_moment_before_the_move():
    ask, _ = resumed(played_on(table_at(POINTING + "0 no-point")))
    ask("open_mine")
    slip = next(s for s in ask("review", number=0, seat=0)["slips"] if "Point at" in s["lines"][2])
    [beat] = ask("seek", number=0, stop=slip["stop"], seat=0)["beats"]
    assert faces(beat, "hands.1") == ["blue", "deer", "blue", "deer"]
