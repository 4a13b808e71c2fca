"""A small game's course with no symmetry, to show that the symmetries lose no state."""

from itertools import combinations

from attrs import evolve

from cardrules.bakabakashika import actions
from cardrules.bakabakashika._rules import states
from tests.proofs.bakabakashika import cards
from tests.proofs.bakabakashika.cards import GAME, with_board
from tests.proofs.bakabakashika.course import Course


class Exact(Course):
    """Every seat is itself, and the options, the titles and the caller are as play leaves them."""

    def __init__(self, options):
        super().__init__(options.players, options.scramble)
        self.options = options
        self.reduced = set()  # each state's key in `Course`

    def __str__(self):
        return f"{super().__str__()}, no symmetry"

    def key(self, state):
        self.reduced.add(super().key(state))
        sizes = tuple(len(hand.inward) for hand in state.board.hands)
        return with_board(state, hands=sizes, field=())

    def starts(self, rng):
        start = GAME.start(self.options)
        yield start, GAME.chance(start).sample(rng)

    def moves(self, state, rng):
        if isinstance(state, states.ChoosingFirst):
            return [(state, actions.First((seat,))) for seat in self.seats]
        return (move for move in super().moves(state, rng) if move[1].verb != "forfeit")

    def cast(self, state, rng, **fixed):
        return state

    def distinct(self, state, seats, rng):
        return seats

    def position(self, rng):
        return 4

    def groups(self, seats, rng):
        return [group for count in range(len(seats) + 1) for group in combinations(seats, count)]

    def declarers(self, state, seat, rng):
        return [(state, cards.PATTERN), (state, [cards.DEER_IN])]

    def points(self, state, seat, rng):
        for target in state.points.targets:
            is_short = len(state.board.hands[target].inward) == 4
            for wanted in (cards.BAKA, [cards.HORSE_OUT]) if is_short else ([],):
                yield state, {target: wanted}, actions.Point(seat, target)

    def bombs(self, state, rng):
        return [state]

    def viewers(self, state, action):
        return [*self.seats, None]


def small_games(players, scramble):
    """List a first game, a later one with the bomb, and one with every option on."""
    plain = GAME.options(players=players, scramble=scramble)
    later = evolve(plain, bomb=True, genius=0, fool=players - 1)
    return [plain, later, evolve(later, one_winner_per_call=True, caller_may_misdeclare=True)]
