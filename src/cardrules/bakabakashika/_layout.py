"""Where Bakabakashika's cards lie: a hand before each seat, and the field in the middle.

The places are `hands.SEAT.POSITION` and `field.SLOT`.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._drawing.layout import Layout, Movement, Pick, numbered, turning_over
from cardrules._drawing.scene import HIDDEN, Group, Row, Scene, Tile
from cardrules.bakabakashika import events
from cardrules.bakabakashika._art import ART
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, RED, Card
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
    sealed, is_out = view.sealed[seat], seat in view.out
    groups: tuple[Group, ...]
    if all_seeing or (any(hand.inward) and any(hand.outward)):
        groups = (
            _side(say("its holder sees"), hand.inward, seat, False, sealed, is_out, say.lang),
            _side(say("the others see"), hand.outward, seat, True, sealed, is_out, say.lang),
        )
    else:
        is_ours = seat == view.seat
        faces = hand.inward if is_ours else hand.outward
        groups = (_side("", faces, seat, not is_ours, sealed, is_out, say.lang),)
    return Row(say.title(seat), groups, tuple(_notes(view, seat, say)), seat)


@lru_cache(2**12)
def _side(
    title: str,
    faces: Seen,
    seat: int,
    is_mirrored: bool,
    sealed: int | None,
    is_out: bool,
    lang: str,
) -> Group:
    """Lay out one side of a seat's hand. `sealed` is the position to mark, if any."""
    places, say = numbered(f"hands.{seat}", HAND_SIZE), Voice(lang)
    tiles = [
        Tile(face or HIDDEN, name(face, say), places[at], label=str(at), marked=sealed == at)
        for at, face in enumerate(faces)
    ]
    if is_mirrored:  # from across the table, a fan runs the other way
        places = places[::-1]
        tiles.reverse()
    return Group(title, tuple(tiles), places, in_use=0 if is_out else HAND_SIZE)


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
    playing = view.options.players - len(view.out)
    discards = playing if view.turn.asks in ("call", "discard") else 0
    cards = tuple([(each.slot, each.card) for each in view.field])
    return _field_row(cards, view.options.players, playing, discards, say.lang)


@lru_cache(2**12)
def _field_row(
    cards: tuple[tuple[int, Card | None], ...], players: int, playing: int, discards: int, lang: str
) -> Row:
    """Lay out the field, with spare places so that the table element seldom has to resize it.

    `cards` are by slot. So many seats are still `playing`, and so many `discards` may be to come.
    """
    say = Voice(lang)
    tiles = tuple(
        Tile(card or "field", name(card, say), f"field.{slot}", label=str(slot))
        for slot, card in cards
    )
    # Keep space for the discards, and for up to two hands going out. A hand that ends the game
    # needs none.
    going_out = min(2, max(0, playing - 2))
    short_hand = HAND_SIZE - 1  # a hand after its discard
    expected = len(cards) + discards + short_hand * going_out
    most_cards = len(deck(players)) - short_hand  # one seat always keeps its hand
    slots_reached = max((slot for slot, _ in cards), default=0) + 1
    places = numbered("field", max(most_cards, slots_reached))
    in_use = max(min(expected, most_cards), slots_reached)
    return Row(say("Field"), (Group("", tiles, places, in_use),))


LAYOUT = BakabakashikaLayout()
