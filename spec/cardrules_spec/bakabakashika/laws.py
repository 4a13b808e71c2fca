"""What is always true of Bakabakashika."""

from collections import Counter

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

SPARE = {2: 1, 3: 1, 4: 1, 5: 2, 6: 2, 7: 2, 8: 0}  # blue cards for the field, and as many deer


@law(
    "law.hand-sizes",
    "Hands keep their size",
    "Once the cards are dealt, a seat that is in holds five, with two exceptions. From its discard "
    "until its take it holds four, and the game may end so. From a bomb that brings it back until "
    "its draw it holds none, and is asked nothing. A seat that is out holds none, once its hand "
    "has been scattered.",
    about="table",
)
def hand_sizes(table: Json) -> bool:
    seats = enumerate(table["hands"])
    return all(len(hand["inward"]) in sizes_for(table, seat) for seat, hand in seats)


def sizes_for(table: Json, seat: int) -> set[int]:
    asks, asked = table["turn"]["asks"], table["turn"]["seats"]
    if asks == "deal":
        return {0}
    if seat in table["out"]:
        return {4, 5} if asks == "scatter" and seat == table["out"][-1] else {0}
    if asks == "take" and seat in asked:
        return {4}
    is_playing = seat in asked or seat in table["waiting"]
    sizes = {5}
    if seat in table["targets"] and not table["options"]["scramble"]:
        sizes = {4}
    elif (seat in table["targets"] and is_playing) or (
        asks is None and table["call"] == "shikashi"
    ):
        sizes = {4, 5}
    draws_are_to_come = table["targets"] or asks in ("take", "draw")
    if table["options"]["bomb"] and table["out"] and draws_are_to_come and not is_playing:
        sizes.add(0)
    return sizes


@law(
    "law.cards-conserved",
    "No card comes or goes",
    "Once they are dealt, the hands and the field hold exactly the deck, and every card has a "
    "deer on at least one face.",
    about="table",
)
def cards_conserved(table: Json) -> bool:
    hands, players = table["hands"], len(table["hands"])
    held = [faces for hand in hands for faces in zip(hand["inward"], hand["outward"], strict=True)]
    backs = [outward if inward == "deer" else inward for inward, outward in held]
    backs += [each["card"] for each in table["field"]]
    many = 2 * players + SPARE[players]
    is_the_deck = Counter(backs) == {"blue": many, "deer": many, "red": players}
    return table["turn"]["asks"] == "deal" or (is_the_deck and all("deer" in each for each in held))


@law(
    "law.shuffles-are-paid",
    "Every shuffle is paid",
    "A seat that is out owes no deer shuffle, and nobody owes one when a call is asked for.",
    about="table",
)
def shuffles_are_paid(table: Json) -> bool:
    if table["turn"]["asks"] == "call":
        return not table["owing"]
    return not set(table["out"]) & set(table["owing"])


@law(
    "law.one-is-left",
    "One seat is left",
    "But for a forfeit, the game is over only when one seat is left in. No call is asked for with "
    "fewer than two.",
    about="table",
)
def one_is_left(table: Json) -> bool:
    left = len(table["hands"]) - len(set(table["out"]))
    return left == 1 if table["outcome"] else left >= 2 or table["turn"]["asks"] == "scatter"


@law(
    "law.caller-passes",
    "The call goes round",
    "The caller changes only when a new call is asked for, and is then the next seat clockwise "
    "that is in.",
    about="step",
)
def caller_passes(before: Json, action: Action, after: Json) -> bool:
    last, players = before["caller"], len(after["hands"])
    if last is None or after["turn"]["asks"] != "call":
        return last in (None, after["caller"])
    clockwise = [(last + distance) % players for distance in range(1, players + 1)]
    due = next(seat for seat in clockwise if seat not in after["out"])
    return bool(after["caller"] == due and after["turn"]["seats"] == [due])


@law(
    "law.no-umashi-twice",
    "Umashi never follows umashi",
    "The table always shows the latest call, and `umashi` never follows `umashi`.",
    about="step",
)
def no_umashi_twice(before: Json, action: Action, after: Json) -> bool:
    if action.verb != "call":
        return bool(after["call"] == before["call"])
    return (after["call"],) == action.words and {before["call"], after["call"]} != {"umashi"}


@law(
    "law.ranks-keep-order",
    "Ranks keep their order",
    "Seats that stay out never pass one another, whatever a bomb does. The fool alone may overtake "
    "them.",
    about="step",
)
def ranks_keep_order(before: Json, action: Action, after: Json) -> bool:
    stayed = set(before["out"]) & set(after["out"]) - {after["options"]["fool"]}
    then, now = ([seat for seat in each["out"] if seat in stayed] for each in (before, after))
    return then == now


