"""What a seat has before it."""

from functools import lru_cache
from itertools import compress

from attrs import evolve, frozen

from cardrules._core import values
from cardrules._core.phase import turn_of
from cardrules.bakabakashika._cards import MAX_SLOTS, Card, Hand, Word
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._setup import full_slots
from cardrules.bakabakashika._states import Phase, Pointing, Retorting, Sealing

Seen = tuple[Card | None, ...]


@frozen
class HandView:
    """A hand's faces, by position from its holder's left. One that cannot be seen is `None`."""

    inward: tuple[Card | None, ...]
    outward: tuple[Card | None, ...]


@frozen
class FieldCard:
    """A card on the field. Only the all-seeing view knows which it is."""

    slot: int
    card: Card | None


@frozen
class View(values.View):
    """A Bakabakashika table, as one seat sees it."""

    options: Options
    caller: int | None
    call: Word | None  #: The latest call.
    hands: tuple[HandView, ...]  #: By seat.
    field: tuple[FieldCard, ...]  #: By rising slot.
    out: tuple[int, ...]  #: The seats that are out, the best rank first.
    owing: tuple[int, ...]  #: The seats that owe a deer shuffle.
    sealed: tuple[
        int | None, ...
    ]  #: By seat: the position that it has sealed, if it is the viewer.
    targets: tuple[int, ...]  #: The seats that may be pointed at, while pointing lasts.
    late: tuple[int, ...]  #: The targets at which a point would be late.
    pointer: int | None  #: The seat that pointed wrongly, while its target may retort.
    waiting: tuple[int, ...]  #: The seats that have yet to answer a race that has stopped.


_UNDERSIDES = [FieldCard(slot, None) for slot in range(MAX_SLOTS)]


def faces_seen(hand: Hand, holder: int, viewer: int | None) -> Seen:
    """hand.sight"""
    if viewer is None:
        return (None,) * len(hand.inward)
    return hand.inward if viewer == holder else hand.outward


@lru_cache(2**14)
def _hand_seen(hand: Hand, holder: int, viewer: int | None) -> HandView:
    faces, hidden = faces_seen(hand, holder, viewer), (None,) * len(hand.inward)
    return HandView(faces, hidden) if viewer == holder else HandView(hidden, faces)


def view(state: Phase, seat: int | None) -> View:
    board, race = state.board, state.race or state
    targets, fresh = (race.targets, race.fresh) if isinstance(race, Pointing) else ((), ())
    sealed: list[int | None] = [None] * len(board.hands)
    if isinstance(state, Sealing) and seat is not None:
        sealed[seat] = state.sealed[seat]
    return View(
        seat,
        turn_of(state),
        state.outcome,
        board.options,
        board.caller,
        board.call,
        tuple([_hand_seen(hand, holder, seat) for holder, hand in enumerate(board.hands)]),
        tuple(compress(_UNDERSIDES, board.field)),
        board.out,
        board.owing,
        tuple(sealed),
        targets,
        targets and tuple([target for target in targets if target not in fresh]),
        state.pointer if isinstance(state, Retorting) else None,
        state.race.seats if state.race else (),
    )


def reveal(state: Phase) -> View:
    board, public = state.board, view(state, None)
    return evolve(
        public,
        hands=tuple(HandView(*hand) for hand in board.hands),
        field=tuple(FieldCard(slot, board.field[slot]) for slot in full_slots(board.field)),
        sealed=state.sealed if isinstance(state, Sealing) else public.sealed,
    )
