"""Playing a game from one seat, with stand-ins for the cards that the seat cannot see.

In a *stand-in state*, all that the viewer sees is true, and every other card is a guess. Just
before a step shows a card, its stand-in is changed to what was seen. The rules can then play the
step as they would in the real game. `SeatKnowledge` follows a log in this way, and so does the
reader of a seat's record.

A stand-in state need not hold the deck's true number of each card.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from cardrules._core.actions import ChanceAction
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, Card, Cards, Hand, Word
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Field, replaced, with_cards
from cardrules.bakabakashika._rules.position import written
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES

# Steps that the viewer does not see in full.


class StandInDeal(NamedTuple):
    """A deal in which the viewer's cards and the field's are stand-ins."""

    hands: list[Cards]  #: By seat, without the rewards that were held before the deal.
    field: Cards

    def action(self) -> actions.Deal:
        """Make chance's step for this deal."""
        return actions.Deal((*chain(*self.hands), *self.field))


def deal(options: Options, viewer: int, faces: Sequence[Cards]) -> StandInDeal:
    """Make a deal that shows the viewer these `faces`, by seat. Its own entry is ignored."""
    given = rewards(options)  # by seat, the first cards of its hand, which are not dealt
    hands = [hand[len(given.get(seat, ())) :] for seat, hand in enumerate(faces)]
    hands[viewer] = ()
    bag = RULES.chance(RULES.start(options)).bag
    unseen = tuple((Counter(bag) - Counter(chain(*hands))).elements())
    dealt_to_viewer = HAND_SIZE - len(given.get(viewer, ()))
    hands[viewer] = unseen[:dealt_to_viewer]
    return StandInDeal(hands, unseen[dealt_to_viewer:])


class SeenPosition(NamedTuple):
    """A referee's position, as the viewer sees it."""

    viewer: int
    faces: Sequence[Cards]  #: By seat.
    slots: Sequence[int]  #: Those that hold a card.
    out: tuple[int, ...]
    caller: int
    last: Word | None

    def unseen(self, options: Options) -> list[Card]:
        """List the cards that must lie behind the deer faces and on the field."""
        horses = Counter(face for face in chain(*self.faces) if face is not DEER)
        return list((Counter(deck(options.players)) - horses).elements())

    def action(self, unseen: Iterable[Card]) -> actions.Position:
        """Make the referee's step, with these cards behind the deer faces and then on the field.

        If they run out, deer make up the number, and the rules will refuse the position.
        """
        pile = iter(unseen)
        hands = []
        for seat, shown in enumerate(self.faces):
            hidden = [next(pile, DEER) if face is DEER else DEER for face in shown]
            hands.append(written(hand_of(self.viewer, seat, shown, hidden)))
        width = max(self.slots, default=-1) + 1
        field = tuple(next(pile, DEER) if slot in self.slots else None for slot in range(width))
        return actions.Position(tuple(hands), field, self.out, self.caller, self.last)


def unshuffled(state: State) -> ChanceAction:
    """Make a stand-in for the shuffle or scatter that is due: its cards stay in their order."""
    chance = RULES.chance(state)
    return chance.action(chance.bag)


# Changing the stand-ins.


def sides(state: State, viewer: int, seat: int) -> tuple[Cards, Cards]:
    """Give the side of a hand that the viewer sees, and then the side that is hidden from it."""
    inward, outward = state.board.hands[seat]
    return (inward, outward) if seat == viewer else (outward, inward)


def hand_of(viewer: int, seat: int, shown: Cards, hidden: Iterable[Card]) -> Hand:
    """Make a hand from its two `sides`. Behind a horse goes a deer, whatever `hidden` has."""
    cards = zip(shown, hidden, strict=True)
    behind = tuple([card if face is DEER else DEER for face, card in cards])
    return Hand(shown, behind) if seat == viewer else Hand(behind, shown)


def with_all_cards(state: State, hands: tuple[Hand, ...], field: Field) -> State:
    """Replace every hand and the field."""
    return states.with_board(state, with_cards(state.board, hands, field))


def with_hand(state: State, seat: int, hand: Hand) -> State:
    """Replace one seat's hand."""
    return with_all_cards(state, replaced(state.board.hands, seat, hand), state.board.field)


def with_field_card(state: State, slot: int, card: Card) -> State:
    """Replace the card in a slot. An empty slot stays so, for the rules to refuse the step."""
    field = state.board.field
    if slot >= len(field) or field[slot] is None:
        return state
    return with_all_cards(state, state.board.hands, replaced(field, slot, card))


def with_hidden_face(state: State, viewer: int, seat: int, position: int, face: Card) -> State:
    """Replace the face that is turned away from the viewer, on one card of a hand."""
    shown, hidden = sides(state, viewer, seat)
    return with_hand(state, seat, hand_of(viewer, seat, shown, replaced(hidden, position, face)))


def with_hidden_horses(state: State, viewer: int, seat: int, pattern: Sequence[bool]) -> State:
    """Give the hidden side of a hand horses where `pattern` is true, and deer everywhere else.

    A card that shows the viewer a horse keeps the deer behind it.
    """
    shown, _ = sides(state, viewer, seat)
    hidden = [BLUE if at < len(pattern) and pattern[at] else DEER for at in range(len(shown))]
    return with_hand(state, seat, hand_of(viewer, seat, shown, hidden))