@law(
    "law.scramble-ends",
    "A scramble always ends",
    "Every step that a seat plays in a scramble uses something up: a hand's lack of a card, a hand "
    "that could be pointed at, or the seat's own part in it. So a scramble always ends.",
    about="step",
)
def scramble_ends(before: Json, action: Action, after: Json) -> bool:
    def left_to_do(table: Json) -> int:
        scrambling = table["turn"]["seats"] if table["turn"]["kind"] == "scramble" else []
        short = [hand for hand in table["hands"] if len(hand["inward"]) == 4]
        fresh = set(table["targets"]) - set(table["late"])
        return len(short) + len(fresh) + len(scrambling + table["waiting"])

    return before["turn"]["kind"] != "scramble" or left_to_do(after) < left_to_do(before)


@law(
    "law.sealed-commute",
    "Sealed choices have no order",
    "Sealed choices lead to the same state, in whichever order they are made.",
    about="moment",
)
def sealed_commute(now: Moment) -> bool:
    if now.table["turn"]["kind"] != "sealed":
        return True
    choices = [
        now.rng.choice(legal) for seat in now.table["turn"]["seats"] if (legal := now.legal(seat))
    ]
    orders = (choices[::-1], now.rng.sample(choices, len(choices)))
    return all(now.state_after(order) == now.state_after(choices) for order in orders)


@law(
    "law.end-in-reach",
    "An end can always be reached",
    "From any moment, the game ends within three calls for each seat, if everyone calls "
    "`shikashi`, points whenever it can, and always retorts.",
    about="future",
)
def end_in_reach(now: Moment) -> bool:
    calls_left = 3 * len(now.table["hands"])
    while now.table["turn"]["kind"] != "over":
        calls_left -= now.table["turn"]["asks"] == "call"
        if calls_left < 0:
            return False
        now = now.played_on(hurried_step(now))
    return True


def hurried_step(now: Moment) -> str | None:
    """Choose the step of a seat that wants the game over, or give `None` if it is chance's turn."""
    seats = now.table["turn"]["seats"]
    if not seats:
        return None
    legal = now.legal(seats[0])
    eager = [step for step in legal if step.split()[1] in ("point", "retort")]
    return eager[0] if eager else legal[-1]  # the last is `shikashi`, or to decline


def in_sight(now: Moment, viewer: Viewer) -> Sight:
    """Give the cards that face a viewer, and all else that the clauses show it in the last step.

    It takes only cards from the table under test. Whose turn it is, and how the game stands, must
    follow from what is here, or else they give a secret away.
    """
    before, action, table = now.before, now.action, now.table
    seen: Sight = {"step": (action.seat, action.verb)}
    if viewer is not None:  # hand.sight
        for seat, hand in enumerate(table["hands"]):
            faces = hand["inward" if seat == viewer else "outward"]
            seen |= {(seat, at): face for at, face in enumerate(faces)}
    if action.verb == "position":  # position.sight
        slots = [each["slot"] for each in table["field"]]
        seen["position"] = (table["out"], table["caller"], table["call"], slots)
    elif action.verb in ("flip", "discard"):  # call.together
        if before["turn"]["seats"] == [action.seat]:
            seen["choices"] = (before["sealed"], action.words)
        elif viewer == action.seat:
            seen["choices"] = action.words
    elif action.verb not in ("deal", "shuffle", "scatter"):
        seen["words"] = action.words
    if action.words == ("shikashi",):  # shikashi.no-deer
        seen["has a deer"] = ["deer" in hand["inward"] for hand in before["hands"]]
    if action.verb == "point" and action.words[0] not in before["late"]:  # point.pattern
        outward = before["hands"][action.words[0]]["outward"]
        seen["verdict"] = [face == "deer" for face in outward] == [True, False, True, False]
    return seen


@law("law.secrecy", "Secrets stay secret", SECRECY, about="twins")
def secrecy(one: Moment, other: Moment, viewer: Viewer) -> bool:
    differ = look_different(in_sight(one, viewer), in_sight(other, viewer))
    return differ or shown_alike(one, other, viewer)


@law("law.nothing-missed", "A log misses nothing", NOTHING_MISSED, about="twins")
def nothing_missed(one: Moment, other: Moment, viewer: Viewer) -> bool:
    differ = look_different(in_sight(one, viewer), in_sight(other, viewer))
    return not differ or one.events(viewer) != other.events(viewer)


LAWS = (
    hand_sizes,
    cards_conserved,
    shuffles_are_paid,
    one_is_left,
    caller_passes,
    no_umashi_twice,
    ranks_keep_order,
    scramble_ends,
    end_in_reach,
    never_stuck,
    legal_is_accepted,
    sealed_commute,
    secrecy,
    nothing_missed,
)
