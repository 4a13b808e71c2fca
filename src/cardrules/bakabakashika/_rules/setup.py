"""Cards and set-up."""

from functools import cache
from itertools import compress

from cardrules._core.chance import Chance
from cardrules.bakabakashika._cards import (
    BLUE,
    DEER,
    HAND_SIZE,
    NO_HAND,
    RED,
    Card,
    Cards,
    Hand,
    backs,
    fronts_inward,
)
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import Board, Field, replaced, with_call, without
from cardrules.bakabakashika._rules.rewards import less_rewards, rewards
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika.actions import Deal, First, Shuffle


def start(options: Options) -> State:
    return states.Dealing(Board(options, None, None, (NO_HAND,) * options.players, (), (), ()))


def deck(players: int) -> Cards:
    """cards.kinds, setup.deck"""
    extra = 1 if players <= 4 else 2 if players <= 7 else 0
    return (BLUE,) * (2 * players + extra) + (DEER,) * (2 * players + extra) + (RED,) * players


def deal_bag(state: states.Dealing) -> Chance:
    return _deal_bag(state.board.options)


@cache
def _deal_bag(options: Options) -> Chance:
    cards = less_rewards(deck(options.players), options)
    return Chance(Deal, cards, len(cards))


def deal(state: states.Dealing, action: Deal) -> State:
    """setup.deal, reward.shuffle"""
    options, pile = state.board.options, action.items
    rewarded, hands = rewards(options), []
    for seat in range(options.players):
        reward = rewarded.get(seat, ())
        wanted = HAND_SIZE - len(reward)
        hands.append(fronts_inward(reward + pile[:wanted]))
        pile = pile[wanted:]
    # The rest of the pile is the field, and each rewarded seat owes a shuffle.
    board = Board(options, None, None, tuple(hands), pile, (), tuple(sorted(rewarded)))
    return states.ShufflingRewards(board) if rewarded else states.ChoosingFirst(board)


def shuffle_rewards_in(state: states.ShufflingRewards, action: Shuffle) -> State:
    """reward.shuffle, setup.first-caller"""
    board = deer_shuffle(state.board, action)
    assert board.options.fool is not None
    return states.ShufflingRewards(board) if board.owing else ask_caller(board, board.options.fool)


def first_bag(state: states.ChoosingFirst) -> Chance:
    return Chance(First, tuple(range(state.board.options.players)), 1)


def choose_first(state: states.ChoosingFirst, action: First) -> State:
    """setup.first-caller"""
    return ask_caller(state.board, action.items[0])


def ask_caller(board: Board, caller: int) -> State:
    return states.Calling(with_call(board, caller, board.call), (caller,))


def add_at_right(hand: Hand, card: Card) -> Hand:
    """hand.order"""
    return Hand((*hand.inward, DEER), (*hand.outward, card))


@cache
def bag_of(hand: Hand) -> Cards:
    return tuple(sorted(backs(hand)))


def shuffle_bag(state: State) -> Chance:
    board = state.board
    # Only a caller who has declared shuffles during a race. Otherwise the lowest seat is next.
    holder = board.caller if state.race else board.owing[0]
    assert holder is not None
    return Chance(Shuffle, bag_of(board.hands[holder]), HAND_SIZE, holder=holder)


def deer_shuffle(board: Board, action: Shuffle) -> Board:
    """hand.deer-shuffle"""
    options, caller, call, hands, field, out, owing = board
    hands = replaced(hands, action.holder, fronts_inward(action.items))
    return Board(options, caller, call, hands, field, out, without(owing, action.holder))


def lay_on_field(field: Field, cards: Cards) -> Field:
    """field.slots"""
    slots = list(field)
    for card in cards:
        if None in slots:
            slots[slots.index(None)] = card
        else:
            slots.append(card)
    return tuple(slots)


def take_from_field(field: Field, slot: int) -> Field:
    """field.slots"""
    slots = list(field)
    slots[slot] = None
    while slots and slots[-1] is None:  # a field ends at its last full slot
        slots.pop()
    return tuple(slots)


def full_slots(field: Field) -> tuple[int, ...]:
    return tuple(compress(range(len(field)), field))
