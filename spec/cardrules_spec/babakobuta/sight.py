"""A view: the table as it looks from one seat."""

from cardrules_spec.asking import Json, Question, Viewer
from cardrules_spec.babakobuta.setup import hands_seen
from cardrules_spec.babakobuta.tabletop import Tabletop, names


def view(table: Tabletop, question: Question, viewer: Viewer) -> Json:
    return {
        "seat": viewer,
        "options": {
            "swap_steals_dream": table.swap_steals_dream,
            "secret_switch": table.secret_switch,
            "dream_always_costs": table.dream_always_costs,
        },
        "turn": question.turn(),
        "outcome": table.outcome,
        "day": table.day,
        "first": table.first,
        "pigs": [player.pigs for player in table.players],
        "hands": hands_seen(table, viewer),
        "placed": [
            [card.name if viewer in card.shown_to else None for card in player.placed]
            for player in table.players
        ],
        "wolves": [wolf_seen(table, position, viewer) for position in range(len(table.wolves))],
        "peeking": list(table.peeking),
    }


def wolf_seen(table: Tabletop, position: int, viewer: Viewer) -> Json:
    wolf = table.wolves[position]
    if wolf.face_up or (position in table.peeking and viewer == table.dreamer):
        return {"face_up": wolf.face_up, "wolf": wolf.name, "arrow": wolf.arrow}
    return {"face_up": False, "wolf": None, "arrow": None}


def reveal(table: Tabletop, question: Question) -> Json:
    return view(table, question, None) | {
        "hands": [{"inward": names(p.inward), "outward": names(p.outward)} for p in table.players],
        "placed": [names(player.placed) for player in table.players],
        "wolves": [{"face_up": w.face_up, "wolf": w.name, "arrow": w.arrow} for w in table.wolves],
    }
