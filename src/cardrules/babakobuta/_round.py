"""Trade, set and open."""

from functools import cache
from itertools import combinations

from cardrules._core.chance import Chance
from cardrules._core.errors import IllegalAction
from cardrules.babakobuta._cards import Card, Cards, Hand, in_card_order
from cardrules.babakobuta._specials import use_pairs
from cardrules.babakobuta._states import (
    ONLY,
    Drawing,
    FirstSetting,
    Phase,
    Placed,
    Reaching,
    SecondSetting,
    with_hand,
)
from cardrules.babakobuta.actions import Blind, Draw, Set


def draws(state: Drawing, seat: int) -> tuple[Draw, ...]:
    inward, outward = state.hands[1 - seat]
    return _draws(seat, len(outward), bool(inward))


@cache
def _draws(seat: int, positions: int, blind: bool) -> tuple[Draw, ...]:
    by_position = tuple(Draw(seat, position) for position in range(positions))
    return (*by_position, Draw(seat, "blind")) if blind else by_position


def draw(state: Drawing, action: Draw) -> Phase:
    """trade.choice"""
    seat, position = action.seat, action.position
    inward, outward = state.hands[1 - seat]
    if position == "blind":
        if not inward:
            raise IllegalAction("trade.choice", "The opponent holds no card inward to draw blind.")
        return Reaching(state.board, state.hands, seat)
    if position >= len(outward):
        raise IllegalAction("trade.choice", f"The opponent has no outward card at {position}.")
    left = Hand(inward, outward[:position] + outward[position + 1 :])
    return _keep_drawn(state, seat, outward[position], left)


def blind_bag(state: Reaching) -> Chance:
    return Chance(Blind, state.hands[1 - state.drawer].inward, 1)


def draw_blind(state: Reaching, action: Blind) -> Phase:
    """trade.choice"""
    [card] = action.items
    inward, outward = state.hands[1 - state.drawer]
    return _keep_drawn(state, state.drawer, card, Hand(_without(inward, card), outward))


def _keep_drawn(state: Drawing | Reaching, seat: int, card: Card, left: Hand) -> Phase:
    """trade.order, trade.inward, set.order"""
    inward, outward = state.hands[seat]
    kept = Hand(in_card_order((*inward, card)), outward)
    hands = (left, kept) if seat else (kept, left)
    if seat == state.board.first:
        return Drawing(state.board, hands, ONLY[1 - seat])
    return SecondSetting(state.board, hands, ONLY[seat])


def sets(state: SecondSetting | FirstSetting, seat: int) -> tuple[Set, ...]:
    inward, outward = state.hands[seat]
    return _sets(seat, inward, len(outward))


@cache
def _sets(seat: int, inward: Cards, positions: int) -> tuple[Set, ...]:
    picks: list[Card | int] = [*inward, *range(positions)]
    return tuple(_set(seat, *two) for two in dict.fromkeys(combinations(picks, 2)))


_set = cache(Set)


def set_as_second(state: SecondSetting, action: Set) -> Phase:
    """set.order, set.show"""
    seat, hand = action.seat, state.hands[action.seat]
    cards, left = take_two(hand, action)
    shown = len(hand.inward) - len(left.inward)
    hands = with_hand(state.hands, seat, left)
    return FirstSetting(state.board, hands, ONLY[1 - seat], cards, shown)


def set_as_first(state: FirstSetting, action: Set) -> Phase:
    """set.order, open.reveal"""
    cards, left = take_two(state.hands[action.seat], action)
    return use_pairs(state.board, with_hand(state.hands, action.seat, left), opened(state, cards))


def opened(state: FirstSetting, cards: Cards) -> Placed:
    return (state.facing, cards) if state.board.first else (cards, state.facing)


def take_two(hand: Hand, action: Set) -> tuple[Cards, Hand]:
    """set.choice"""
    # The later pick goes first, so that no position closes up before it is read.
    other, hand = _take(hand, action.other)
    if action.one == action.other and isinstance(action.one, int):
        raise IllegalAction("set.choice", "The two positions must be different.")
    one, hand = _take(hand, action.one)
    return (one, other), hand


def _take(hand: Hand, pick: Card | int) -> tuple[Card, Hand]:
    inward, outward = hand
    if isinstance(pick, int):
        if pick >= len(outward):
            raise IllegalAction("set.choice", f"This hand has no outward card at {pick}.")
        return outward[pick], Hand(inward, outward[:pick] + outward[pick + 1 :])
    if pick not in inward:
        raise IllegalAction("set.choice", f"This hand does not hold that much {pick} inward.")
    return pick, Hand(_without(inward, pick), outward)


def _without(cards: Cards, card: Card) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
