"""Positions: setting a game out in mid-play, and describing one."""

from cardrules._core.errors import IllegalAction, both
from cardrules._core.positions import INWARD_MARK, check_conserved
from cardrules.babakobuta._cards import ATTACK, JAPANESE, Card, Hand, Wolf
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS, PIGS, WOLF_CARDS
from cardrules.babakobuta._rules.states import ONLY, Board, Drawing, Hands, LayingWolves, State
from cardrules.babakobuta.actions import Position

_PLURAL: dict[str, str] = {
    card: both(f"{card} card(s)", f"{JAPANESE[card]}") for card in (*Card, *Wolf)
}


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
    for wrong, why in (
        (
            not 1 <= position.day <= DAYS,
            both(f"'day' runs from 1 to {DAYS}.", f"'day' は1から{DAYS}までです。"),
        ),
        (position.first > 1, both("'first' is seat 0 or seat 1.", "'first' は席0か席1です。")),
        (
            max(position.arrows) > 1,
            both("Each of 'arrows' is seat 0 or seat 1.", "'arrows' は、どれも席0か席1です。"),
        ),
        (
            max(position.pigs) > max(PIGS),
            both(f"A player has {max(PIGS)} pigs at most.", f"コブタは{max(PIGS)}匹までです。"),
        ),
        (
            0 in position.pigs,
            both(
                "A player has no pigs, so this game is over.",
                "コブタのいないプレイヤーがいるので、ゲームは終わっています。",
            ),
        ),
        (
            ATTACK.keys().isdisjoint(position.wolves[position.day - 1 :]),
            both(
                "No brother is still to come, so this game is over.",
                "兄弟が全員来たあとなので、ゲームは終わっています。",
            ),
        ),
    ):
        if wrong:
            raise IllegalAction("position.lawful", why)


def _check_laws(board: Board, hands: Hands) -> None:
    """position.lawful"""
    held = [inward + outward for inward, outward in hands]
    for seat, cards in enumerate(held):
        if len(cards) != 6:
            raise IllegalAction(
                "law.hand-sizes",
                both(
                    f"Seat {seat} holds 6 cards, not {len(cards)}.",
                    f"席{seat}の手札は6枚のはずですが、{len(cards)}枚あります。",
                ),
            )
    check_conserved("law.cards-conserved", held[0] + held[1], HOUSE_CARDS, _PLURAL)
    check_conserved("law.wolves-conserved", board.wolves, WOLF_CARDS, _PLURAL)
    if board.face_up and board.first != (due := board.arrows[board.face_up - 1]):
        raise IllegalAction(
            "law.first-follows-arrow",
            both(
                f"Yesterday's arrow points at seat {due}, so it is first.",
                f"前の日の矢印が席{due}を指しているので、先攻は席{due}です。",
            ),
        )


def describe(state: State) -> Position | None:
    board = state.board
    if not isinstance(state, Drawing) or state.seats != (board.first,):
        return None
    hands = tuple(map(written, state.hands))
    return Position(hands, board.wolves, board.arrows, board.face_up + 1, board.pigs, board.first)


def written(hand: Hand) -> tuple[str, ...]:
    inward, outward = hand
    return (*outward, *(card + INWARD_MARK for card in inward))
