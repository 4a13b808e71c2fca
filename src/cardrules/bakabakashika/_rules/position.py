"""Positions: setting a game out in mid-play, and describing one."""

from cardrules._core.errors import IllegalAction
from cardrules._core.positions import INWARD_MARK, check_conserved
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, MAX_SLOTS, RED, Card, Hand, backs
from cardrules.bakabakashika._rules.board import Board, seats_in
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import Calling, Dealing, State
from cardrules.bakabakashika.actions import Position

_PLURAL = {BLUE: "blue horses", DEER: "deer", RED: "red horses"}


def arrange(state: Dealing, action: Position) -> State:
    """position.at-rest"""
    options = state.board.options
    _check_parts(action, options.players)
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
    named = {*position.out, *(seat for seat, hand in enumerate(position.hands) if hand)}
    unnamed = min(set(range(players)) - named, default=None)
    for wrong, why in (
        (
            position.players != players,
            f"This position has {position.players} seats, and the game has {players}.",
        ),
        (unnamed is not None, f"Seat {unnamed} has no hand, and is not out."),
        (len(set(position.out)) < len(position.out), "'out' names a seat twice."),
        (position.caller not in named - {*position.out}, "The caller must be a seat that is in."),
        (len(position.field) > MAX_SLOTS, f"The field has {MAX_SLOTS} slots at most."),
    ):
        if wrong:
            raise IllegalAction("position.lawful", why)


def _check_laws(board: Board) -> None:
    """position.lawful"""
    for seat, hand in enumerate(board.hands):
        if len(hand.inward) != (size := 0 if seat in board.out else HAND_SIZE):
            raise IllegalAction(
                "law.hand-sizes",
                f"Seat {seat} is {'in' if size else 'out'}, so it holds {size} cards, "
                f"not {len(hand.inward)}.",
            )
    cards = [*filter(None, board.field), *(card for hand in board.hands for card in backs(hand))]
    check_conserved("law.cards-conserved", cards, deck(len(board.hands)), _PLURAL)
    if len(seats_in(board)) < 2:
        raise IllegalAction("law.one-is-left", "Only one seat is in, so this game is over.")


def describe(state: State) -> Position | None:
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
