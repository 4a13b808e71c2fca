"""The bomb."""

from cardrules._core.chance import Chance
from cardrules._core.errors import IllegalAction
from cardrules.bakabakashika._cards import HAND_SIZE, NO_HAND
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import (
    Seats,
    including,
    replaced,
    with_cards,
    with_standing,
)
from cardrules.bakabakashika._rules.calls import after_taking
from cardrules.bakabakashika._rules.end import end_or_resume
from cardrules.bakabakashika._rules.setup import add_at_right, full_slots, take_from_field
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika.actions import Draw, Recall


def bomb_case(state: states.Scattering) -> str | None:
    """bomb.trigger"""
    # The clause by which the bomb goes off, or `None`. It needs the last game's fool to have just
    # gone out by a right point, so the fool is the last of `out`.
    options, others_out = state.board.options, state.board.out[:-1]
    if not options.bomb or state.holder != options.fool or state.caught is None:
        return None
    if not others_out:
        return "bomb.nobody-out"
    if state.caught == options.genius:
        return "bomb.three"
    return "bomb.one" if options.genius in others_out else "bomb.two"


def set_off(case: str, race: states.Race) -> State:
    """bomb.one, bomb.two, bomb.three, bomb.nobody-out"""
    # `case` is the clause that `bomb_case` gave, and `race` is what the going out has stopped.
    others_out, fool = race.board.out[:-1], race.board.out[-1]
    if case == "bomb.nobody-out":
        return end_or_resume(race)
    if case == "bomb.one":
        assert race.board.options.genius is not None
        return _bring_back(race, (race.board.options.genius,))
    if case == "bomb.two" and len(others_out) > 2:  # the fool must choose two
        return states.Recalling(race, (fool,))
    return _bring_back(race, others_out)


def recall(state: states.Recalling, action: Recall) -> State:
    """bomb.two"""
    if action.one == action.other or not {action.one, action.other} <= {*state.board.out[:-1]}:
        raise IllegalAction("bomb.two", "The fool recalls two other seats that are out.")
    return _bring_back(state.race, (action.one, action.other))


def _bring_back(race: states.Race, seats: Seats) -> State:
    """The fool takes the best rank that these seats held, and the ranks below close up."""
    *out, fool = race.board.out
    out[min(map(out.index, seats))] = fool
    still_out = tuple(seat for seat in out if seat not in seats)
    return end_or_resume(
        states.on_board(race, with_standing(race.board, still_out, race.board.owing))
    )


def draw_bag(state: states.Returning) -> Chance:
    return Chance(Draw, full_slots(state.board.field), HAND_SIZE, holder=state.holder)


def draw_new_hand(state: states.Returning, action: Draw) -> State:
    """bomb.return"""
    board, hand, field = state.board, NO_HAND, state.board.field
    for slot in action.items:
        card = field[slot]
        hand, field = add_at_right(hand, card), take_from_field(field, slot)
    board = with_cards(board, replaced(board.hands, state.holder, hand), field)
    return after_taking(with_standing(board, board.out, including(board.owing, state.holder)))
