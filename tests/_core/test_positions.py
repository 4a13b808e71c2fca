"""Positions, in the layers above the rules."""

import json
from collections import Counter, defaultdict
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import GAMES, IllegalAction, NotationError, Table, UsageError, records, testing
from cardrules._core.randomness import pick
from cardrules.bakabakashika._cards import backs
from cardrules.bots import Beliefs
from cardrules.simulation import simulate
from cardrules.testing.games import scenarios_of
from cardrules_spec import RULEBOOKS
from cardrules_spec.babakobuta.run_ups import THIRD_DAY
from cardrules_spec.bakabakashika.run_ups import ONE_OUT
from cardrules_spec.referee import Referee
from tests.support.command import cardrules
from tests.support.playing import played_on, refusal

TEXT = {"babakobuta": THIRD_DAY, "bakabakashika": ONE_OUT}


def test_a_table_takes_the_step_or_its_text_in_any_order(game):
    text = TEXT[game.name]
    step, mixed = game.parse(f"* position {text}"), " ， ".join(text.upper().split(",")[::-1])
    assert str(step) == f"* position {text}"
    for position in (step, str(step), f"position {text}", text, mixed):
        table = Table(game, position=position)
        assert table.history == (step,) == (game.position(table.state),)


def test_japanese_cards_will_do():
    text = ONE_OUT.replace("blue", "青馬").replace("deer", "鹿").replace(", ", "、")
    assert (
        Table("bakabakashika", position=text).history
        == Table("bakabakashika", position=ONE_OUT).history
    )


