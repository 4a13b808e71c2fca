"""What a seat has before it."""

from functools import cache, lru_cache
from typing import ClassVar, TypeVar

from attrs import evolve, frozen

from cardrules._core import values
from cardrules.babakobuta._cards import Card, HandView, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.states import ONLY, Board, State
from cardrules.babakobuta.actions import Asks

Seen = tuple[Card | None, ...]
Eyes = tuple[int, ...]  # the seats whose sight a view has


@frozen
class WolfView:
    """A place in the row of wolves. What cannot be seen is `None`."""

    face_up: bool  #: Whether its day has come.
    wolf: Wolf | None  #: Which card it is.
    arrow: int | None  #: The seat that it points at.


@frozen(slots=False)
class View(values.View[Asks]):
    """The public `View` is this, able to draw itself."""

    options: Options  #: The game's options.
    day: int  #: From 1; 0 during set-up.
    first: int | None  #: The day's first player, or `None` during set-up.
    pigs: tuple[int, ...]  #: By seat, how many it has.
    hands: tuple[HandView, ...]  #: By seat.
    #: By seat, the set cards that lie before it: two or none.
    placed: tuple[tuple[Card | None, ...], ...]
    wolves: tuple[WolfView, ...]  #: By position. It is empty until they are laid.
    peeking: tuple[int, ...]  #: The two positions that the dreamer is looking at, or none.

    _by_seat: ClassVar[tuple[str, ...]] = ("pigs", "hands", "placed")
    _seats: ClassVar[tuple[str, ...]] = ("first",)


V = TypeVar("V", bound=View)
_UNSEEN: list[Seen] = [(None,) * count for count in range(8)]
_FACE_DOWN, _ALL = WolfView(False, None, None), tuple(range(DAYS))
_wolf_view = cache(WolfView)


def eyes_of(seat: int | None) -> Eyes:
    return () if seat is None else ONLY[seat]


def view(kind: type[V], state: State, seat: int | None) -> V:
    return _view(kind, state, seat, eyes_of(seat))


def reveal(kind: type[V], state: State) -> V:
    return _view(kind, state, None, (0, 1))


def _view(kind: type[V], state: State, seat: int | None, eyes: Eyes) -> V:
    """setup.wolves, dream.peek"""
    # `kind` is the class of view to build, and `eyes` the seats whose sight it has.
    if type(state) is states.Forfeited:
        as_it_lay = _view(kind, state.left, seat, eyes)
        return evolve(as_it_lay, turn=state.turns[()], outcome=state.outcome)
    board, day = state.board, day_of(state)
    peeking: tuple[int, ...] = state.positions if type(state) is states.Switching else ()
    # The face-down wolves that it sees: a dreamer's two, or all of them with both seats' eyes.
    shown = peeking if state.seats == eyes else ()
    if len(eyes) == 2:
        shown = _ALL
    return kind(
        seat,
        state.turns[state.seats],
        state.outcome,
        board.options,
        day,
        board.first if day else None,
        board.pigs,
        hands_seen(state, eyes),
        _placed_seen(state, eyes),
        _wolves_seen(board, shown),
        peeking,
    )


def day_of(state: State) -> int:
    wolf_to_come = bool(state.seats) or type(state) is states.Reaching
    return state.board.face_up + wolf_to_come


def hands_seen(state: State, eyes: Eyes) -> tuple[HandView, ...]:
    """hand.sight"""
    if not isinstance(state, states.Holding):
        return (HandView((), ()),) * 2
    (inward_0, outward_0), (inward_1, outward_1) = state.hands
    sees_0, sees_1 = 0 in eyes, 1 in eyes
    return (
        HandView(
            inward_0 if sees_0 else _UNSEEN[len(inward_0)],
            outward_0 if sees_1 else _UNSEEN[len(outward_0)],
        ),
        HandView(
            inward_1 if sees_1 else _UNSEEN[len(inward_1)],
            outward_1 if sees_0 else _UNSEEN[len(outward_1)],
        ),
    )


def _placed_seen(state: State, eyes: Eyes) -> tuple[Seen, ...]:
    """set.show, open.reveal"""
    if isinstance(state, states.FirstSetting):
        # Only the second player has set. Its opponent sees both cards, and others those held
        # inward.
        first, shown = state.board.first, state.shown
        cards = state.facing if first in eyes else state.facing[:shown] + _UNSEEN[2 - shown]
        return (cards, ()) if first else ((), cards)
    return state.placed if isinstance(state, states.Open) else ((), ())


def _wolves_seen(board: Board, shown: tuple[int, ...]) -> tuple[WolfView, ...]:
    # The row as everyone sees it, with the wolves at the positions `shown` filled in too.
    wolves, arrows, face_up = board.wolves, board.arrows, board.face_up
    row = _row(wolves[:face_up], arrows[:face_up]) if wolves else ()
    if not shown:
        return row
    return tuple(
        _wolf_view(at < face_up, wolves[at], arrows[at] if arrows else None)
        if at in shown
        else seen
        for at, seen in enumerate(row)
    )


@lru_cache(2**12)
def _row(face_up: tuple[Wolf, ...], arrows: tuple[int, ...]) -> tuple[WolfView, ...]:
    come = [_wolf_view(True, *each) for each in zip(face_up, arrows, strict=True)]
    return (*come, *[_FACE_DOWN] * (DAYS - len(come)))
