"""Where Babakobuta's cards lie: the two players face each other across the row of wolves.

The places are `hands.SEAT.outward.N`, `hands.SEAT.inward.N`, `placed.SEAT.N`, `pigs.SEAT.N` and
`wolves.N`.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._drawing.layout import Layout, Movement, Pick, numbered, turning_over
from cardrules._drawing.scene import HIDDEN, Group, Row, Scene, Tile
from cardrules.babakobuta import events
from cardrules.babakobuta._art import ART
from cardrules.babakobuta._cards import MOST_INWARD, MOST_OUTWARD, NAMES, Card
from cardrules.babakobuta._names import ending, name
from cardrules.babakobuta._rules.setup import DAYS, PIGS
from cardrules.babakobuta._rules.views import Seen, View, WolfView

_DAY_NUMBERS = tuple(str(day) for day in range(1, DAYS + 1))


class BabakobutaLayout(Layout[View]):
    art = ART
    names = NAMES

    def scene(
        self, view: View, say: Voice, *, for_element: bool = False, all_seeing: bool = False
    ) -> Scene:
        """Lay out a view: the far seat, the wolves, and the near seat.

        The set cards lie beside each hand or, `for_element`, in the middle. `all_seeing` changes
        nothing in this game.
        """
        near = _near_seat(view)
        far = 1 - near
        theirs, ours = _hand(view, far, say.lang), _hand(view, near, say.lang)
        middle = [_wolves(view.wolves, view.peeking, view.day, near, say.lang)]
        if for_element:  # as on a real table: outward cards nearest the middle, and set ones in it
            theirs.reverse()
            for seat in (far, near):
                title = say("{whose} set", whose=say.whose(seat))
                middle.append(_placed(view.placed[seat], seat, title, say.lang))
        else:
            theirs.append(_placed(view.placed[far], far, say("set"), say.lang))
            ours.append(_placed(view.placed[near], near, say("set"), say.lang))
        rows = (
            _player(view, far, theirs, say),
            Row(say("Wolves"), tuple(middle)),
            _player(view, near, ours, say),
        )
        return Scene(_headline(view, say), rows)

    def picks(self, view: View, verb: str) -> Iterator[Pick]:
        """List the cards that stand for words of the viewer's moves with this verb."""
        match verb:
            case "draw" | "set":
                # A seat sets its own cards, and draws its opponent's.
                seat = _near_seat(view) if verb == "set" else 1 - _near_seat(view)
                hand = view.hands[seat]
                for at in range(len(hand.outward)):
                    yield Pick(f"hands.{seat}.outward.{at}", str(at))
                for at, card in enumerate(hand.inward):
                    yield Pick(f"hands.{seat}.inward.{at}", str(card) if verb == "set" else "blind")
            case "peek":
                for at in range(len(view.wolves)):
                    yield Pick(f"wolves.{at}", str(at))

    def movements(self, event: Event) -> list[Movement]:
        """List how an event moves the cards. A place that ends in a dot is wherever one lands."""
        # Inward cards have no order, so it is always the first that is seen to go.
        match event:
            case events.Drew(seat, position):
                return [Movement(f"hands.{1 - seat}.outward.{position}", f"hands.{seat}.inward.")]
            case events.DrewBlind(seat):
                return [Movement(f"hands.{1 - seat}.inward.0", f"hands.{seat}.inward.")]
            case events.Placed(seat, cards):
                moved = []
                for at, card in enumerate(cards):
                    source = "inward.0" if card.position is None else f"outward.{card.position}"
                    moved.append(Movement(f"hands.{seat}.{source}", f"placed.{seat}.{at}"))
                return moved
            case events.Swapped():
                return [
                    Movement(f"placed.{seat}.{at}", f"placed.{1 - seat}.{at}")
                    for seat in (0, 1)
                    for at in (0, 1)
                ]
            case events.TookBack(seat=seat, outward=outward):  # one card stands for the pair
                row = "outward" if outward else "inward"
                return [Movement(f"placed.{seat}.0", f"hands.{seat}.{row}.")]
            case events.Switched(positions=(one, other), switched=True):
                return [
                    Movement(f"wolves.{one}", f"wolves.{other}"),
                    Movement(f"wolves.{other}", f"wolves.{one}"),
                ]
            case events.Peeked(positions=positions):
                return [turning_over(f"wolves.{position}") for position in positions]
            case events.WolfCame(position):
                return [turning_over(f"wolves.{position}")]
        return []


