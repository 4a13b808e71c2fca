"""Bakabakashika with two seats in and no bomb, in a game of any size.

The reduction: red horses become blue; the field is sorted; the caller becomes seat 0 and the other
seat 1; and a sealed turn is one move, with its choices made in seat order.
"""

from functools import cache
from itertools import product

from attrs import evolve

from cardrules import GAMES
from cardrules.bakabakashika._cards import BLUE, DEER, NO_HAND, RED, SHIKASHI, UMASHI, Hand
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Board
from cardrules.bakabakashika._rules.setup import deck
from tests.exhaustive.graph import every_step, explore
from tests.support.laws import Moment, checker

game = GAMES["bakabakashika"]
check_table = checker(
    game.name, "cards-conserved", "hand-sizes", "shuffles-are-paid", "one-is-left", "never-stuck"
)
check_step = checker(game.name, "caller-passes", "no-umashi-twice")
SIDES = [(DEER, DEER), (DEER, BLUE), (BLUE, DEER)]  # a card's inward and outward faces


@cache
def all_blue(hand):
    return Hand(*(tuple(DEER if face is DEER else BLUE for face in faces) for faces in hand))


@cache
def sorted_field(field):
    return tuple(sorted(DEER if card is DEER else BLUE for card in field if card))


@cache
def plain_options(players):
    return game.options(players=players, scramble=False)


def reduced(state, two):
    """`two` are the seats that were in when the call began."""
    board = state.board
    players, order = len(board.hands), two if board.caller == two[0] else two[::-1]

    def renamed(seats):
        return tuple(sorted([order.index(seat) for seat in seats]))

    hands = (all_blue(board.hands[order[0]]), all_blue(board.hands[order[1]]))
    board = Board(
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
            targets, pointed_at, someone_was_right = phase.points
            points = states.Points(renamed(targets), renamed(pointed_at), someone_was_right)
            return kind(board, renamed(phase.seats), points)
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


def moves(now, allowed=lambda action: True):
    for action in filter(allowed, every_step(game, now.state)):
        if not isinstance(now.state, states.Sealing) or action.seat == now.state.seats[0]:
            check_step(after := now.after(action))
            yield from moves(after) if isinstance(after.state, states.Sealing) else [after.state]


def successors(state, allowed=lambda action: True):
    return [reduced(end, (0, 1)) for end in moves(Moment(game, state), allowed)]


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
            yield states.Calling(Board(plain_options(players), 0, call, held, field, out, ()), (0,))


@cache
def horses_in(hand):
    return hand.inward.count(BLUE) + hand.outward.count(BLUE)


def coloured(state):
    """One of the real states that this one stands for: its first horses are the red ones."""
    board = state.board
    reds = iter([RED] * len(board.hands))

    def painted(cards):
        return tuple([next(reds, BLUE) if card is BLUE else card for card in cards])

    hands = tuple([Hand(*map(painted, hand)) for hand in board.hands])
    board = board._replace(hands=hands, field=painted(board.field))
    if state.race:
        return evolve(state, race=evolve(state.race, board=board))
    return evolve(state, board=board)


def check(state):
    check_table(Moment(game, coloured(state)))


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
