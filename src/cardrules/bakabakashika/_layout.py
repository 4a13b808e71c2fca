"""Where Bakabakashika's cards lie: a hand before each seat, and the field in the middle.

The places are `hands.SEAT.POSITION` and `field.SLOT`.
"""

from collections.abc import Iterator, Mapping

from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._drawing.layout import Layout, Movement, Pick, numbered, turning_over
from cardrules._drawing.scene import HIDDEN, Group, Row, Scene, Tile
from cardrules.bakabakashika import events
from cardrules.bakabakashika._art import ART
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, RED
from cardrules.bakabakashika._names import NAMES, cry, ending, name
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.views import Seen, View


class BakabakashikaLayout(Layout[View]):
    art = ART
    names = NAMES

    def scene(
        self, view: View, say: Voice, *, for_element: bool = False, all_seeing: bool = False
    ) -> Scene:
        """Lay out a view: the other seats, the field, and last the viewer's own hand.

        `all_seeing` shows both sides of every hand. `for_element` changes nothing in this game.
        """
        rows = [_hand(view, seat, all_seeing, say) for seat in _other_seats(view)]
        rows.append(_field(view, say))
        if view.seat is not None:
            rows.append(_hand(view, view.seat, all_seeing, say))
        both_sides = any(len(row.groups) > 1 for row in rows)
        return Scene(_headline(view, say), tuple(rows), columns=10 if both_sides else 8)

    def picks(self, view: View, verb: str) -> Iterator[Pick]:
        """List the cards or seats that stand for words of the viewer's moves with this verb."""
        match verb:
            case "flip" | "discard" if view.seat is not None:
                for at in range(len(view.hands[view.seat].inward)):
                    yield Pick(f"hands.{view.seat}.{at}", str(at))
            case "take":
                for card in view.field:
                    yield Pick(f"field.{card.slot}", str(card.slot))
            case "point":
                for seat in _other_seats(view):
                    # Without the scramble, a late point would use up the viewer's one answer.
                    is_wasted = seat in view.late and not view.options.scramble
                    pressable = seat not in view.out and not is_wasted
                    yield Pick(f"seat.{seat}", str(seat), pressable)
            case "recall":
                for seat in view.out:
                    yield Pick(f"seat.{seat}", str(seat))

    def unseen_side(self, tile: Tile, kinds: Mapping[str, float]) -> Mapping[str, float]:
        """Behind a horse there is always a deer. Behind a deer is the back that names the card."""
        return {DEER: 1.0} if tile.face in (BLUE, RED) else kinds

    def movements(self, event: Event) -> list[Movement]:
        match event:
            case events.Flipped(seat, position):
                return [turning_over(f"hands.{seat}.{position}")]
            case events.Discarded(seat, position, slot):
                return [Movement(f"hands.{seat}.{position}", f"field.{slot}")]
            case events.Took(seat, slot):
                return [Movement(f"field.{slot}", f"hands.{seat}.{HAND_SIZE - 1}")]
            case events.Scattered(seat, slots):
                return [
                    Movement(f"hands.{seat}.{at}", f"field.{slot}") for at, slot in enumerate(slots)
                ]
            case events.Drew(seat, slots):
                return [
                    Movement(f"field.{slot}", f"hands.{seat}.{at}") for at, slot in enumerate(slots)
                ]
            case events.Shuffled(seat):  # the true order is secret, so any mixing will do
                return [
                    Movement(f"hands.{seat}.{(at - 2) % HAND_SIZE}", f"hands.{seat}.{at}")
                    for at in range(HAND_SIZE)
                ]
        return []


def _other_seats(view: View) -> list[int]:
    """List every seat but the viewer's, going round from the next one."""
    players = view.options.players
    if view.seat is None:
        return list(range(players))
    return [(view.seat + step) % players for step in range(1, players)]


