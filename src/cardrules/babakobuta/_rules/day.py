"""Trade, set and open."""

from functools import cache

from cardrules._core.chance import Chance
from cardrules._core.errors import IllegalAction
from cardrules._core.language import Message
from cardrules.babakobuta._cards import INWARD, NAMES, Card, Cards, Hand, in_card_order, without
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.effects import use_pairs
from cardrules.babakobuta._rules.states import ONLY, Placed, State, with_hand
from cardrules.babakobuta.actions import Blind, Draw, Set


def draw(state: states.Drawing, action: Draw) -> State:
    """trade.choice"""
    seat, position = action.seat, action.position
    inward, outward = state.hands[1 - seat]
    if position == "blind":
        if not inward:
            raise IllegalAction("trade.choice", "The opponent holds no card inward to draw blind.")
        return states.Reaching(state.board, state.hands, seat)
    if position >= len(outward):
        raise IllegalAction(
            "trade.choice", Message("The opponent has no outward card at {at}.", at=position)
        )
    opponents_hand = (inward, outward[:position] + outward[position + 1 :])
    return _keep_drawn(state, seat, outward[position], opponents_hand)


def blind_bag(state: states.Reaching) -> Chance:
    return _blind_bag(state.hands[1 - state.drawer][INWARD])


@cache
def _blind_bag(inward: Cards) -> Chance:
    return Chance(Blind, inward, 1)


def draw_blind(state: states.Reaching, action: Blind) -> State:
    """trade.choice"""
    [card] = action.items
    inward, outward = state.hands[1 - state.drawer]
    return _keep_drawn(state, state.drawer, card, (without(inward, card), outward))


def _keep_drawn(
    state: states.Drawing | states.Reaching, seat: int, card: Card, opponents_hand: Hand
) -> State:
    """trade.order, trade.inward, set.order"""
    inward, outward = state.hands[seat]
    own_hand = (_with(inward, card), outward)
    hands = (opponents_hand, own_hand) if seat else (own_hand, opponents_hand)
    # The first player draws first. The second draws next, and then sets first.
    if seat == state.board.first:
        return states.Drawing(state.board, hands, ONLY[1 - seat])
    return states.SecondSetting(state.board, hands, ONLY[seat])


def set_as_second(state: states.SecondSetting, action: Set) -> State:
    """set.order, set.show"""
    seat, hand = action.seat, state.hands[action.seat]
    cards, rest_of_hand = take_two(hand, action)
    shown = len(hand[INWARD]) - len(rest_of_hand[INWARD])  # an inward card is shown as it is set
    hands = with_hand(state.hands, seat, rest_of_hand)
    return states.FirstSetting(state.board, hands, ONLY[1 - seat], cards, shown)


def set_as_first(state: states.FirstSetting, action: Set) -> State:
    """set.order, open.reveal"""
    # The day's first player sets last, so all four cards are now down and are opened.
    cards, rest_of_hand = take_two(state.hands[action.seat], action)
    return use_pairs(
        state.board, with_hand(state.hands, action.seat, rest_of_hand), opened(state, cards)
    )


def opened(state: states.FirstSetting, cards: Cards) -> Placed:
    return (state.facing, cards) if state.board.first else (cards, state.facing)


def take_two(hand: Hand, action: Set) -> tuple[Cards, Hand]:
    """set.choice"""
    inward, outward = hand
    if action.one == action.other and isinstance(action.one, int):
        raise IllegalAction("set.choice", "The two positions must be different.")
    cards = []
    # The later pick goes first, so that no position closes up before it is read.
    for pick in (action.other, action.one):
        if isinstance(pick, int):
            if pick >= len(outward):
                raise IllegalAction(
                    "set.choice", Message("This hand has no outward card at {at}.", at=pick)
                )
            cards.append(outward[pick])
            outward = outward[:pick] + outward[pick + 1 :]
        elif pick in inward:
            cards.append(pick)
            inward = without(inward, pick)
        else:
            raise IllegalAction(
                "set.choice",
                Message("This hand does not hold that much {card} inward.", card=NAMES[pick]),
            )
    return (cards[1], cards[0]), (inward, outward)  # the two in the step's order, and the rest


@cache
def _with(inward: Cards, card: Card) -> Cards:
    return in_card_order((*inward, card))
