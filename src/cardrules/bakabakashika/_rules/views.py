"""What a seat has before it."""

from functools import lru_cache
from itertools import compress, repeat
from typing import ClassVar, TypeVar

from attrs import evolve, frozen

from cardrules._core import values
from cardrules.bakabakashika._cards import MAX_SLOTS, Card, Hand, Word
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.board import Seats, replaced
from cardrules.bakabakashika._rules.going_out import is_late
from cardrules.bakabakashika._rules.setup import full_slots
from cardrules.bakabakashika._rules.states import Pointing, Retorting, Scrambling, Sealing, State
from cardrules.bakabakashika.actions import Asks

Seen = tuple[Card | None, ...]


@frozen
class HandView:
    """A hand's faces, by position from its holder's left. One that cannot be seen is `None`."""

    inward: tuple[Card | None, ...]  #: The faces that its holder sees.
    outward: tuple[Card | None, ...]  #: The faces that every other seat sees.


@frozen
class FieldCard:
    """A card on the field. Only the all-seeing view knows which it is."""

    slot: int  #: Where it lies.
    card: Card | None  #: Its back, which is `None` except in the all-seeing view.


@frozen(slots=False)
class View(values.View[Asks]):
    """The public `View` is this, able to draw itself."""

    options: Options  #: The game's options.
    caller: int | None  #: The seat whose call it is, or `None` during set-up.
    call: Word | None  #: The latest call, or `None` before the first.
    hands: tuple[HandView, ...]  #: By seat. A seat that is out has an empty one.
    field: tuple[FieldCard, ...]  #: The cards on the field, by rising slot.
    out: tuple[int, ...]  #: The seats that are out, the best rank first.
    owing: tuple[int, ...]  #: The seats that owe a deer shuffle, rising.
    #: By seat: the position that it has sealed, if it is the viewer.
    sealed: tuple[int | None, ...]
    #: The seats that discarded in this call, rising, even if they have since gone out. It is empty
    #: except from the last discard until the pointing race or the scramble is over.
    targets: tuple[int, ...]
    late: tuple[int, ...]  #: Those of `targets` at which a point would now be late.
    pointer: int | None  #: The seat that pointed wrongly, while its target may retort.
    #: While a retort, a recall or chance has stopped a race or a scramble: the seats that have yet
    #: to answer or finish it, rising. It is empty at all other times.
    waiting: tuple[int, ...]

    _by_seat: ClassVar[tuple[str, ...]] = ("hands", "sealed")
    _seats: ClassVar[tuple[str, ...]] = (
        "caller",
        "out",
        "owing",
        "targets",
        "late",
        "pointer",
        "waiting",
    )


V = TypeVar("V", bound=View)
_NOBODY: Seats = ()
_NOTHING_SEALED: list[tuple[int | None, ...]] = [(None,) * players for players in range(9)]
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


def view(kind: type[V], state: State, seat: int | None) -> V:
    # `kind` is the class of view to build. Its fields are given in order, which is quicker.
    options, caller, call, hands, field, out, owing = state.board
    race = state.race or state  # the race that has stopped, or else this phase
    sealed = _NOTHING_SEALED[len(hands)]
    targets = late = _NOBODY
    if type(race) is Pointing or type(race) is Scrambling:
        targets = race.points.targets
        if race.points.pointed_at or options.scramble:  # or else nothing can be late yet
            late = tuple([target for target in targets if is_late(race, target)])
    elif isinstance(state, Sealing) and seat is not None and seat not in state.seats:
        sealed = replaced(sealed, seat, state.sealed[seat])  # a seat sees only its own choice
    return kind(
        seat,
        state.turns[state.seats],
        state.outcome,
        options,
        caller,
        call,
        tuple(map(_hand_seen, hands, range(len(hands)), repeat(seat))),
        tuple(compress(_UNDERSIDES, field)),  # an unknown card for each full slot
        out,
        owing,
        sealed,
        targets,
        late,
        state.pointer if type(state) is Retorting else None,
        _NOBODY if race is state else race.seats,  # who is waiting for the race to go on
    )


def reveal(kind: type[V], state: State) -> V:
    board, public = state.board, view(kind, state, None)
    return evolve(
        public,
        hands=tuple(HandView(*hand) for hand in board.hands),
        field=tuple(FieldCard(slot, board.field[slot]) for slot in full_slots(board.field)),
        sealed=state.sealed if isinstance(state, Sealing) else public.sealed,
    )
