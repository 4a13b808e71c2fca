"""What the graph leaves out by taking seats as alike: their order round the table, and in rank."""

from itertools import combinations

from cardrules.bakabakashika import Options, actions
from cardrules.bakabakashika._cards import UMASHI
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import seats_in
from tests.proofs.bakabakashika import cards
from tests.proofs.bakabakashika.cards import GAME, redealt
from tests.proofs.bakabakashika.course import at_rest


def played(state, *steps):
    for step in steps:
        state = GAME.apply(state, GAME.parse(step))
    return state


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
