"""The things on a Babakobuta table."""

from dataclasses import dataclass, field

from cardrules_spec.asking import Room, Viewer

CARD_ORDER = ["straw", "wood", "brick", "swap", "dream"]


@dataclass(eq=False)
class House:
    """A house card. One side shows its name, and the other nothing."""

    name: str
    facing: int | None = None  # the seat that the named side is turned to
    shown_to: set[Viewer] = field(default_factory=set)  # who saw it, while it lies on the table


@dataclass(eq=False)
class Wolf:
    name: str
    arrow: int | None = None
    face_up: bool = False


@dataclass
class Player:
    seat: int
    pigs: int = 0
    hand: list[House] = field(default_factory=list)
    placed: list[House] = field(default_factory=list)

    @property
    def inward(self) -> list[House]:
        return in_card_order([card for card in self.hand if card.facing == self.seat])

    @property
    def outward(self) -> list[House]:
        return [card for card in self.hand if card.facing != self.seat]


@dataclass(kw_only=True)
class Tabletop(Room):
    swap_steals_dream: bool = False
    secret_switch: bool = False
    dream_always_costs: bool = False

    seats: list[int] = field(default_factory=lambda: [0, 1])
    players: list[Player] = field(default_factory=lambda: [Player(0), Player(1)])
    wolves: list[Wolf] = field(default_factory=list)
    day: int = 0
    first: int | None = None
    dreamer: int | None = None  # while it is looking at the wolves in `peeking`
    peeking: list[int] = field(default_factory=list)

    def opponent(self, player: Player) -> Player:
        return self.players[1 - player.seat]

    def first_and_second(self) -> list[Player]:
        assert self.first is not None
        return [self.players[self.first], self.players[1 - self.first]]


def in_card_order(cards: list[House]) -> list[House]:
    return sorted(cards, key=lambda card: CARD_ORDER.index(card.name))


def names(cards: list[House]) -> list[str]:
    return [card.name for card in cards]
