"""What a seat perceives in Babakobuta. Whatever it did not see is `None`."""

from typing import Literal

from attrs import frozen

from cardrules._core.values import Declined, Ended, Event, Forfeited
from cardrules.babakobuta._cards import Card, HandView, Wolf

__all__ = [
    "AnyEvent",
    "Arranged",
    "Attacked",
    "DayBegan",
    "Dealt",
    "Declined",
    "Drew",
    "DrewBlind",
    "Ended",
    "Forfeited",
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

    hands: tuple[HandView, ...]  #: By seat, as the viewer sees them.


@frozen
class Arranged(Event):
    """A referee set out a position."""

    hands: tuple[HandView, ...]  #: By seat, as the viewer sees them.
    wolves: tuple[Wolf, ...]  #: The face-up wolf cards, from position 0.
    arrows: tuple[int, ...]  #: The seats that their arrows point at.
    pigs: tuple[int, ...]  #: By seat, how many it has.


@frozen
class DayBegan(Event):
    """A day began."""

    day: int  #: From 1.
    first: int  #: The day's first player.


@frozen
class Drew(Event):
    """A seat drew the opponent's outward card at a position."""

    seat: int  #: The drawer.
    position: int  #: Where the card was, before the hand closed up.
    card: Card | None  #: Which it was, if the viewer is the drawer.


@frozen
class Reached(Event):
    """A seat chose to draw blind."""

    seat: int  #: The drawer.


@frozen
class DrewBlind(Event):
    """A seat got one of the opponent's inward cards."""

    seat: int  #: The drawer.
    card: Card  #: Which it got. Everyone is told.


@frozen
class PlacedCard:
    """One set card. An inward one has no position."""

    position: int | None  #: Where it was held outward, or `None` if it was held inward.
    card: Card | None  #: Which it is. An outward one is known only to the opponent.


@frozen
class Placed(Event):
    """A seat set two cards."""

    seat: int  #: The seat that set them.
    cards: tuple[PlacedCard, ...]  #: The two, in the order of the step's words.


@frozen
class Opened(Event):
    """Each seat's set cards were turned up."""

    cards: tuple[tuple[Card, ...], ...]  #: By seat, the two cards that it set.


@frozen
class Swapped(Event):
    """A seat exchanged the set cards."""

    seat: int  #: The seat that set the swap pair.


@frozen
class Peeked(Event):
    """The dreamer looked at two wolves."""

    seat: int  #: The dreamer.
    positions: tuple[int, ...]  #: The two positions, rising.
    wolves: tuple[Wolf | None, ...]  #: What lay there, if the viewer is the dreamer.
    arrows: tuple[int | None, ...]  #: The seats that their arrows point at, likewise.


@frozen
class TurnedOutward(Event):
    """The dreamer turned these inward cards outward."""

    seat: int  #: The dreamer.
    cards: tuple[Card, ...]  #: In card order. They go to the end of its outward cards.


@frozen
class Switched(Event):
    """The dreamer put the two wolves back, switched or not."""

    seat: int  #: The dreamer.
    positions: tuple[int, ...]  #: The two positions, rising.
    switched: bool | None  #: Whether they changed places, unless `secret_switch` hides that.


@frozen
class WolfCame(Event):
    """The day's wolf card was turned up."""

    position: int  #: Its place in the row.
    wolf: Wolf  #: Which card it is.
    arrow: int  #: The seat that it points at, which is first tomorrow.


@frozen
class Attacked(Event):
    """A brother tried a seat's house, and took `lost` pigs."""

    seat: int  #: The seat attacked.
    strength: int  #: Of its house, or 0 if it had none.
    lost: int  #: How many pigs were eaten.


@frozen
class TookBack(Event):
    """A seat took the cards before it into its hand."""

    seat: int  #: The seat that took them.
    cards: tuple[Card, ...]  #: The two cards.
    outward: bool  #: Whether they went outward, as a pair does.


@frozen
class StrawCounted(Event):
    """The pigs were equal, so each seat counted its straw."""

    straw: tuple[int, ...]  #: By seat, how much it had in its hand.


#: Any of these events. A `match` over it can end in `assert_never`.
AnyEvent = (
    Arranged
    | Attacked
    | DayBegan
    | Dealt
    | Declined[Literal["swap", "peek"]]
    | Drew
    | DrewBlind
    | Ended
    | Forfeited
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
