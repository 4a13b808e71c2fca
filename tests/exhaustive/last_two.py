"""Bakabakashika with two seats in and no bomb, in a game of any size.

The reduction: red horses become blue; the field is sorted; the caller becomes seat 0 and the other
seat 1; and a sealed turn is one move, with its choices made in seat order.
"""

from functools import cache
from itertools import product

from attrs import evolve

from cardrules import bakabakashika as game
from cardrules.bakabakashika import _states as states
from cardrules.bakabakashika._cards import BLUE, DEER, NO_HAND, SHIKASHI, UMASHI, Hand
from cardrules.bakabakashika._setup import deck
from tests.exhaustive.graph import every_step, explore

SIDES = [(DEER, DEER), (DEER, BLUE), (BLUE, DEER)]  # a card's inward and outward faces


@cache
def all_blue(hand):
    return Hand(*(tuple(DEER if face is DEER else BLUE for face in faces) for faces in hand))


@cache
def sorted_field(field):
    return tuple(sorted(DEER if card is DEER else BLUE for card in field if card))


@cache
def plain_options(players):
    return game.Options(players)


def reduced(state, two):
    """`two` are the seats that were in when the call began."""
    board = state.board
    players, order = len(board.hands), two if board.caller == two[0] else two[::-1]

    def renamed(seats):
        return tuple(sorted([order.index(seat) for seat in seats]))

    hands = (all_blue(board.hands[order[0]]), all_blue(board.hands[order[1]]))
    board = states.Board(
        plain_options(players),
        0,
        board.call,
        hands + (NO_HAND,) * (players - 2),
        sorted_field(board.field),
        (*range(2, players), *renamed(board.out[players - 2 :])),
        renamed(board.owing),
    )

    def rebuilt(phase):
        kind = type(phase)
        if kind is states.Calling or kind is states.Declaring or kind is states.Taking:
            return kind(board, renamed(phase.seats))
        if kind is states.Pointing:
            return kind(board, renamed(phase.seats), renamed(phase.targets), renamed(phase.fresh))
        if kind is states.Retorting:
            return kind(rebuilt(phase.race), renamed(phase.seats), order.index(phase.pointer))
        if kind is states.Scattering:
            caught = None if phase.caught is None else order.index(phase.caught)
            return kind(rebuilt(phase.race), order.index(phase.holder), caught)
        if kind is states.CallerShuffling:
            return kind(rebuilt(phase.race))
        if kind is states.Over:
            ranks = [phase.outcome.ranks[seat] for seat in order]
            return kind(board, evolve(phase.outcome, ranks=tuple(ranks), winners=()))
        return kind(board)

    return rebuilt(state)


def unsealed(state):
    if not isinstance(state, states.Sealing):
        return [state]
    choices = game.legal_actions(state, state.seats[0])
    return [end for choice in choices for end in unsealed(game.apply(state, choice))]


def successors(state, two=(0, 1), allowed=lambda action: True):
    steps = filter(allowed, every_step(game, state))
    return [reduced(end, two) for step in steps for end in unsealed(game.apply(state, step))]


def between_calls(players, sides=SIDES, calls=(UMASHI, SHIKASHI)):
    """Any two hands that the deck can give."""
    cards = deck(players)
    hands = [Hand(*zip(*row, strict=True)) for row in product(sides, repeat=5)]
    for one, other, call in product(hands, hands, calls):
        horses = horses_in(one) + horses_in(other)
        blue, deer = len(cards) - cards.count(DEER) - horses, cards.count(DEER) - (10 - horses)
        if blue >= 0 and deer >= 0:
            held, field = (one, other) + (NO_HAND,) * (players - 2), (BLUE,) * blue + (DEER,) * deer
            out = tuple(range(2, players))
            yield states.Calling(
                states.Board(plain_options(players), 0, call, held, field, out, ()), (0,)
            )


@cache
def horses_in(hand):
    assert all(DEER in faces for faces in zip(*hand, strict=True))
    return hand.inward.count(BLUE) + hand.outward.count(BLUE)


def check(state):
    board, turn = state.board, game.turn(state)
    cards, sizes = deck(len(board.hands)), [len(hand.inward) for hand in board.hands[:2]]
    horses = board.field.count(BLUE) + horses_in(board.hands[0]) + horses_in(board.hands[1])
    assert (horses, sum(sizes) + len(board.field)) == (len(cards) - cards.count(DEER), len(cards))
    if turn.asks in ("call", "declare", "shuffle"):
        assert sizes == [5, 5]
    assert all(size in (4, 5) for seat, size in enumerate(sizes) if seat not in board.out)
    assert all(game.legal_actions(state, seat) for seat in turn.seats)
    if turn.asks == "call":
        assert not board.owing
        words = [action.word for action in game.legal_actions(state, 0)]
        assert words == ([SHIKASHI] if board.call is UMASHI else [UMASHI, SHIKASHI])
    assert (turn.asks in ("scatter", None)) == (len(board.out) == len(board.hands) - 1)


def prove(players, *, flips=True):
    """Without flips it is a slice: every call is shikashi, so no horse ever turns inward."""
    if flips:
        graph = explore(between_calls(players, calls=(UMASHI, SHIKASHI)), successors, check)
    else:
        starts = between_calls(players, SIDES[:2], [SHIKASHI])
        graph = explore(starts, lambda s: successors(s, allowed=_no_umashi), check)
    assert not graph.cannot_reach(game.outcome)
    between = sum(isinstance(state, states.Calling) for state in graph.states)
    return {"between calls": between, "states": len(graph.states), "moves": graph.edges}


def _no_umashi(action):
    return getattr(action, "word", None) is not UMASHI
