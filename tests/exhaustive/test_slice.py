"""A slice of the exhaustive checks, and tests of the reductions that they rest on."""

from collections import Counter
from itertools import pairwise

import pytest
from attrs import evolve

from cardrules import GAMES
from cardrules.babakobuta._cards import ELDEST, MIDDLE, REST, TYPHOON, YOUNGEST
from cardrules.babakobuta._rules import states as pig_states
from cardrules.bakabakashika._rules import states as deer_states
from cardrules.bakabakashika._rules.board import seats_in
from spec import RULEBOOKS
from spec.bakabakashika.run_ups import TWO, idle_shikashi
from tests.exhaustive import bombs, days, last_two
from tests.exhaustive.graph import every_step, explore
from tests.support.playing import reach, steered_games

PIGS, DEER = GAMES["babakobuta"], GAMES["bakabakashika"]


def test_two_players_who_only_trade_can_always_finish():
    # Ten cards from five deer and seven horses hold five, six or seven horses.
    assert last_two.prove(2, flips=False)["between calls"] == 252 + 210 + 120


def test_some_days_lose_no_card():
    assert days.prove_cards(every=20_000)["states"] > 1000


def test_the_longest_week_has_seven_days():
    row = (REST, REST, TYPHOON, REST, YOUNGEST, MIDDLE, ELDEST)
    assert days.prove_week([row])["last day"] == 7


@pytest.mark.parametrize(("players", "cases"), [(2, 2), (3, 24), (4, 180), (5, 1280), (6, 11190)])
def test_the_bombs_ranks(players, cases):
    assert bombs.prove(players) == {"bombs": cases}


def test_a_game_can_go_on_for_ever():
    loop = f"{idle_shikashi(2, 0)}; {idle_shikashi(2, 1)}"
    assert reach(TWO + loop) == reach(TWO + loop + loop)


def test_a_dead_end_would_be_found():
    graph = explore([0], lambda n: {0: [1, 2], 1: [1], 2: []}[n], lambda n: None)
    assert graph.cannot_reach(lambda n: n == 2) == [1]


def outcomes(state, two):
    """Where one move can lead, with sealed choices in any order and all owed shuffles made."""
    ends, todo = set(), [DEER.apply(state, step) for step in every_step(DEER, state)]
    for each in todo:
        if isinstance(each, deer_states.Sealing | deer_states.Shuffling):
            todo += {DEER.apply(each, step) for step in every_step(DEER, each)}
        else:
            ends.add(last_two.reduced(each, two))
    return ends


def test_the_last_two_seats_play_as_their_reduction_does():
    met = Counter()
    for options, steps in steered_games(
        DEER,
        500,
        limit=200,
        only={"scramble": [False], "caller_may_misdeclare": [False]},
        refereed=False,
    ):
        two = None
        for _, _, step in steps if not options.bomb else ():
            state = step.state
            if isinstance(state, deer_states.Calling) and len(seats_in(state.board)) == 2:
                two = seats_in(state.board)
            if (
                two
                and not isinstance(state, deer_states.Sealing)
                and not options.one_winner_per_call
            ):
                met.update([state.asks, options.players, (state.asks, options.players)])
                if met[state.asks, options.players] > 10:
                    continue
                small = last_two.reduced(state, two)
                last_two.check(small)
                assert outcomes(state, two) == outcomes(small, (0, 1))
                if isinstance(small, deer_states.Calling):
                    assert outcomes(small, (0, 1)) == set(last_two.successors(small))
    assert set(met) >= {
        *range(2, 9),
        "call",
        "point",
        "retort",
        "scatter",
        "take",
        "shuffle",
        "declare",
    }


def mirrored(state):
    """The same state with the seats exchanged."""
    changes = {
        "hands": state.hands[::-1],
        "board": state.board._replace(first=1 - state.board.first),
    }
    changes |= {"seats": (1 - state.seats[0],)} if state.seats else {"drawer": 1 - state.drawer}
    return evolve(
        state, **changes, **({"placed": state.placed[::-1]} if hasattr(state, "placed") else {})
    )


def test_a_days_cards_do_not_depend_on_positions_seats_wolves_or_pigs():
    def small(state):
        return days.up_to_position(mirrored(state) if state.board.first else state)

    compared = 0
    for _, steps in steered_games(PIGS, 40, only={"dream_always_costs": [False]}, refereed=False):
        for state in (
            step.state for _, _, step in steps if step.state.seats or step.state.asks == "blind"
        ):
            for action in every_step(PIGS, state):
                after = PIGS.apply(state, action)
                if (
                    isinstance(after, pig_states.Dealing | pig_states.Over)
                    or after.board.face_up == 6
                ):
                    continue
                if after.board.first != state.board.first:  # the arrow, which the reduction drops
                    after = evolve(after, board=state.board, seats=(state.board.first,))
                assert small(after) in days.card_successors(small(state))
                compared += 1
    assert compared > 3000


def test_a_real_week_follows_the_reduced_one():
    for _, steps in steered_games(PIGS, 40, refereed=False):
        states = [step.state for _, _, step in steps]
        mornings = [s for s in states if s.asks == "draw" and s.seats == (s.board.first,)]
        weeks = [*map(days.week_of, mornings), days.week_of(states[-1])]
        for today, tomorrow in pairwise(weeks):
            assert tomorrow in days.week_successors(today)


def test_a_law_is_said_to_be_established_exhaustively_only_if_it_is():
    checks = {
        "babakobuta": (days.check_table, days.check_dusk),
        "bakabakashika": (last_two.check_table, last_two.check_step, bombs.check_ranks),
    }
    for name, book in RULEBOOKS.items():
        checked = {law.id for check in checks.get(name, ()) for law in check.laws}
        assert checked == {law.id for law in book.laws if law.exhaustively}
