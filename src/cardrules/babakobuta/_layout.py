"""A view, laid out as the table that it shows."""

from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._drawing.layout import Layout, Movement, turning_over
from cardrules._drawing.scene import HIDDEN, Group, Row, Scene, Tile
from cardrules.babakobuta import events
from cardrules.babakobuta._art import ART
from cardrules.babakobuta._cards import NAMES, Card, Wolf
from cardrules.babakobuta._names import ending, name
from cardrules.babakobuta._rules.setup import PIGS
from cardrules.babakobuta._rules.views import View


def scene(view: View, say: Voice) -> Scene:
    near = view.seat or 0
    rows = (_player(view, 1 - near, say), _wolves(view, say), _player(view, near, say))
    if view.outcome:
        return Scene(ending(view.outcome, say), rows)
    day = say("Day {day}", day=view.day) if view.day else say("Set-up")
    return Scene(day, rows)


def _tile(card: Card | Wolf | None, say: Voice, place: str, label: str = "") -> Tile:
    return Tile(card or HIDDEN, name(card, say), place, label)


def _player(view: View, seat: int, say: Voice) -> Row:
    hand = view.hands[seat]
    across = seat != (view.seat or 0)
    outward = [
        _tile(card, say, f"hands.{seat}.outward.{at}", str(at))
        for at, card in enumerate(hand.outward)
    ]
    inward = [_tile(card, say, f"hands.{seat}.inward.{at}") for at, card in enumerate(hand.inward)]
    placed = [_tile(card, say, f"placed.{seat}.{at}") for at, card in enumerate(view.placed[seat])]
    pigs = [
        Tile("pig", say("pig"), f"pigs.{seat}.{at}")
        if at < view.pigs[seat]
        else Tile("no-pig", "", f"pigs.{seat}.{at}")
        for at in range(PIGS[seat])
    ]
    groups = (
        Group(say("pigs"), tuple(pigs), tokens=True),
        Group(say("outward"), tuple(outward[::-1] if across else outward)),
        Group(say("inward"), tuple(inward)),
        Group(say("set"), tuple(placed)),
    )
    order = say("first") if seat == view.first else say("second")
    notes = () if view.first is None else (order,)
    return Row(say.title(seat), tuple(group for group in groups if group.tiles), notes, seat)


def _wolves(view: View, say: Voice) -> Row:
    near = view.seat or 0
    arrows = {near: "↓", 1 - near: "↑", None: ""}
    tiles = tuple(
        Tile(
            face=place.wolf or HIDDEN,
            word=name(place.wolf, say),
            place=f"wolves.{at}",
            label=str(at),
            note=arrows[place.arrow],
            marked=at in view.peeking,
        )
        for at, place in enumerate(view.wolves)
    )
    return Row(say("Wolves"), (Group("", tiles),) if tiles else ())


def movements(event: Event) -> list[Movement]:
    """How an event moves the cards, for animation. Inward cards look alike, so the first goes."""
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


def _caption(face: str, say: Voice) -> str:
    return name(face, say) if face in NAMES else ""


LAYOUT = Layout(scene, ART, movements, _caption)
