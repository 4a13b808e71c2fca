"""A view, laid out as the table that it shows."""

from cardrules._core.values import Event
from cardrules._drawing.scene import HIDDEN, Group, Row, Scene, Tile
from cardrules._interfaces.pictures import Pictures
from cardrules._interfaces.words import Voice
from cardrules.bakabakashika import events
from cardrules.bakabakashika._display.art import ART
from cardrules.bakabakashika._display.words import cry, ending, name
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
        return say("Set-up", "準備")
    if view.turn.asks == "call":
        return say(f"It is {say.whose(view.caller)} call", f"{say.whose(view.caller)}コール")
    return cry(view.call, say)


def _hand(view: View, seat: int, say: Voice) -> Row:
    hand, own = view.hands[seat], seat == view.seat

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
    inward, outward = tiles(hand.inward), tiles(hand.outward)[::-1]
    if not hand.inward:
        groups: tuple[Group, ...] = ()
    elif None in hand.inward + hand.outward:
        groups = (Group("", inward if own else outward),)
    else:
        groups = (
            Group(say("its holder sees", "本人から"), inward),
            Group(say("the others see", "ほかの人から"), outward),
        )
    return Row(say.title(seat), groups, _standing(view, seat, say), seat)


def _standing(view: View, seat: int, say: Voice) -> tuple[str, ...]:
    place = view.out.index(seat) + 1 if seat in view.out else 0
    ranks = view.outcome.ranks if view.outcome and len(view.outcome.winners) == 1 else ()
    notes = [
        (ranks and ranks[seat] == 0, "genius", "天才"),
        (ranks and ranks[seat] == max(ranks), "fool", "お～ばか"),
        (place, f"out, in place {place}", f"{place}位で上がり"),
        (seat == view.caller and not view.outcome, "caller", "コーラー"),
        (seat == view.options.genius and not ranks, "last genius", "前回の天才"),
        (seat == view.options.fool and not ranks, "last fool", "前回のお～ばか"),
        (seat in view.owing and not view.outcome, "owes a shuffle", "鹿シャッフル待ち"),
        (
            view.turn.asks == "scramble"
            and bool(view.hands[seat].inward)
            and seat not in view.turn.seats,
            "finished",
            "済み",
        ),
        (
            len(view.hands[seat].inward) < 5
            and seat in view.late
            and seat not in (*view.out, *view.owing),
            "too late to point",
            "もう指せない",
        ),
    ]
    return tuple(say(english, japanese) for applies, english, japanese in notes if applies)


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
    return Row(say("Field", "場札"), (Group("", tiles),) if tiles else ())


def movements(event: Event) -> list[tuple[str, str]]:
    match event:
        case events.Flipped(seat, position):
            return [(f"hands.{seat}.{position}",) * 2]
        case events.Discarded(seat, position, slot):
            return [(f"hands.{seat}.{position}", f"field.{slot}")]
        case events.Took(seat, slot):
            return [(f"field.{slot}", f"hands.{seat}.4")]
        case events.Scattered(seat, slots):
            return [(f"hands.{seat}.{at}", f"field.{slot}") for at, slot in enumerate(slots)]
        case events.Drew(seat, slots):
            return [(f"field.{slot}", f"hands.{seat}.{at}") for at, slot in enumerate(slots)]
        case events.Shuffled(seat):
            return [
                (f"hands.{seat}.{at - 2 if at > 1 else at + 3}", f"hands.{seat}.{at}")
                for at in range(5)
            ]
    return []


PICTURES = Pictures(scene, ART, movements)
