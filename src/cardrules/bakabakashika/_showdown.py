"""Going out: declaring, pointing and retorting."""

from functools import cache

from cardrules._core.chance import Chance
from cardrules._core.errors import IllegalAction
from cardrules.bakabakashika._cards import NO_HAND, Cards, horses
from cardrules.bakabakashika._end import end_or_resume
from cardrules.bakabakashika._round import resume
from cardrules.bakabakashika._setup import bag_of, deer_shuffle, lay_on_field
from cardrules.bakabakashika._specials import bomb_case, set_off
from cardrules.bakabakashika._states import (
    Board,
    CallerShuffling,
    Declaring,
    Phase,
    Pointing,
    Retorting,
    Scattering,
    Seats,
    including,
    on_board,
    replaced,
    with_cards,
    with_standing,
    without,
)
from cardrules.bakabakashika.actions import (
    Declare,
    NoDeclare,
    NoPoint,
    NoRetort,
    Point,
    Retort,
    Scatter,
    Shuffle,
)

HORSE, NO_HORSE = True, False
BAKABAKASHIKA = (HORSE, NO_HORSE, HORSE, NO_HORSE, NO_HORSE)
BAKA = (HORSE, NO_HORSE, HORSE, NO_HORSE)


@cache
def reads_bakabakashika(inward: Cards) -> bool:
    """declare.pattern"""
    return horses(inward) == BAKABAKASHIKA


def declarations(state: Declaring, seat: int) -> tuple[Declare | NoDeclare, ...]:
    return _declarations(seat, state.board.hands[seat].inward)


@cache
def _declarations(seat: int, inward: Cards) -> tuple[Declare | NoDeclare, ...]:
    return (Declare(seat), NoDeclare(seat)) if reads_bakabakashika(inward) else (NoDeclare(seat),)


def no_declare(state: Declaring, action: NoDeclare) -> Phase:
    """declare.window"""
    return resume(Declaring(state.board, without(state.seats, action.seat)))


def declare(state: Declaring, action: Declare) -> Phase:
    """declare.pattern, declare.needs-pattern, declare.not-the-caller"""
    board, seat, waiting = state.board, action.seat, without(state.seats, action.seat)
    if not reads_bakabakashika(board.hands[seat].inward):
        raise IllegalAction(
            "declare.needs-pattern",
            "To declare, your own side must read horse, deer, horse, deer, deer.",
        )
    if seat == board.caller:
        return CallerShuffling(Declaring(with_standing(board, board.out, (seat,)), waiting))
    board = with_standing(board, (*board.out, seat), ())
    return Scattering(Declaring(board, waiting), seat, None)


def caller_shuffles(state: CallerShuffling, action: Shuffle) -> Phase:
    """declare.not-the-caller"""
    return resume(on_board(state.race, deer_shuffle(state.board, action)))


def points(state: Pointing, seat: int) -> tuple[Point | NoPoint, ...]:
    return _points(seat, state.targets)


@cache
def _points(seat: int, targets: Seats) -> tuple[Point | NoPoint, ...]:
    return (*(Point(seat, target) for target in without(targets, seat)), NoPoint(seat))


def no_point(state: Pointing, action: NoPoint | Point) -> Phase:
    """point.window"""
    waiting = without(state.seats, action.seat)
    return resume(Pointing(state.board, waiting, state.targets, state.fresh))


def point(state: Pointing, action: Point) -> Phase:
    """point.window, point.right, point.wrong, point.late"""
    board, seat, target = state.board, action.seat, action.target
    if target == seat or target not in state.targets:
        raise IllegalAction("point.window", "Point only at another seat that has just discarded.")
    if target not in state.fresh:
        return no_point(state, action)
    waiting, fresh = without(state.seats, seat), without(state.fresh, target)
    if not reads_baka(board.hands[target].outward):
        return Retorting(Pointing(board, waiting, state.targets, fresh), (target,), seat)
    fresh = () if board.options.one_winner_per_call else without(fresh, seat)
    race = Pointing(_go_out(board, seat, loser=target), waiting, state.targets, fresh)
    return Scattering(race, seat, target)


@cache
def reads_baka(outward: Cards) -> bool:
    """point.pattern"""
    return horses(outward[::-1]) == BAKA


def retorts(state: Retorting, seat: int) -> tuple[Retort | NoRetort, ...]:
    return _retorts(seat)


@cache
def _retorts(seat: int) -> tuple[Retort | NoRetort, ...]:
    return (Retort(seat), NoRetort(seat))


def retort(state: Retorting, action: Retort) -> Phase:
    """point.wrong, point.late, point.still-in"""
    race, seat, pointer = state.race, action.seat, state.pointer
    board = _go_out(race.board, seat, loser=pointer)
    race = Pointing(board, without(race.seats, seat), race.targets, without(race.fresh, pointer))
    return Scattering(race, seat, None)


def no_retort(state: Retorting, action: NoRetort) -> Phase:
    """point.wrong"""
    return resume(state.race)


def _go_out(board: Board, seat: int, loser: int) -> Board:
    """end.titles, out.scatter"""
    return with_standing(board, (*board.out, seat), including(without(board.owing, seat), loser))


def scatter_bag(state: Scattering) -> Chance:
    bag = bag_of(state.board.hands[state.holder])
    return Chance(Scatter, bag, len(bag), holder=state.holder)


def scatter(state: Scattering, action: Scatter) -> Phase:
    """out.scatter"""
    board = state.board
    hands = replaced(board.hands, state.holder, NO_HAND)
    race = on_board(state.race, with_cards(board, hands, lay_on_field(board.field, action.items)))
    if case := bomb_case(state):
        return set_off(case, race)
    return end_or_resume(race)
