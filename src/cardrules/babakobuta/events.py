"""What a seat perceives in Babakobuta. Whatever it did not see is `None`."""

from attrs import frozen

from cardrules._core.values import Declined, Ended, Event
from cardrules.babakobuta._cards import Card, HandView, Wolf

__all__ = [
    "Arranged",
    "Attacked",
    "DayBegan",
    "Dealt",
    "Declined",
    "Drew",
    "DrewBlind",
    "Ended",
    "Opened",
    "Peeked",
    "Placed",
    "PlacedCard",
    "Reached",
    "StrawCounted",
    "Swapped",
    "Switched",
    "TookBack",
    "TurnedOutward",
    "WolfCame",
    "WolvesLaid",
]


@frozen
class WolvesLaid(Event):
    """The wolves lie face down in their row."""


@frozen
class Dealt(Event):
    """Both hands were dealt."""

    hands: tuple[HandView, ...]


@frozen
class Arranged(Event):
    """A referee set out a position."""

    hands: tuple[HandView, ...]
    wolves: tuple[Wolf, ...]
    arrows: tuple[int, ...]
    pigs: tuple[int, ...]


@frozen
class DayBegan(Event):
    """A day began."""

    day: int
    first: int


@frozen
class Drew(Event):
    """A seat drew the opponent's outward card at a position."""

    seat: int
    position: int
    card: Card | None


@frozen
class Reached(Event):
    """A seat chose to draw blind."""

    seat: int


@frozen
class DrewBlind(Event):
    """A seat got one of the opponent's inward cards."""

    seat: int
    card: Card


@frozen
class PlacedCard:
    """One set card. An inward one has no position."""

    position: int | None
    card: Card | None


@frozen
class Placed(Event):
    """A seat set two cards."""

    seat: int
    cards: tuple[PlacedCard, ...]


@frozen
class Opened(Event):
    """Each seat's set cards were turned up."""

    cards: tuple[tuple[Card, ...], ...]


@frozen
class Swapped(Event):
    """A seat exchanged the set cards."""

    seat: int


@frozen
class Peeked(Event):
    """The dreamer looked at two wolves."""

    seat: int
    positions: tuple[int, ...]
    wolves: tuple[Wolf | None, ...]
    arrows: tuple[int | None, ...]


@frozen
class TurnedOutward(Event):
    """The dreamer turned these inward cards outward."""

    seat: int
    cards: tuple[Card, ...]


@frozen
class Switched(Event):
    """The dreamer put the two wolves back, switched or not."""

    seat: int
    positions: tuple[int, ...]
    switched: bool | None


@frozen
class WolfCame(Event):
    """The day's wolf card was turned up."""

    position: int
    wolf: Wolf
    arrow: int


@frozen
class Attacked(Event):
    """A brother tried a seat's house, and took `lost` pigs."""

    seat: int
    strength: int
    lost: int


@frozen
class TookBack(Event):
    """A seat took the cards before it into its hand."""

    seat: int
    cards: tuple[Card, ...]
    outward: bool


@frozen
class StrawCounted(Event):
    """The pigs were equal, so each seat counted its straw."""

    straw: tuple[int, ...]


AnyEvent = (
    Arranged
    | Attacked
    | DayBegan
    | Dealt
    | Declined
    | Drew
    | DrewBlind
    | Ended
    | Opened
    | Peeked
    | Placed
    | Reached
    | StrawCounted
    | Swapped
    | Switched
    | TookBack
    | TurnedOutward
    | WolfCame
    | WolvesLaid
)
