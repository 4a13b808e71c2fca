"""A call: its flips or its discards and takes, and what comes after each race."""

from functools import cache

from cardrules._core.errors import IllegalAction
from cardrules._core.language import Message
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, UMASHI, Hand
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import (
    Board,
    Seats,
    replaced,
    seats_in,
    with_call,
    with_cards,
    with_standing,
    without,
)
from cardrules.bakabakashika._rules.setup import (
    add_at_right,
    ask_caller,
    deer_shuffle,
    lay_on_field,
    take_from_field,
)
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika.actions import Call, Discard, Flip, Shuffle, Take


def call(state: states.Calling, action: Call) -> State:
    """call.choice, call.no-second-umashi, call.together"""
    if action.word is UMASHI and state.board.call is UMASHI:
        raise IllegalAction("call.no-second-umashi", "Umashi is never called twice running.")
    board = with_call(state.board, action.seat, action.word)
    if action.word is UMASHI:
        return states.Flipping(board, seats_in(board), (None,) * len(board.hands))
    return _ask_for_discards(board)


def next_call(board: Board) -> State:
    """call.next-caller, end.no-limit"""
    assert board.caller is not None
    seats = seats_in(board)
    for seat in seats:
        if seat > board.caller:
            return ask_caller(board, seat)
    return ask_caller(board, seats[0])  # round the table to the lowest seat


def flip(state: states.Flipping, action: Flip) -> State:
    """call.together, umashi.flip"""
    if action.position >= HAND_SIZE:
        raise IllegalAction("umashi.flip", "A hand has positions 0 to 4 only.")
    board, sealed = state.board, replaced(state.sealed, action.seat, action.position)
    if waiting := without(state.seats, action.seat):
        return states.Flipping(board, waiting, sealed)
    # The last seat has chosen, so all the cards turn at once.
    board = with_cards(board, tuple(map(flipped, board.hands, sealed)), board.field)
    return states.Declaring(board, seats_in(board))


@cache
def flipped(hand: Hand, position: int | None) -> Hand:
    """umashi.flip"""
    if position is None:
        return hand
    inward, outward = hand
    return Hand(
        replaced(inward, position, outward[position]), replaced(outward, position, inward[position])
    )


def _ask_for_discards(board: Board) -> State:
    """shikashi.no-deer"""
    seats = seats_in(board)
    if no_deer := tuple([seat for seat in seats if DEER not in board.hands[seat].inward]):
        # They discard nothing, and owe a deer shuffle instead.
        board = with_standing(board, board.out, no_deer)
        seats = tuple(seat for seat in seats if seat not in no_deer)
    if not seats:
        return _after_discards(board, ())
    return states.Discarding(board, seats, (None,) * len(board.hands))


def discard(state: states.Discarding, action: Discard) -> State:
    """call.together, shikashi.discard"""
    board, position = state.board, action.position
    if position >= HAND_SIZE or board.hands[action.seat].inward[position] is not DEER:
        raise IllegalAction(
            "shikashi.discard", Message("This hand has no deer inward at {at}.", at=position)
        )
    sealed = replaced(state.sealed, action.seat, position)
    if waiting := without(state.seats, action.seat):
        return states.Discarding(board, waiting, sealed)
    # The last seat has chosen, so all the cards go to the field at once.
    chosen = {seat: at for seat, at in enumerate(sealed) if at is not None}
    cards = tuple([board.hands[seat].outward[at] for seat, at in chosen.items()])
    hands = tuple(map(closed_up, board.hands, sealed))
    board = with_cards(board, hands, lay_on_field(board.field, cards))
    return _after_discards(board, tuple(chosen))


def _after_discards(board: Board, targets: Seats) -> State:
    """shikashi.sequence, scramble.free-for-all"""
    race = states.Scrambling if board.options.scramble else states.Pointing
    return race(board, seats_in(board), states.Points(targets))


@cache
def closed_up(hand: Hand, position: int | None) -> Hand:
    """shikashi.discard"""
    if position is None:
        return hand
    inward, outward = (faces[:position] + faces[position + 1 :] for faces in hand)
    return Hand(inward, outward)


def after_pointing(board: Board) -> State:
    """shikashi.sequence, shikashi.take"""
    short = tuple([seat for seat, hand in enumerate(board.hands) if len(hand.inward) == 4])
    return states.Taking(board, short) if short else after_taking(board)


def take(state: states.Taking, action: Take) -> State:
    """shikashi.take"""
    board, waiting = take_card(state.board, action), without(state.seats, action.seat)
    return states.Taking(board, waiting) if waiting else after_taking(board)


def take_card(board: Board, action: Take) -> Board:
    """shikashi.take"""
    seat, slot = action.seat, action.slot
    card = board.field[slot] if slot < len(board.field) else None
    if card is None:
        raise IllegalAction("shikashi.take", Message("There is no card in slot {slot}.", slot=slot))
    hands = replaced(board.hands, seat, add_at_right(board.hands[seat], card))
    return with_cards(board, hands, take_from_field(board.field, slot))


def after_taking(board: Board) -> State:
    """shikashi.sequence, scramble.end"""
    seats = seats_in(board)
    for seat in seats:
        if not board.hands[seat].inward:  # a bomb has brought it back, with no hand yet
            return states.Returning(board, seat)
    if board.owing:
        return states.Shuffling(board)
    return next_call(board) if board.options.scramble else states.Declaring(board, seats)


def shuffle(state: states.Shuffling, action: Shuffle) -> State:
    """shikashi.sequence"""
    return after_taking(deer_shuffle(state.board, action))


def resume(race: states.Race) -> State:
    """The race goes on while anyone has yet to answer."""
    if race.seats:
        return race
    if isinstance(race, states.Declaring):
        return next_call(race.board)
    return after_pointing(race.board)  # after a scramble, no hand is short
