"""Positions: setting a game out in mid-play, and describing one."""

from cardrules._core.errors import IllegalAction
from cardrules._core.language import Message
from cardrules._core.refereeing import INWARD_MARK, check_conserved, unlawful
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, MAX_SLOTS, RED, Card, Hand, backs
from cardrules.bakabakashika._rules.board import Board, seats_in
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import Calling, Dealing, State
from cardrules.bakabakashika.actions import Position

_PLURAL = {
    BLUE: Message("blue horses"),
    DEER: Message("deer", context="cards with a deer on both sides"),
    RED: Message("red horses"),
}


def arrange(state: Dealing, action: Position) -> State:
    """position.at-rest"""
    options = state.board.options
    _check_parts(action, options.players)
    # A position leaves out empty hands at the end, so put them back.
    hands = tuple(map(_hand, action.hands + ((),) * (options.players - len(action.hands))))
    board = Board(options, action.caller, action.last, hands, action.field, action.out, ())
    _check_laws(board)
    return Calling(board, (action.caller,))


def _hand(words: tuple[str, ...]) -> Hand:
    cards = [(Card(word.removesuffix(INWARD_MARK)), word.endswith(INWARD_MARK)) for word in words]
    inward = tuple(card if turned else DEER for card, turned in cards)
    return Hand(inward, tuple(DEER if turned else card for card, turned in cards))


def _check_parts(position: Position, players: int) -> None:
    """position.lawful"""
    holding = {seat for seat, hand in enumerate(position.hands) if hand}
    if position.players != players:
        raise unlawful(
            Message(
                "This position has {seats} seats, and the game has {players}.",
                seats=position.players,
                players=players,
            )
        )
    for seat in range(players):
        if seat not in holding and seat not in position.out:
            raise unlawful(Message("Seat {seat} has no hand, and is not out.", seat=seat))
    if len(set(position.out)) < len(position.out):
        raise unlawful(Message("'out' names a seat twice."))
    if position.caller not in holding or position.caller in position.out:
        raise unlawful(Message("The caller must be a seat that is in."))
    if len(position.field) > MAX_SLOTS:
        raise unlawful(Message("The field has {max_slots} slots at most.", max_slots=MAX_SLOTS))


def _check_laws(board: Board) -> None:
    """position.lawful"""
    for seat, hand in enumerate(board.hands):
        count = len(hand.inward)
        if seat in board.out and count != 0:
            reason = Message(
                "Seat {seat} is out, so it holds 0 cards, not {n}.", seat=seat, n=count
            )
            raise IllegalAction("law.hand-sizes", reason)
        if seat not in board.out and count != HAND_SIZE:
            reason = Message("Seat {seat} is in, so it holds 5 cards, not {n}.", seat=seat, n=count)
            raise IllegalAction("law.hand-sizes", reason)
    cards = [*filter(None, board.field), *(card for hand in board.hands for card in backs(hand))]
    check_conserved("law.cards-conserved", cards, deck(len(board.hands)), _PLURAL)
    if len(seats_in(board)) < 2:
        raise IllegalAction(
            "law.one-is-left",
            Message("Only one seat is in, so this game is over."),
        )


def describe(state: State) -> Position | None:
    # Only the moment when a call is asked for can be written as a position.
    if not isinstance(state, Calling):
        return None
    board = state.board
    return Position(
        tuple(map(written, board.hands)), board.field, board.out, state.seats[0], board.call
    )


def written(hand: Hand) -> tuple[str, ...]:
    return tuple(
        out if seen is DEER else seen + INWARD_MARK for seen, out in zip(*hand, strict=True)
    )