def _near_seat(view: View) -> int:
    """Give the seat at the bottom of the picture. An onlooker sits behind seat 0."""
    return 0 if view.seat is None else view.seat


def _headline(view: View, say: Voice) -> str:
    if view.outcome:
        return ending(view.outcome, say)
    return say("Day {day}", day=view.day) if view.day else say("Set-up")


def _hand(view: View, seat: int, lang: str) -> list[Group]:
    hand = view.hands[seat]
    return [_outward(hand.outward, seat, _near_seat(view), lang), _inward(hand.inward, seat, lang)]


def _player(view: View, seat: int, cards: list[Group], say: Voice) -> Row:
    order = say("first") if seat == view.first else say("second")
    notes = () if view.first is None else (order,)
    return Row(say.title(seat), (_pigs(view.pigs[seat], seat, say.lang), *cards), notes, seat)


@cache
def _pigs(pigs: int, seat: int, lang: str) -> Group:
    """Lay out a seat's pigs, with an outline for each that it has lost."""
    say = Voice(lang)
    tiles = tuple(
        Tile("pig", say("pig"), f"pigs.{seat}.{at}")
        if at < pigs
        else Tile("no-pig", "", f"pigs.{seat}.{at}")
        for at in range(PIGS[seat])
    )
    return Group(say("pigs"), tiles, tokens=True)


def _tile(card: Card | None, lang: str, place: str, label: str = "") -> Tile:
    return Tile(card or HIDDEN, name(card, Voice(lang)), place, label)


@lru_cache(2**12)
def _outward(cards: Seen, seat: int, near: int, lang: str) -> Group:
    places = numbered(f"hands.{seat}.outward", MOST_OUTWARD)
    tiles = [_tile(card, lang, places[at], str(at)) for at, card in enumerate(cards)]
    if seat != near:  # from across the table, a hand is seen in mirror image
        tiles.reverse()
        filled, empty = places[: len(tiles)], places[len(tiles) :]
        places = (*reversed(filled), *empty)
    return Group(Voice(lang)("outward"), tuple(tiles), places, in_use=max(1, len(tiles)))


@cache
def _inward(cards: Seen, seat: int, lang: str) -> Group:
    places = numbered(f"hands.{seat}.inward", MOST_INWARD)
    tiles = tuple(_tile(card, lang, places[at]) for at, card in enumerate(cards))
    return Group(Voice(lang)("inward"), tiles, places, in_use=max(1, len(tiles)))


@lru_cache(2**12)
def _placed(cards: Seen, seat: int, title: str, lang: str) -> Group:
    """Lay out the two cards that a seat has set."""
    places = numbered(f"placed.{seat}", 2)
    tiles = tuple(_tile(card, lang, places[at]) for at, card in enumerate(cards))
    return Group(title, tiles, places, in_use=len(places))


@lru_cache(2**12)
def _wolves(
    wolves: tuple[WolfView, ...], peeking: tuple[int, ...], day: int, near: int, lang: str
) -> Group:
    """Lay out the row of wolves, each with an arrow up or down to the seat that it points at."""
    say = Voice(lang)
    arrows = {near: "↓", 1 - near: "↑", None: ""}
    places = numbered("wolves", DAYS)
    tiles = tuple(
        Tile(
            face=each.wolf or HIDDEN,
            word=name(each.wolf, say),
            place=places[at],
            label=str(at),
            note=arrows[each.arrow],
            marked=at in peeking,
        )
        for at, each in enumerate(wolves)
    )
    today = (f"wolves.{day - 1}", say("today"))
    return Group("", tiles, places, in_use=DAYS, spotlight=today, labels=_DAY_NUMBERS)


LAYOUT = BabakobutaLayout()
