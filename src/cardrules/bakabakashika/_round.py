"""A call: its flips or its discards and takes, and what comes after each race."""

from functools import cache, lru_cache

from cardrules._core.errors import IllegalAction
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, SHIKASHI, UMASHI, Cards, Hand
from cardrules.bakabakashika._setup import (
    add_at_right,
    ask_caller,
    deer_shuffle,
    full_slots,
    lay_on_field,
    take_from_field,
)
from cardrules.bakabakashika._states import (
    Board,
    Calling,
    Declaring,
    Discarding,
    Flipping,
    Phase,
    Pointing,
    Returning,
    Shuffling,
    Taking,
    replaced,
    seats_in,
    with_call,
    with_cards,
    with_standing,
    without,
)
from cardrules.bakabakashika.actions import Call, Discard, Flip, Shuffle, Take


def calls(state: Calling, seat: int) -> tuple[Call, ...]:
    return _calls(seat, state.board.call is UMASHI)


@cache
def _calls(seat: int, after_umashi: bool) -> tuple[Call, ...]:
    return (Call(seat, SHIKASHI),) if after_umashi else (Call(seat, UMASHI), Call(seat, SHIKASHI))


def call(state: Calling, action: Call) -> Phase:
    """call.choice, call.no-second-umashi, call.together"""
    if action.word is UMASHI and state.board.call is UMASHI:
        raise IllegalAction("call.no-second-umashi", "Umashi is never called twice running.")
    board = with_call(state.board, action.seat, action.word)
    if action.word is UMASHI:
        return Flipping(board, seats_in(board), (None,) * len(board.hands))
    return _ask_for_discards(board)


def next_call(board: Board) -> Phase:
    """call.next-caller, end.no-limit"""
    assert board.caller is not None
    seats = seats_in(board)
    for seat in seats:
        if seat > board.caller:
            return ask_caller(board, seat)
    return ask_caller(board, seats[0])


def flips(state: Flipping, seat: int) -> tuple[Flip, ...]:
    return _flips(seat)


@cache
def _flips(seat: int) -> tuple[Flip, ...]:
    return tuple(Flip(seat, position) for position in range(HAND_SIZE))


def flip(state: Flipping, action: Flip) -> Phase:
    """call.together, umashi.flip"""
    if action.position >= HAND_SIZE:
        raise IllegalAction("umashi.flip", "A hand has positions 0 to 4 only.")
    board, sealed = state.board, replaced(state.sealed, action.seat, action.position)
    if waiting := without(state.seats, action.seat):
        return Flipping(board, waiting, sealed)
    board = with_cards(board, tuple(map(flipped, board.hands, sealed)), board.field)
    return Declaring(board, seats_in(board))


@cache
def flipped(hand: Hand, position: int | None) -> Hand:
    """umashi.flip"""
    if position is None:
        return hand
    inward, outward = hand
    return Hand(
        replaced(inward, position, outward[position]), replaced(outward, position, inward[position])
    )


def _ask_for_discards(board: Board) -> Phase:
    """shikashi.no-deer"""
    seats = seats_in(board)
    if no_deer := tuple([seat for seat in seats if DEER not in board.hands[seat].inward]):
        board = with_standing(board, board.out, no_deer)
        seats = tuple(seat for seat in seats if seat not in no_deer)
    if not seats:
        return Pointing(board, seats_in(board), (), ())
    return Discarding(board, seats, (None,) * len(board.hands))


def discards(state: Discarding, seat: int) -> tuple[Discard, ...]:
    return _discards(seat, state.board.hands[seat].inward)


@cache
def _discards(seat: int, inward: Cards) -> tuple[Discard, ...]:
    return tuple(Discard(seat, position) for position, face in enumerate(inward) if face is DEER)


def discard(state: Discarding, action: Discard) -> Phase:
    """call.together, shikashi.discard, shikashi.sequence"""
    board, position = state.board, action.position
    if position >= HAND_SIZE or board.hands[action.seat].inward[position] is not DEER:
        raise IllegalAction("shikashi.discard", f"This hand has no deer inward at {position}.")
    sealed = replaced(state.sealed, action.seat, position)
    if waiting := without(state.seats, action.seat):
        return Discarding(board, waiting, sealed)
    chosen = {seat: at for seat, at in enumerate(sealed) if at is not None}
    cards = tuple([board.hands[seat].outward[at] for seat, at in chosen.items()])
    hands = tuple(map(closed_up, board.hands, sealed))
    board, targets = with_cards(board, hands, lay_on_field(board.field, cards)), tuple(chosen)
    return Pointing(board, seats_in(board), targets, targets)


@cache
def closed_up(hand: Hand, position: int | None) -> Hand:
    """shikashi.discard"""
    if position is None:
        return hand
    inward, outward = (faces[:position] + faces[position + 1 :] for faces in hand)
    return Hand(inward, outward)


def after_pointing(board: Board) -> Phase:
    """shikashi.sequence, shikashi.take"""
    short = tuple([seat for seat, hand in enumerate(board.hands) if len(hand.inward) == 4])
    return Taking(board, short) if short else after_taking(board)


def takes(state: Taking, seat: int) -> tuple[Take, ...]:
    return _takes(seat, full_slots(state.board.field))


@lru_cache(2**14)
def _takes(seat: int, slots: tuple[int, ...]) -> tuple[Take, ...]:
    return tuple([_take(seat, slot) for slot in slots])


_take = cache(Take)


def take(state: Taking, action: Take) -> Phase:
    """shikashi.take"""
    board, seat, slot = state.board, action.seat, action.slot
    card = board.field[slot] if slot < len(board.field) else None
    if card is None:
        raise IllegalAction("shikashi.take", f"There is no card in slot {slot}.")
    hands = replaced(board.hands, seat, add_at_right(board.hands[seat], card))
    board = with_cards(board, hands, take_from_field(board.field, slot))
    waiting = without(state.seats, seat)
    return Taking(board, waiting) if waiting else after_taking(board)


def after_taking(board: Board) -> Phase:
    """shikashi.sequence"""
    seats = seats_in(board)
    for seat in seats:
        if not board.hands[seat].inward:
            return Returning(board, seat)
    return Shuffling(board) if board.owing else Declaring(board, seats)


def shuffle(state: Shuffling, action: Shuffle) -> Phase:
    """shikashi.sequence, reward.shuffle, setup.first-caller"""
    board = deer_shuffle(state.board, action)
    if board.owing:
        return Shuffling(board)
    if board.call is None:  # the rewards are shuffled in
        assert board.options.fool is not None
        return ask_caller(board, board.options.fool)
    return Declaring(board, seats_in(board))


def resume(race: Pointing | Declaring) -> Phase:
    """The race goes on while anyone has yet to answer."""
    if race.seats:
        return race
    return after_pointing(race.board) if isinstance(race, Pointing) else next_call(race.board)
