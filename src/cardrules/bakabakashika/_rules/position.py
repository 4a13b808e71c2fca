"""Positions: setting a game out in mid-play, and describing one."""

from cardrules._core.errors import IllegalAction, both
from cardrules._core.positions import INWARD_MARK, check_conserved
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, MAX_SLOTS, RED, Card, Hand, backs
from cardrules.bakabakashika._rules.board import Board, seats_in
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import Calling, Dealing, State
from cardrules.bakabakashika.actions import Position

_PLURAL = {
    BLUE: both("blue horses", "青馬"),
    DEER: both("deer", "鹿鹿"),
    RED: both("red horses", "赤馬"),
}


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
            both(
                f"This position has {position.players} seats, and the game has {players}.",
                f"この局面は{position.players}人用ですが、ゲームは{players}人です。",
            ),
        ),
        (
            unnamed is not None,
            both(
                f"Seat {unnamed} has no hand, and is not out.",
                f"席{unnamed}は、手札がなく、上がってもいません。",
            ),
        ),
        (
            len(set(position.out)) < len(position.out),
            both("'out' names a seat twice.", "'out' に同じ席が2回あります。"),
        ),
        (
            position.caller not in named - {*position.out},
            both(
                "The caller must be a seat that is in.",
                "コーラーは、残っている席でなければなりません。",
            ),
        ),
        (
            len(position.field) > MAX_SLOTS,
            both(f"The field has {MAX_SLOTS} slots at most.", f"場の位置は{MAX_SLOTS}個までです。"),
        ),
    ):
        if wrong:
            raise IllegalAction("position.lawful", why)


def _check_laws(board: Board) -> None:
    """position.lawful"""
    for seat, hand in enumerate(board.hands):
        if len(hand.inward) != (size := 0 if seat in board.out else HAND_SIZE):
            raise IllegalAction(
                "law.hand-sizes",
                both(
                    f"Seat {seat} is {'in' if size else 'out'}, so it holds {size} cards, "
                    f"not {len(hand.inward)}.",
                    f"席{seat}の手札は{size}枚のはずですが、{len(hand.inward)}枚あります。",
                ),
            )
    cards = [*filter(None, board.field), *(card for hand in board.hands for card in backs(hand))]
    check_conserved("law.cards-conserved", cards, deck(len(board.hands)), _PLURAL)
    if len(seats_in(board)) < 2:
        raise IllegalAction(
            "law.one-is-left",
            both(
                "Only one seat is in, so this game is over.",
                "残っている席が1つだけなので、ゲームは終わっています。",
            ),
        )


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
