"""What a seat has before it."""

from attrs import frozen

from cardrules._core import values
from cardrules._core.phase import turn_of
from cardrules.babakobuta._cards import Card, Cards, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._states import (
    ChoosingFirst,
    FirstSetting,
    Holding,
    Open,
    Over,
    Phase,
    Switching,
)

Seen = tuple[Card | None, ...]
Eyes = tuple[int, ...]  # the seats whose sight a view has


@frozen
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


@frozen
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


_FACE_DOWN = WolfView(False, None, None)


def eyes_of(seat: int | None) -> Eyes:
    return () if seat is None else (seat,)


def view(state: Phase, seat: int | None) -> View:
    return _view(state, seat, eyes_of(seat))


def reveal(state: Phase) -> View:
    return _view(state, None, (0, 1))


def _view(state: Phase, seat: int | None, eyes: Eyes) -> View:
    board, day = state.board, day_of(state)
    return View(
        seat=seat,
        options=board.options,
        turn=turn_of(state),
        outcome=state.outcome,
        day=day,
        first=board.first if day else None,
        pigs=board.pigs,
        hands=hands_seen(state, eyes),
        placed=_placed_seen(state, eyes),
        wolves=_wolves_seen(state, eyes),
        peeking=state.positions if isinstance(state, Switching) else (),
    )


def day_of(state: Phase) -> int:
    wolf_to_come = isinstance(state, Holding) and not isinstance(state, ChoosingFirst | Over)
    return state.board.face_up + wolf_to_come


def seen(cards: Cards, visible: bool) -> Seen:
    return cards if visible else (None,) * len(cards)


def hands_seen(state: Phase, eyes: Eyes) -> tuple[HandView, ...]:
    """hand.sight"""
    if not isinstance(state, Holding):
        return (HandView((), ()),) * 2
    return tuple(
        HandView(seen(inward, holder in eyes), seen(outward, 1 - holder in eyes))
        for holder, (inward, outward) in enumerate(state.hands)
    )


def _placed_seen(state: Phase, eyes: Eyes) -> tuple[Seen, ...]:
    """set.show, open.reveal"""
    if isinstance(state, FirstSetting):
        first, shown = state.board.first, state.shown
        cards = state.facing[:shown] + seen(state.facing[shown:], first in eyes)
        return (cards, ()) if first else ((), cards)
    return state.placed if isinstance(state, Open) else ((), ())


def _wolves_seen(state: Phase, eyes: Eyes) -> tuple[WolfView, ...]:
    """setup.wolves, dream.peek"""
    board = state.board
    dreaming = state.positions if isinstance(state, Switching) and state.seats == eyes else ()
    arrows = board.arrows or (None,) * len(board.wolves)
    return tuple(
        WolfView(position < board.face_up, wolf, arrows[position])
        if position < board.face_up or position in dreaming or len(eyes) == 2
        else _FACE_DOWN
        for position, wolf in enumerate(board.wolves)
    )
