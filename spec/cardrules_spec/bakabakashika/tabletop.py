"""The things on a Bakabakashika table."""

from dataclasses import dataclass, field

from cardrules_spec.asking import Room


@dataclass(eq=False)
class Card:
    """A card with two faces. Its name is what its back shows."""

    name: str
    front_inward: bool = True


@dataclass
class Pointing:
    """What everyone has seen happen in this call's pointing race."""

    discarded: list[int] = field(default_factory=list)
    pointed_at: set[int] = field(default_factory=set)
    gone_out: set[int] = field(default_factory=set)
    someone_was_right: bool = False
    wrong_pointer: int | None = None  # while its target thinks of a retort


@dataclass(kw_only=True)
class Tabletop(Room):
    players: int = 4
    bomb: bool = False
    genius: int | None = None  # the last game's
    fool: int | None = None
    one_winner_per_call: bool = False
    scramble: bool = True
    caller_may_misdeclare: bool = False

    seats: list[int] = field(init=False)
    hands: list[list[Card]] = field(init=False)
    slots: dict[int, Card] = field(default_factory=dict)  # the field
    dealt: bool = False
    caller: int | None = None
    last_call: str | None = None
    sealed: dict[int, int] = field(default_factory=dict)
    pointing: Pointing = field(default_factory=Pointing)
    owing: set[int] = field(default_factory=set)  # a deer shuffle

    def __post_init__(self) -> None:
        self.seats = list(range(self.players))
        self.hands = [[] for _ in self.seats]
        titled = {self.genius, self.fool}
        if titled != {None} and not (len(titled) == 2 and titled <= {*self.seats}):
            raise ValueError("genius and fool are two different seats, or are both None.")

    def seats_in(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.out]

    def drop_choices(self) -> None:
        self.sealed, self.pointing = {}, Pointing()

    def owe_shuffle(self, seat: int) -> None:
        self.owing.add(seat)
        self.tell("owes-shuffle", seat=seat)
