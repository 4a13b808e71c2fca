"""Every state of Babakobuta that keeps the invariant, as a few hundred states of lazy values.

A state's *form* is what gives it its shape, and is all public: its phase, whose turn it is, who is
first, and how many cards lie where. Each form is listed. All the rest is variables: the cards, the
wolves and their arrows, the day, the pigs and the options.
"""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, product

from attrs import fields, frozen

from cardrules._core.values import TurnKind
from cardrules.babakobuta._cards import ATTACK, SWAP, TYPHOON, Card, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS
from cardrules.babakobuta._rules.states import ONLY, Board
from tests.proofs.lazy.operators import equal, every, some, unequal, within
from tests.proofs.lazy.values import build, lift, variable

SEATS = (0, 1)


@frozen
class Dusk(states.Open):
    """The moment before the wolf comes, where `cuts` stops the day's last step."""

    kind, asks = TurnKind.SINGLE, "wolf"
    seats: tuple[int] = (0,)


OPTIONS = build(Options, [variable(each.name, (False, True)) for each in fields(Options)])
FACE_UP = variable("face up", tuple(range(DAYS)))
PIGS = tuple(variable(f"pigs {seat}", (1, 2, 3)) for seat in SEATS)
WOLVES, ARROWS = zip(
    *((variable(f"wolf {at}", tuple(Wolf)), variable(f"arrow {at}", SEATS)) for at in range(DAYS)),
    strict=True,
)


def cards(name, count):
    """Make a row of cards, each of which can be any."""
    return tuple(variable(f"{name} {at}", tuple(Card)) for at in range(count))


PLACED = tuple(cards(f"placed {seat}", 2) for seat in SEATS)


@cache
def _inward(seat, count):
    """Make so many cards in card order, which can be any that the deck can give."""
    deck = Counter(HOUSE_CARDS)
    rows = (row for row in combinations_with_replacement(Card, count) if Counter(row) <= deck)
    return lift(tuple, variable(f"{count} inward {seat}", tuple(rows)))


def _hands(*sizes):
    """Yield the two hands with each split into inward and outward cards. None has seven outward."""
    by_seat = [
        [
            (_inward(seat, size - outward), cards(f"outward {seat}", outward))
            for outward in range(min(size, 6) + 1)
        ]
        for seat, size in zip(SEATS, sizes, strict=True)
    ]
    return product(*by_seat)


def _sized(first, of_first, of_second):
    return _hands(*((of_second, of_first) if first else (of_first, of_second)))


def every_state():
    """Yield a state of each form in which a step can be played."""
    yield from _setting_up()
    for first in SEATS:
        board = Board(OPTIONS, WOLVES, ARROWS, FACE_UP, PIGS, first)
        yield from _trading(board)
        yield from _setting(board)
        yield from _opened(board)
        yield states.Dealing(board._replace(face_up=lift(max, FACE_UP, 1)))  # after a typhoon


def _setting_up():
    yield states.LayingWolves(Board(OPTIONS, (), (), 0, (3, 3), 0))
    yield states.PointingArrows(Board(OPTIONS, WOLVES, (), 0, (3, 3), 0))
    board = Board(OPTIONS, WOLVES, ARROWS, 0, (3, 3), 0)
    yield states.Dealing(board)
    hands = tuple((_inward(seat, 2), cards(f"outward {seat}", 4)) for seat in SEATS)
    yield states.ChoosingFirst(board, hands)


def _trading(board):
    first = board.first
    for drawer, sizes in ((first, (6, 6)), (1 - first, (7, 5))):
        for hands in _sized(first, *sizes):
            yield states.Drawing(board, hands, ONLY[drawer])
            if hands[1 - drawer][0]:
                yield states.Reaching(board, hands, drawer)


def _setting(board):
    first = board.first
    for hands in _hands(6, 6):
        yield states.SecondSetting(board, hands, ONLY[1 - first])
    for hands, shown in product(_sized(first, 6, 4), range(3)):
        yield states.FirstSetting(board, hands, ONLY[first], PLACED[1 - first], shown)


def _opened(board):
    for hands in _hands(4, 4):
        yield Dusk(board, hands, PLACED)
        for seat in SEATS:
            yield states.Swapping(board, hands, PLACED, ONLY[seat])
            yield states.Peeking(board, hands, PLACED, ONLY[seat])
            if not hands[seat][0]:  # a dreamer has turned its cards outward
                for positions in combinations(range(DAYS), 2):
                    yield states.Switching(board, hands, PLACED, ONLY[seat], positions)


def form_of(state):
    """Give a state's form. Its first player may be lazy, if the arrow that names it is."""
    hands = getattr(state, "hands", ())
    sizes = tuple(len(side) for hand in hands for side in hand)
    rest = (getattr(state, name, None) for name in ("drawer", "shown", "positions"))
    follows_a_typhoon = isinstance(state, states.Dealing) and bool(state.board.face_up)
    return type(state).__name__, state.seats, state.board.first, sizes, follows_a_typhoon, *rest


@cache
def by_form():
    """Give each of `every_state` by its form."""
    return {form_of(state): state for state in every_state()}


def invariant(state):
    """Say whether a state keeps what the proof assumes, beyond its form and the laws."""
    _, wolves, _, face_up, _, _ = state.board
    if not wolves:
        return True
    to_come = (every([at >= face_up, within(wolf, ATTACK)]) for at, wolf in enumerate(wolves))
    holds = [some(to_come)]
    for inward, _ in getattr(state, "hands", ()):
        holds += [lift(_are_in_order, *two) for two in pairwise(inward)]
    match state:
        case states.Dealing() if face_up:
            last = (every([face_up == at + 1, wolf == TYPHOON]) for at, wolf in enumerate(wolves))
            holds.append(some(last))
        case states.Swapping(seats=[seat]):
            holds.append(equal(state.placed[seat], (SWAP, SWAP)))
            holds.append(unequal(state.placed[1 - seat], (SWAP, SWAP)))
        case states.Peeking():
            holds.append(face_up <= DAYS - 2)
        case states.Switching():
            holds.append(face_up <= state.positions[0])
    return every(holds)


def _are_in_order(card, next_card):
    return list(Card).index(card) <= list(Card).index(next_card)
