"""Positions: setting a game out in mid-play, and describing one."""

from cardrules._core.errors import IllegalAction
from cardrules._core.language import Message
from cardrules._core.refereeing import INWARD_MARK, check_conserved, unlawful
from cardrules.babakobuta._cards import ATTACK, NAMES, Card, Hand
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS, PIGS, WOLF_CARDS
from cardrules.babakobuta._rules.states import ONLY, Board, Drawing, Hands, LayingWolves, State
from cardrules.babakobuta.actions import Position

_PLURAL = {card: Message("{card} card(s)", card=name) for card, name in NAMES.items()}


def arrange(state: LayingWolves, action: Position) -> State:
    """position.at-rest"""
    _check_parts(action)
    hands, pigs = (_hand(action.hands[0]), _hand(action.hands[1])), (action.pigs[0], action.pigs[1])
    board = Board(
        state.board.options, action.wolves, action.arrows, action.day - 1, pigs, action.first
    )
    _check_laws(board, hands)
    return Drawing(board, hands, ONLY[action.first])


def _hand(words: tuple[str, ...]) -> Hand:
    inward = (Card(word.removesuffix(INWARD_MARK)) for word in words if word.endswith(INWARD_MARK))
    return tuple(inward), tuple(Card(word) for word in words if not word.endswith(INWARD_MARK))


def _check_parts(position: Position) -> None:
    """position.lawful"""
    if not 1 <= position.day <= DAYS:
        raise unlawful(Message("'day' runs from 1 to {days}.", days=DAYS))
    if position.first > 1:
        raise unlawful(Message("'first' is seat 0 or seat 1."))
    if max(position.arrows) > 1:
        raise unlawful(Message("Each of 'arrows' is seat 0 or seat 1."))
    if max(position.pigs) > max(PIGS):
        raise unlawful(Message("A player has {most} pigs at most.", most=max(PIGS)))
    if 0 in position.pigs:
        raise unlawful(Message("A player has no pigs, so this game is over."))
    if ATTACK.keys().isdisjoint(position.wolves[position.day - 1 :]):
        raise unlawful(Message("No brother is still to come, so this game is over."))


def _check_laws(board: Board, hands: Hands) -> None:
    """position.lawful"""
    held = [inward + outward for inward, outward in hands]
    for seat, cards in enumerate(held):
        if len(cards) != 6:
            raise IllegalAction(
                "law.hand-sizes",
                Message("Seat {seat} holds 6 cards, not {count}.", seat=seat, count=len(cards)),
            )
    check_conserved("law.cards-conserved", held[0] + held[1], HOUSE_CARDS, _PLURAL)
    check_conserved("law.wolves-conserved", board.wolves, WOLF_CARDS, _PLURAL)
    if board.face_up and board.first != (due := board.arrows[board.face_up - 1]):  # after day 1
        raise IllegalAction(
            "law.first-follows-arrow",
            Message("Yesterday's arrow points at seat {due}, so it is first.", due=due),
        )


def describe(state: State) -> Position | None:
    # Only the moment of a day's first draw can be written as a position.
    board = state.board
    if not isinstance(state, Drawing) or state.seats != (board.first,):
        return None
    hands = tuple(map(written, state.hands))
    return Position(hands, board.wolves, board.arrows, board.face_up + 1, board.pigs, board.first)


def written(hand: Hand) -> tuple[str, ...]:
    inward, outward = hand
    return (*outward, *(card + INWARD_MARK for card in inward))
