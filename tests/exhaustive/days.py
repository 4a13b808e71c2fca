"""Babakobuta, as two graphs: what a day does to the cards, and what a week does to the pigs.

Cards: outward cards are sorted, seat 0 is first, and every wolf rests.
Week: hands, arrows and the wolves already seen are dropped, and each day anything may be set.
"""

from collections import Counter
from functools import cache
from itertools import permutations, product

from attrs import evolve

from cardrules import GAMES
from cardrules.babakobuta._cards import ATTACK, REST, Card, in_card_order
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.effects import use_pairs
from cardrules.babakobuta._rules.setup import HOUSE_CARDS, WOLF_CARDS
from tests.exhaustive.graph import every_step, explore
from tests.support.laws import Moment, checker

game = GAMES["babakobuta"]
check_table = checker(game.name, "cards-conserved", "hand-sizes", "never-stuck")
check_dusk = checker(game.name, "pigs-never-return", "one-wolf-a-day")
BOX = Counter(HOUSE_CARDS)
CALM = states.Board(game.options(), (REST,) * 7, (0,) * 7, 0, (3, 3), 0)
STEALING = CALM._replace(options=game.options(swap_steals_dream=True))


def up_to_position(state):
    """The same cards on a calm first day, held in card order."""
    (inward_0, outward_0), (inward_1, outward_1) = state.hands
    kind, hands = (
        type(state),
        ((inward_0, in_card_order(outward_0)), (inward_1, in_card_order(outward_1))),
    )
    if kind is states.Reaching:
        return kind(CALM, hands, state.drawer)
    if kind is states.FirstSetting:
        return kind(CALM, hands, state.seats, in_card_order(state.facing), 0)
    if isinstance(state, states.Open):
        positions = [(0, 1)] * (kind is states.Switching)
        return kind(CALM, hands, tuple(map(in_card_order, state.placed)), state.seats, *positions)
    return kind(CALM, hands, state.seats)


def card_successors(state):
    """A swap is tried with `swap_steals_dream` and without. All peeks are alike."""
    readings = [state, evolve(state, board=STEALING)] if state.asks == "swap" else [state]
    steps = every_step(game, state)[-2 if state.asks == "peek" else 0 :]
    return {up_to_position(game.apply(each, step)) for each in readings for step in steps}


def mornings():
    """Every way to hold the twelve cards, six each."""
    shares = [[s for s in product(range(5), repeat=4) if sum(s) == BOX[card]] for card in Card]
    for split in product(*shares):
        piles = [
            tuple(c for c, s in zip(Card, split, strict=True) for _ in range(s[at]))
            for at in range(4)
        ]
        if len(piles[0] + piles[1]) == 6:
            yield states.Drawing(CALM, (tuple(piles[:2]), tuple(piles[2:])), (0,))


def prove_cards(every=1):
    """A day always leads to the next, and loses no card. A slice starts from fewer mornings."""
    starts = list(mornings())[::every]
    begun = set(starts)

    def is_morning(state):
        return isinstance(state, states.Drawing) and state.seats == (0,)

    def one_day(state):
        return card_successors(state) if state in begun or not is_morning(state) else ()

    graph = explore(starts, one_day, lambda state: check_table(Moment(game, state)))
    assert not graph.cannot_reach(is_morning)
    assert every > 1 or sum(map(is_morning, graph.states)) == len(starts)
    return {"mornings": len(starts), "states": len(graph.states), "moves": graph.edges}


_TWOS = [(Card.STRAW, Card.WOOD), *((card, card) for card in Card)]
SETTINGS = [(one, other) for one in _TWOS for other in _TWOS if not Counter(one + other) - BOX]


def week_of(state):
    """The wolves to come and the pigs; or `None` once the game is over."""
    board = state.board
    return None if state.outcome else (board.wolves[board.face_up :], board.pigs)


def dusks(now):
    check_dusk(now)
    if now.state.asks not in ("swap", "peek", "switch"):
        return {week_of(now.state)}
    return set().union(*(dusks(now.after(step)) for step in every_step(game, now.state)))


@cache
def week_successors(week):
    if week is None:
        return set()
    to_come, pigs = week
    face_up = 7 - len(to_come)
    board = CALM._replace(wolves=(REST,) * face_up + to_come, face_up=face_up, pigs=pigs)
    hands, last_set = (((), ()),) * 2, game.parse("0 set 0 1")
    morning = Moment(game, states.Drawing(board, hands, (0,)))
    opened = (Moment(game, use_pairs(board, hands, each), morning, last_set) for each in SETTINGS)
    later = set().union(*map(dusks, opened))
    for next_to_come, _ in filter(None, later):
        assert len(next_to_come) == len(to_come) - 1
        assert not Counter(next_to_come) - Counter(to_come)
    return later


def check_week(week):
    """A game that goes on has pigs on both sides and a brother to come, so there is no day 8."""
    if week is not None:
        assert min(week[1]) > 0
        assert ATTACK.keys() & set(week[0])


def prove_week(rows=None):
    rows = rows or sorted(set(permutations(WOLF_CARDS)))
    graph = explore([(row, (3, 3)) for row in rows], week_successors, check_week)
    assert not graph.cannot_reach(lambda week: week is None)
    last_day = max(8 - len(week[0]) for week in graph.states if week)
    return {
        "rows": len(rows),
        "states": len(graph.states),
        "moves": graph.edges,
        "last day": last_day,
    }
