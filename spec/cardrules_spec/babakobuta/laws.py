"""What is always true of Babakobuta."""

from collections import Counter
from dataclasses import replace

from cardrules_spec.asking import Action, Json, Viewer
from cardrules_spec.laws import (
    NOTHING_MISSED,
    SECRECY,
    Moment,
    Sight,
    law,
    legal_is_accepted,
    look_different,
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


def in_sight(now: Moment, viewer: Viewer) -> Sight:
    """Give the cards that face a viewer, and all else that the clauses show it in the last step.

    It takes only cards from the table under test. Whose turn it is, and how the game stands, must
    follow from what is here, or else they give a secret away.
    """
    before, action, table = now.before, now.action, now.table
    seen: Sight = {"question": (action.seat, action.answers)}
    for at, place in enumerate(table["wolves"]):  # wolf.reveal
        seen["wolf", at] = place["wolf"] if place["face_up"] else None
        seen["arrow", at] = place["arrow"] if place["face_up"] else None
    if viewer is not None:  # hand.sight
        for side, holder in (("inward", viewer), ("outward", 1 - viewer)):
            seen |= {(side, at): card for at, card in enumerate(table["hands"][holder][side])}
    if action.verb == "position":  # position.sight
        inward = [len(hand["inward"]) for hand in table["hands"]]
        return seen | {"position": (table["day"], table["first"], table["pigs"], inward)}
    if action.verb in ("wolves", "arrows", "deal"):
        return seen
    if action.answers == "switch":  # dream.switch
        is_secret = table["options"]["secret_switch"] and viewer != action.seat
        seen["answer"] = None if is_secret else action.verb
    else:
        seen["answer"] = (action.verb, action.words)
    if action.verb == "set" and action.seat == before["first"]:  # open.reveal
        outward = before["hands"][action.seat]["outward"]
        own = [outward[at] for at in action.words if isinstance(at, int)]
        seen["opened"] = (before["placed"], own)
    if action.verb == "peek" and viewer == action.seat:  # dream.peek
        seen["peeked"] = [table["wolves"][at] for at in action.words]
    always_costs = action.verb == "no-peek" and table["options"]["dream_always_costs"]
    if action.verb == "peek" or always_costs:  # dream.price
        seen["price"] = before["hands"][action.seat]["inward"]
    if action.verb != "forfeit" and table["outcome"] and table["pigs"][0] == table["pigs"][1]:
        hands = [hand["inward"] + hand["outward"] for hand in table["hands"]]
        seen["straw"] = [hand.count("straw") for hand in hands]  # end.straw
    return seen


@law("law.secrecy", "Secrets stay secret", SECRECY, about="twins")
def secrecy(one: Moment, other: Moment, viewer: Viewer) -> bool:
    differ = look_different(in_sight(one, viewer), in_sight(other, viewer))
    return differ or shown_alike(one, other, viewer)


@law("law.nothing-missed", "A log misses nothing", NOTHING_MISSED, about="twins")
def nothing_missed(one: Moment, other: Moment, viewer: Viewer) -> bool:
    differ = look_different(in_sight(one, viewer), in_sight(other, viewer))
    return not differ or one.events(viewer) != other.events(viewer)


_LAWS = (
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
LAWS = tuple(replace(each, is_proved=True) for each in _LAWS)
