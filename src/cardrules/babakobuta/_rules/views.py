"""What a seat has before it."""

from functools import cache, lru_cache
from typing import TypeVar

from attrs import frozen

from cardrules._core import values
from cardrules.babakobuta._cards import Card, HandView, Wolf
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.states import ONLY, State

Seen = tuple[Card | None, ...]
Eyes = tuple[int, ...]  # the seats whose sight a view has


@frozen
class WolfView:
    """A place in the row of wolves. What cannot be seen is `None`."""

    face_up: bool
    wolf: Wolf | None
    arrow: int | None  #: The seat that it points at.


@frozen(slots=False)
class View(values.View):
    """The public `View` is this, able to draw itself."""

    options: Options
    day: int  #: From 1; 0 during set-up.
    first: int | None  #: The day's first player.
    pigs: tuple[int, ...]  #: By seat.
    hands: tuple[HandView, ...]  #: By seat.
    placed: tuple[tuple[Card | None, ...], ...]  #: The set cards before each seat.
    wolves: tuple[WolfView, ...]  #: By position.
    peeking: tuple[int, ...]  #: The positions that the dreamer is looking at.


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
    board, day = state.board, day_of(state)
    peeking = state.positions if type(state) is states.Switching else ()
    shown = _ALL if len(eyes) == 2 else peeking if state.seats == eyes else ()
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
        _wolves_seen(board.wolves, board.arrows, board.face_up, shown),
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
        first, shown = state.board.first, state.shown
        cards = state.facing if first in eyes else state.facing[:shown] + _UNSEEN[2 - shown]
        return (cards, ()) if first else ((), cards)
    return state.placed if isinstance(state, states.Open) else ((), ())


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
