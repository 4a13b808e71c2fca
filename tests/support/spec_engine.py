"""The spec, observed as the conformance protocol observes any engine."""


def observe(referee, level=3):
    seats = referee.table.seats
    seen = {
        "turn": referee.turn(),
        "legal": [step for seat in seats for step in referee.legal(seat)],
        "chance": referee.chance(),
        "outcome": referee.outcome(),
    }
    if level == 3:
        seen["views"] = [referee.view(viewer) for viewer in [*seats, None]]
        seen["events"] = [referee.events(viewer) for viewer in [*seats, None]]
    return seen