def _headline(view: View, say: Voice) -> str:
    if view.outcome:
        return ending(view.outcome, say)
    if view.caller is None:
        return say("Set-up")
    if view.turn.asks == "call":
        return say("It is {whose} call", whose=say.whose(view.caller))
    return cry(view.call, say)


def _hand(view: View, seat: int, all_seeing: bool, say: Voice) -> Row:
    """Lay out the side of a hand that the viewer sees, or both sides if it sees both."""
    hand = view.hands[seat]

    def side(title: str, faces: Seen, *, mirrored: bool) -> Group:
        places = numbered(f"hands.{seat}", HAND_SIZE)
        tiles = [
            Tile(
                face=face or HIDDEN,
                word=name(face, say),
                place=places[at],
                label=str(at),
                marked=view.sealed[seat] == at,
            )
            for at, face in enumerate(faces)
        ]
        if mirrored:  # from across the table, a fan runs the other way
            places = places[::-1]
            tiles.reverse()
        return Group(title, tuple(tiles), places, in_use=0 if seat in view.out else HAND_SIZE)

    if all_seeing or (any(hand.inward) and any(hand.outward)):
        groups = [
            side(say("its holder sees"), hand.inward, mirrored=False),
            side(say("the others see"), hand.outward, mirrored=True),
        ]
    elif seat == view.seat:
        groups = [side("", hand.inward, mirrored=False)]
    else:
        groups = [side("", hand.outward, mirrored=True)]
    return Row(say.title(seat), tuple(groups), tuple(_notes(view, seat, say)), seat)


def _notes(view: View, seat: int, say: Voice) -> Iterator[str]:
    """Say how a seat stands: its titles, its part in this call, and what it owes."""
    outcome = view.outcome
    card_count = len(view.hands[seat].inward)
    has_new_titles = outcome is not None and len(outcome.winners) == 1  # a forfeit may leave a tie
    if outcome and has_new_titles and outcome.ranks[seat] == 0:
        yield say("genius")
    if outcome and has_new_titles and outcome.ranks[seat] == max(outcome.ranks):
        yield say("fool")
    if seat in view.out:
        yield say("out, no. {place}", place=view.out.index(seat) + 1)
    if seat == view.caller and not outcome:
        yield say("caller")
    if seat == view.options.genius and not has_new_titles:
        yield say("last genius")
    if seat == view.options.fool and not has_new_titles:
        yield say("last fool")
    if seat in view.owing and not outcome:
        yield say("must shuffle")
    if view.turn.asks == "scramble" and card_count and seat not in view.turn.seats:
        yield say("finished")
    # A bomb has brought it back, and it has yet to draw a hand.
    if not card_count and view.caller is not None and seat not in view.out:
        yield say("back in")
    if 0 < card_count < HAND_SIZE and seat in view.late and seat not in view.out + view.owing:
        yield say("safe from pointing")


def _field(view: View, say: Voice) -> Row:
    """Lay out the field, with spare places so that the table element seldom has to resize it."""
    tiles = tuple(
        Tile(
            face=each.card or "field",
            word=name(each.card, say),
            place=f"field.{each.slot}",
            label=str(each.slot),
        )
        for each in view.field
    )
    # Keep space for this call's discards, and for up to two hands going out. A hand that ends the
    # game needs none.
    playing = view.options.players - len(view.out)
    discards = playing if view.turn.asks in ("call", "discard") else 0
    going_out = min(2, max(0, playing - 2))
    short_hand = HAND_SIZE - 1  # a hand after its discard
    expected = len(view.field) + discards + short_hand * going_out
    most_cards = len(deck(view.options.players)) - short_hand  # one seat always keeps its hand
    slots_reached = max((each.slot for each in view.field), default=0) + 1
    places = numbered("field", max(most_cards, slots_reached))
    in_use = max(min(expected, most_cards), slots_reached)
    return Row(say("Field"), (Group("", tiles, places, in_use),))


LAYOUT = BakabakashikaLayout()
