"""What the course leaves out, each case by itself: every hand, and every order of seats."""

from itertools import combinations, product

from cardrules.bakabakashika import Options, actions
from cardrules.bakabakashika._cards import SHIKASHI, UMASHI
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import seats_in
from cardrules.bakabakashika._rules.setup import full_slots
from tests.proofs.bakabakashika import cards
from tests.proofs.bakabakashika.cards import GAME, HELD, redealt
from tests.proofs.bakabakashika.course import at_rest


def played(state, *steps):
    for step in steps:
        state = GAME.apply(state, GAME.parse(step))
    return state


def every_hand(rng, players, first_card):
    """Each step that reads or moves seat 0's cards, for each hand that starts with this card."""
    start = at_rest(Options(players), range(2, players), 1, None, rng)
    start = redealt(start, {0: [cards.DEER_IN], 1: [cards.DEER_IN]}, rng)
    flipping = played(start, "1 call umashi", "1 flip 0")
    discarding = played(start, "1 call shikashi", "1 discard 0")
    scrambling = played(discarding, "0 discard 0")
    declaring = played(flipping, "0 flip 0")
    whole = [(start, actions.Call(1, SHIKASHI)), (declaring, actions.Declare(0))]
    whole += [(flipping, actions.Flip(0, at)) for at in range(5)]
    whole += [(discarding, actions.Discard(0, at)) for at in range(5)]
    declared = played(redealt(declaring, {0: cards.PATTERN}, rng), "0 declare")
    lacking = redealt(start, {0: cards.NO_DEER, 1: [cards.DEER_IN]}, rng)
    owing = played(lacking, "1 call shikashi", "1 discard 0", "0 no-declare")
    owing = played(owing, f"1 take {full_slots(owing.board.field)[0]}", "1 no-declare")
    whole += [(declared, None), (owing, None)]
    pointed = played(redealt(scrambling, {1: cards.BAKA}, rng), "0 point 1")
    short = [(scrambling, actions.Point(1, 0)), (pointed, None)]
    for size, moves in ((5, whole), (4, short)):
        for rest in product(HELD, repeat=size - 1):
            wanted = {0: [[faces] for faces in (first_card, *rest)], 1: [cards.DEER_IN]}
            for state, action in moves:
                dealt = redealt(state, wanted, rng)
                if action is None or action.verb != "discard" or GAME.legal_actions(dealt, 0):
                    yield dealt, action or GAME.chance(dealt).sample(rng)
            if size == 4:
                dealt = redealt(scrambling, wanted, rng)
                slots = {dealt.board.field[at]: at for at in full_slots(dealt.board.field)}
                yield from ((dealt, actions.Take(0, slot)) for slot in slots.values())


def every_order(rng, players):
    """The call passes on from each caller past each set of seats that are out. A bomb goes off
    with the genius at each rank, and each pair is recalled.
    """
    seats = range(players)
    for count in range(players - 1):
        for out in combinations(seats, count):
            board = at_rest(Options(players), out, min({*seats} - {*out}), UMASHI, rng).board
            last = seats_in(board)[0]
            for caller in seats:
                yield (
                    states.Declaring(board._replace(caller=caller), (last,)),
                    actions.NoDeclare(last),
                )
        fool, caught, *others = rng.sample(seats, players)
        for genius in (caught, *others):
            options = Options(players, bomb=True, genius=genius, fool=fool)
            state = at_rest(options, others[:count], fool, None, rng)
            still_in = seats_in(state.board)
            state = redealt(state, {seat: [cards.DEER_IN] for seat in still_in}, rng)
            state = played(state, f"{fool} call shikashi", *(f"{at} discard 0" for at in still_in))
            state = played(redealt(state, {caught: cards.BAKA}, rng), f"{fool} point {caught}")
            yield state, (scatter := GAME.chance(state).sample(rng))
            if (state := GAME.apply(state, scatter)).asks == "recall":
                yield from ((state, recall) for recall in GAME.legal_actions(state, fool))
