"""A view: the table as it looks from one seat."""

from cardrules_spec.asking import Json, Question, Viewer
from cardrules_spec.bakabakashika.going_out import is_late
from cardrules_spec.bakabakashika.setup import face, faces_seen
from cardrules_spec.bakabakashika.tabletop import Tabletop


def view(table: Tabletop, question: Question, viewer: Viewer) -> Json:
    stopped_race = table.race if table.race is not question else None
    targets = [] if table.outcome else table.pointing.discarded
    return {
        "seat": viewer,
        "options": {
            "players": table.players,
            "bomb": table.bomb,
            "genius": table.genius,
            "fool": table.fool,
            "one_winner_per_call": table.one_winner_per_call,
            "scramble": table.scramble,
            "caller_may_misdeclare": table.caller_may_misdeclare,
        },
        "turn": question.turn(),
        "outcome": table.outcome,
        "caller": table.caller,
        "call": table.last_call,
        "hands": [hand_seen(table, holder, viewer) for holder in table.seats],
        "field": [{"slot": slot, "card": None} for slot in sorted(table.slots)],
        "out": list(table.out),
        "owing": sorted(table.owing),
        "sealed": [table.sealed.get(seat) if seat == viewer else None for seat in table.seats],
        "targets": list(targets),
        "late": [target for target in targets if is_late(table, target)],
        "pointer": table.pointing.wrong_pointer,
        "waiting": list(stopped_race.seats) if stopped_race else [],
    }


def hand_seen(table: Tabletop, holder: int, viewer: Viewer) -> Json:
    faces = faces_seen(table, holder, viewer) if table.dealt else []
    hidden = [None] * len(faces)
    if viewer == holder:
        return {"inward": faces, "outward": hidden}
    return {"inward": hidden, "outward": faces}


def reveal(table: Tabletop, question: Question) -> Json:
    def faces(holder: int, *, inward: bool) -> list[str]:
        return [face(card, inward=inward) for card in table.hands[holder] if table.dealt]

    return view(table, question, None) | {
        "hands": [
            {"inward": faces(holder, inward=True), "outward": faces(holder, inward=False)}
            for holder in table.seats
        ],
        "field": [{"slot": slot, "card": table.slots[slot].name} for slot in sorted(table.slots)],
        "sealed": [table.sealed.get(seat) for seat in table.seats],
    }