@pytest.mark.parametrize(
    ("text", "right", "wrong", "error", "says"),
    [
        (
            ONE_OUT,
            "blue blue red",
            "blue red red",
            IllegalAction,
            "The deck has 3 red horses, and this has 4",
        ),
        (
            ONE_OUT,
            " red, hand",
            ", hand",
            IllegalAction,
            "Seat 0 is in, so it holds 5 cards, not 4",
        ),
        (ONE_OUT, ", out 1", "", IllegalAction, "Seat 1 has no hand, and is not out"),
        (ONE_OUT, "out 1", "out 1 1", IllegalAction, "'out' names a seat twice"),
        (ONE_OUT, "out 1", "out 1 99999", IllegalAction, "has 100000 seats"),
        (ONE_OUT, "caller 2", "caller 1", IllegalAction, "The caller must be a seat that is in"),
        (ONE_OUT, " - ", " -" * 40 + " ", IllegalAction, "40 slots at most"),
        (ONE_OUT, ", caller 2", "", NotationError, "has no 'caller'"),
        (ONE_OUT, ", out", " out", NotationError, "A comma is missing before 'out'"),
        (ONE_OUT, "field", "feild", NotationError, "Did you mean 'field'"),
        (ONE_OUT, "hand 2", "hand 0", NotationError, "has 'hand 0' twice"),
        (ONE_OUT, "red-in", "green-in", NotationError, "Unknown card 'green'"),
        (
            THIRD_DAY,
            "wood wood",
            "wood straw",
            IllegalAction,
            r"The deck has 4 straw card\(s\), and this has 5",
        ),
        (THIRD_DAY, "typhoon", "rest", IllegalAction, "law.wolves-conserved"),
        (THIRD_DAY, "first 0", "first 1", IllegalAction, "arrow points at seat 0"),
        (THIRD_DAY, "day 3", "day 8", IllegalAction, "'day' runs from 1 to 7"),
        (THIRD_DAY, "day 3", "day 7", IllegalAction, "No brother is still to come"),
        (THIRD_DAY, "pigs 3 3", "pigs 3", NotationError, "'pigs' takes 2"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_one_is_refused_with_what_is_at_fault(text, right, wrong, error, says):
    [game] = [name for name in TEXT if TEXT[name] == text]
    with pytest.raises(error, match=says):
        Table(game, position=text.replace(right, wrong))


def test_no_seat_can_send_one_and_it_cannot_be_undone(game):
    waiting, step = Table(game, rolls=False), game.parse(f"* position {TEXT[game.name]}")
    for sent in (step, str(step)):
        with pytest.raises(IllegalAction, match=r"turn\.not-yours"):
            waiting.play(0, sent)
    table = Table(game, position=step)
    for each in (table, Table.from_records(table.records, rolls=False)):
        with pytest.raises(UsageError, match="no move to undo"):
            each.undo()


def test_a_match_that_began_from_one_reads_back(game):
    table = played_on(Table(game, position=TEXT[game.name], seed=1)).next_game()
    text = records.dumps(table.records)
    assert records.loads(text) == table.records


@given(data=st.data())
@pytest.mark.parametrize("name", GAMES)
def test_drawn_positions_are_lawful(name, data):
    position = data.draw(testing.positions(name))
    assert GAMES[name].position(Table(name, position=str(position)).state) == position
    record = data.draw(testing.histories(name, max_steps=1))
    assert "position" not in [step.verb for step in record.steps]


def test_empty_slots_after_the_last_card_count_in_neither_the_spec_nor_the_library():
    game = GAMES["bakabakashika"]
    for slots, clause in (
        ("deer deer" + " -" * 40, None),
        ("deer" + " -" * 33 + " deer", "position.lawful"),
    ):
        step = "* position " + ONE_OUT.replace("- deer deer,", f"- {slots},")
        ours = refusal(game, game.start(game.options(players=3)), game.parse(step))
        assert (ours and ours.clause) == clause
        assert Referee(RULEBOOKS[game.name], players=3).refusal(step) == clause


def test_the_commands_start_from_one(game):
    text = TEXT[game.name]
    report = json.loads(
        cardrules(
            "simulate",
            game.name,
            "--position",
            text,
            "--bots",
            "easy,random",
            "--games",
            6,
            "--json",
        ).stdout
    )
    assert (report["position"], report["finished"]) == (f"* position {text}", 6)
    assert "set out in mid-play" in cardrules("play", game.name, "--position", text).stdout
    bad = cardrules("play", game.name, "--position", text.replace("hand 0 ", "hand 0 - "))
    assert (bad.returncode, bad.stderr[:22]) == (2, "cardrules: --position:")


def test_search_plays_from_one(game):
    position = TEXT[game.name]
    assert simulate(game, ["search"], 2, position=position).finished == 2


def lookalikes(game, start, position, seat):
    """Every position that the seat cannot tell from this one, found by trying every card."""
    words = str(position).replace(",", " ,").split()
    options, part = [], None
    for at, word in enumerate(words):
        part = (word, words[at + 1]) if word in ("hand", "field", "caller") else part
        ours = part == ("hand", str(seat))
        if word.removesuffix("-in") not in ("deer", "blue", "red"):
            options.append([word])
        elif part[0] == "field" or (ours and not word.endswith("-in")):
            options.append(["deer", "blue", "red"])
        else:
            options.append(
                [word] if ours or word in ("blue", "red") else ["deer", "blue-in", "red-in"]
            )
    deck = Counter(word.removesuffix("-in") for word in words)
    for each in product(*options):
        if Counter(word.removesuffix("-in") for word in each) == deck:
            yield game.apply(start, game.parse(" ".join(each)))


@pytest.mark.parametrize("seed", range(4))
def test_beliefs_count_every_lookalike_as_equally_likely(seed):
    """By brute force, for as long as no hand is shuffled."""
    game, rng = GAMES["bakabakashika"], Random(seed)
    options = game.options(players=2, scramble=seed % 2 == 1)
    table = Table(game, options, position=scenarios_of(game).position(options, rng), rolls=False)
    worlds = [*lookalikes(game, game.start(options), table.history[0], 0)]
    while table.turn.seats and table.moment < 20:
        odds, counts = Beliefs(options, 0, table.log(0)).odds(), defaultdict(Counter)
        for board in (state.board for state in worlds):
            for seat, hand in enumerate(board.hands):
                for at, card in enumerate(backs(hand)):
                    counts[f"hands.{seat}.{at}"][card] += 1 / len(worlds)
        for place, exact in counts.items() if table.turn.kind != "sealed" else ():
            assert odds[place] == pytest.approx(dict(exact))
        seat = pick(rng, table.turn.seats)
        action = pick(
            rng, [a for a in table.legal_actions(seat) if a.verb not in ("retort", "declare")]
        )
        table = table.play(seat, action)
        steps = (game.step(each, action) for each in worlds if not refusal(game, each, action))
        worlds = [step.state for step in steps if step.events(0) == table.events(0)]


def test_a_seat_that_sees_no_card_counts_each_row_of_its_own_once():
    text = THIRD_DAY.replace("straw ", "straw-in ")
    table = Table("babakobuta", position=text)
    odds = Beliefs(table.options, 1, table.log(1)).odds()
    box = Counter(straw=4, wood=2, brick=2, swap=2, dream=2)
    rows = [row for row in product(box, repeat=6) if not Counter(row) - box]
    firsts = Counter(row[0] for row in rows)
    assert odds["hands.1.outward.0"] == pytest.approx({c: n / len(rows) for c, n in firsts.items()})
    assert odds["wolves.2"] == pytest.approx(
        dict.fromkeys(("rest", "typhoon", "eldest", "youngest", "middle"), 0.2)
    )
