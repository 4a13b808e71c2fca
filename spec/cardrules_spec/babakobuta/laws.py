"""What is always true of Babakobuta."""

from collections import Counter

from cardrules_spec.asking import Action, Json, Viewer
from cardrules_spec.laws import (
    NOTHING_MISSED,
    SECRECY,
    Moment,
    law,
    legal_is_accepted,
    never_stuck,
    shown_alike,
)


def held(table: Json, seat: int) -> list[str]:
    hand = table["hands"][seat]
    return [*hand["inward"], *hand["outward"], *table["placed"][seat]]


@law(
    "law.hand-sizes",
    "Hands keep their size",
    "Each player has six cards, of which two or none are set. Only between the two draws of a "
    "trade does the first player have seven, and the second five.",
    about="table",
)
def hand_sizes(table: Json) -> bool:
    asks, first = table["turn"]["asks"], table["first"] or 0
    sizes = (len(held(table, first)), len(held(table, 1 - first)))
    if asks in ("wolves", "arrows", "deal"):
        return True
    if asks == "blind":  # the table does not show whose draw it is
        return sizes in ((6, 6), (7, 5))
    mid_trade = asks == "draw" and table["turn"]["seats"] != [first]
    two_or_none = all(len(cards) in (0, 2) for cards in table["placed"])
    return two_or_none and sizes == ((7, 5) if mid_trade else (6, 6))


@law(
    "law.cards-conserved",
    "No card comes or goes",
    "The hands and the set cards are exactly the twelve house cards, except that nobody holds any "
    "while a deal is awaited.",
    about="table",
)
def cards_conserved(table: Json) -> bool:
    cards = Counter(held(table, 0) + held(table, 1))
    if table["turn"]["asks"] in ("wolves", "arrows", "deal"):
        return not cards
    return cards == {"straw": 4, "wood": 2, "brick": 2, "swap": 2, "dream": 2}


@law(
    "law.wolves-conserved",
    "The wolves are all there",
    "Once it is laid, the row is exactly the seven wolf cards.",
    about="table",
)
def wolves_conserved(table: Json) -> bool:
    row = Counter(place["wolf"] for place in table["wolves"])
    box = {"youngest": 1, "middle": 1, "eldest": 1, "rest": 3, "typhoon": 1}
    return table["turn"]["asks"] == "wolves" or row == box


@law(
    "law.pigs-never-return",
    "Pigs never return",
    "A player's pigs never grow in number, and never fall below none.",
    about="step",
)
def pigs_never_return(before: Json, action: Action, after: Json) -> bool:
    return all(0 <= after["pigs"][seat] <= before["pigs"][seat] for seat in (0, 1))


@law(
    "law.one-wolf-a-day",
    "One wolf a day",
    "Days follow one by one, and each ends with one more wolf card face up. So there is no day 8.",
    about="step",
)
def one_wolf_a_day(before: Json, action: Action, after: Json) -> bool:
    face_up = sum(place["face_up"] for place in after["wolves"])
    past_dusk = after["day"] == 0 or after["turn"]["asks"] in ("deal", None)
    in_order = before["day"] <= after["day"] <= min(before["day"] + 1, 7)
    return bool(in_order and face_up == after["day"] - (not past_dusk))


@law(
    "law.first-follows-arrow",
    "The first player follows the arrow",
    "From day 2 on, the first player is the seat that yesterday's arrow points at.",
    about="table",
)
def first_follows_arrow(table: Json) -> bool:
    return bool(table["day"] < 2 or table["first"] == table["wolves"][table["day"] - 2]["arrow"])


def in_sight(now: Moment, viewer: Viewer) -> list[object]:
    """What physically lies before these eyes. It is never read off the viewer's view or events."""
    before, action, table = now.before, now.action, now.table
    seen = [table["turn"], table["pigs"], table["outcome"], table["first"]]
    seen += [(len(hand["inward"]), len(hand["outward"])) for hand in table["hands"]]
    seen += [place for place in table["wolves"] if place["face_up"]]
    if viewer is not None:
        seen += [table["hands"][viewer]["inward"], table["hands"][1 - viewer]["outward"]]
    if action.verb in ("wolves", "arrows", "deal", "position", "forfeit"):
        return seen
    secret = action.answers == "switch" and table["options"]["secret_switch"]
    seen.append(None if secret and viewer != action.seat else action)
    if action.verb == "set" and action.seat == before["first"]:
        outward = before["hands"][action.seat]["outward"]
        seen += [before["placed"], [outward[at] for at in action.words if isinstance(at, int)]]
    if action.verb == "peek" or (
        action.verb == "no-peek" and table["options"]["dream_always_costs"]
    ):
        seen.append(before["hands"][action.seat]["inward"])
        seen += [table["wolves"][at] for at in action.words if viewer == action.seat]
    if table["outcome"] and table["pigs"][0] == table["pigs"][1]:
        seen += [(hand["inward"] + hand["outward"]).count("straw") for hand in table["hands"]]
    return seen


@law("law.secrecy", "Secrets stay secret", SECRECY, about="twins")
def secrecy(one: Moment, other: Moment, viewer: Viewer) -> bool:
    return in_sight(one, viewer) != in_sight(other, viewer) or shown_alike(one, other, viewer)


@law("law.nothing-missed", "A log misses nothing", NOTHING_MISSED, about="twins")
def nothing_missed(one: Moment, other: Moment, viewer: Viewer) -> bool:
    same_sight = in_sight(one, viewer) == in_sight(other, viewer)
    return same_sight or one.events(viewer) != other.events(viewer)


LAWS = (
    hand_sizes,
    cards_conserved,
    wolves_conserved,
    pigs_never_return,
    one_wolf_a_day,
    first_follows_arrow,
    never_stuck,
    legal_is_accepted,
    secrecy,
    nothing_missed,
)
