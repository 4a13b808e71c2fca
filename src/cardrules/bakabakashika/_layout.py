"""A view, laid out as the table that it shows."""

from collections.abc import Iterator

from cardrules._core.language import Voice
from cardrules._core.values import Event
from cardrules._drawing.layout import Layout, Movement, turning_over
from cardrules._drawing.scene import HIDDEN, Group, Row, Scene, Tile
from cardrules.bakabakashika import events
from cardrules.bakabakashika._art import ART
from cardrules.bakabakashika._cards import HAND_SIZE
from cardrules.bakabakashika._names import cry, ending, name
from cardrules.bakabakashika._rules.views import Seen, View


def scene(view: View, say: Voice) -> Scene:
    players = view.options.players
    if view.seat is None:
        rows = (*(_hand(view, seat, say) for seat in range(players)), _field(view, say))
    else:
        others = (_hand(view, (view.seat + k) % players, say) for k in range(1, players))
        rows = (*others, _field(view, say), _hand(view, view.seat, say))
    both_sides = any(len(row.groups) > 1 for row in rows)
    return Scene(_headline(view, say), rows, columns=10 if both_sides else 8)


def _headline(view: View, say: Voice) -> str:
    if view.outcome:
        return ending(view.outcome, say)
    if view.caller is None:
        return say("Set-up")
    if view.turn.asks == "call":
        return say("It is {whose} call", whose=say.whose(view.caller))
    return cry(view.call, say)


def _hand(view: View, seat: int, say: Voice) -> Row:
    hand = view.hands[seat]
    own = seat == view.seat

    def tiles(faces: Seen) -> tuple[Tile, ...]:
        return tuple(
            Tile(
                face=face or HIDDEN,
                word=name(face, say),
                place=f"hands.{seat}.{at}",
                label=str(at),
                marked=view.sealed[seat] == at,
            )
            for at, face in enumerate(faces)
        )

    # From across the table, a fan runs the other way.
    inward = tiles(hand.inward)
    outward = tiles(hand.outward)[::-1]
    if not hand.inward:
        groups: tuple[Group, ...] = ()
    elif None in hand.inward + hand.outward:
        groups = (Group("", inward if own else outward),)
    else:
        groups = (
            Group(say("its holder sees"), inward),
            Group(say("the others see"), outward),
        )
    return Row(say.title(seat), groups, tuple(_standing(view, seat, say)), seat)


def _standing(view: View, seat: int, say: Voice) -> Iterator[str]:
    outcome = view.outcome
    cards = len(view.hands[seat].inward)
    has_titles = outcome is not None and len(outcome.winners) == 1
    if outcome and has_titles and outcome.ranks[seat] == 0:
        yield say("genius")
    if outcome and has_titles and outcome.ranks[seat] == max(outcome.ranks):
        yield say("fool")
    if seat in view.out:
        yield say("out, no. {place}", place=view.out.index(seat) + 1)
    if seat == view.caller and not outcome:
        yield say("caller")
    if seat == view.options.genius and not has_titles:
        yield say("last genius")
    if seat == view.options.fool and not has_titles:
        yield say("last fool")
    if seat in view.owing and not outcome:
        yield say("must shuffle")
    if view.turn.asks == "scramble" and cards and seat not in view.turn.seats:
        yield say("finished")
    if not cards and view.caller is not None and seat not in view.out:
        yield say("back in")
    if 0 < cards < HAND_SIZE and seat in view.late and seat not in view.out + view.owing:
        yield say("safe from pointing")


def _field(view: View, say: Voice) -> Row:
    tiles = tuple(
        Tile(
            face=each.card or "field",
            word=name(each.card, say),
            place=f"field.{each.slot}",
            label=str(each.slot),
        )
        for each in view.field
    )
    return Row(say("Field"), (Group("", tiles),) if tiles else ())


def movements(event: Event) -> list[Movement]:
    """How an event moves the cards, for animation."""
    match event:
        case events.Flipped(seat, position):
            return [turning_over(f"hands.{seat}.{position}")]
        case events.Discarded(seat, position, slot):
            return [Movement(f"hands.{seat}.{position}", f"field.{slot}")]
        case events.Took(seat, slot):
            return [Movement(f"field.{slot}", f"hands.{seat}.4")]
        case events.Scattered(seat, slots):
            return [
                Movement(f"hands.{seat}.{at}", f"field.{slot}") for at, slot in enumerate(slots)
            ]
        case events.Drew(seat, slots):
            return [
                Movement(f"field.{slot}", f"hands.{seat}.{at}") for at, slot in enumerate(slots)
            ]
        case events.Shuffled(seat):
            return [
                Movement(
                    f"hands.{seat}.{(at - 2) % HAND_SIZE}", f"hands.{seat}.{at}"
                )  # any will do
                for at in range(HAND_SIZE)
            ]
    return []


def _caption(face: str, say: Voice) -> str:
    return "" if face == "field" else name(face, say)


LAYOUT = Layout(scene, ART, movements, _caption)
