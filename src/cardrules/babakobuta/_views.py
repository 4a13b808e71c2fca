"""What a seat has before it."""

from functools import cache, lru_cache
from typing import Any

from attrs import frozen

from cardrules._core import values
from cardrules.babakobuta._cards import Card, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._setup import DAYS
from cardrules.babakobuta._states import (
    ONLY,
    FirstSetting,
    Holding,
    Open,
    Phase,
    Reaching,
    Switching,
)

Seen = tuple[Card | None, ...]
Eyes = tuple[int, ...]  # the seats whose sight a view has


@frozen(slots=False)
class HandView:
    """A hand. A card that cannot be seen is `None`."""

    inward: tuple[Card | None, ...]  #: In card order.
    outward: tuple[Card | None, ...]  #: By position.


@frozen
class WolfView:
    """A place in the row of wolves. What cannot be seen is `None`."""

    face_up: bool
    wolf: Wolf | None
    arrow: int | None  #: The seat that it points at.


@frozen(slots=False)
class View(values.View):
    """A Babakobuta table, as one seat sees it."""

    options: Options
    day: int  #: From 1; 0 during set-up.
    first: int | None  #: The day's first player.
    pigs: tuple[int, ...]  #: By seat.
    hands: tuple[HandView, ...]  #: By seat.
    placed: tuple[tuple[Card | None, ...], ...]  #: The set cards before each seat.
    wolves: tuple[WolfView, ...]  #: By position.
    peeking: tuple[int, ...]  #: The positions that the dreamer is looking at.


_UNSEEN: list[Any] = [(None,) * count for count in range(8)]
_FACE_DOWN, _ALL = WolfView(False, None, None), tuple(range(DAYS))
_wolf_view = cache(WolfView)


def eyes_of(seat: int | None) -> Eyes:
    return () if seat is None else ONLY[seat]


def view(state: Phase, seat: int | None) -> View:
    return _view(state, seat, eyes_of(seat))


def reveal(state: Phase) -> View:
    return _view(state, None, (0, 1))


def _view(state: Phase, seat: int | None, eyes: Eyes) -> View:
    """setup.wolves, dream.peek"""
    board, day = state.board, day_of(state)
    peeking = state.positions if type(state) is Switching else ()
    shown = _ALL if len(eyes) == 2 else peeking if state.seats == eyes else ()
    return View(
        seat,
        state.turns[state.seats],
        state.outcome,
        board.options,
        day,
        board.first if day else None,
        board.pigs,
        hands_seen(state, eyes),
        _placed_seen(state, eyes),
        _wolves_seen(board.wolves, board.arrows, board.face_up, shown),
        peeking,
    )


def day_of(state: Phase) -> int:
    wolf_to_come = bool(state.seats) or type(state) is Reaching
    return state.board.face_up + wolf_to_come


def hands_seen(state: Phase, eyes: Eyes) -> tuple[HandView, ...]:
    """hand.sight"""
    if not isinstance(state, Holding):
        return (HandView((), ()),) * 2
    (inward_0, outward_0), (inward_1, outward_1) = state.hands
    if 0 not in eyes:
        inward_0, outward_1 = _UNSEEN[len(inward_0)], _UNSEEN[len(outward_1)]
    if 1 not in eyes:
        inward_1, outward_0 = _UNSEEN[len(inward_1)], _UNSEEN[len(outward_0)]
    return HandView(inward_0, outward_0), HandView(inward_1, outward_1)


def _placed_seen(state: Phase, eyes: Eyes) -> tuple[Seen, ...]:
    """set.show, open.reveal"""
    if isinstance(state, FirstSetting):
        first, shown = state.board.first, state.shown
        cards = state.facing if first in eyes else state.facing[:shown] + _UNSEEN[2 - shown]
        return (cards, ()) if first else ((), cards)
    return state.placed if isinstance(state, Open) else ((), ())


@lru_cache(2**8)
def _wolves_seen(
    wolves: tuple[Wolf, ...], arrows: tuple[int, ...], face_up: int, shown: tuple[int, ...]
) -> tuple[WolfView, ...]:
    return tuple(
        [
            _wolf_view(at < face_up, wolf, arrows[at] if arrows else None)
            if at < face_up or at in shown
            else _FACE_DOWN
            for at, wolf in enumerate(wolves)
        ]
    )
