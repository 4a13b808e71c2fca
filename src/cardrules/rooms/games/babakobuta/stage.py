"""Babakobuta, played out on a table."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from attrs import evolve

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import MOST_INWARD, MOST_OUTWARD, HandView
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.views import View
from cardrules.rooms.games._stage import Beat, Slots, Stage
from cardrules.rooms.games.babakobuta import telling

_SECONDS = {
    events.Drew: 0.6,
    events.DrewBlind: 1.0,
    events.Placed: 0.6,
    events.Opened: 2.0,
    events.Swapped: 1.8,
    events.Declined: 1.2,
    events.Peeked: 1.8,
    events.Switched: 1.5,
    events.WolfCame: 1.8,
    events.Attacked: 2.6,
    events.TookBack: 0.7,
}
_AT_DAWN = (events.TookBack, events.DayBegan, events.StrawCounted, events.Ended)


def slots(view: View, seat: int | None, all_seeing: bool, say: Voice) -> list[Slots]:
    """The places of a seat's hand or, for `None`, of the middle of the table."""
    nearest = 0 if view.seat is None else view.seat
    if seat is None:
        wolves = [f"wolves.{at}" for at in range(DAYS)]
        today = (f"wolves.{view.day - 1}", say("today"))
        middle = [Slots("", wolves, DAYS, today, [str(day + 1) for day in range(DAYS)])]
        for each in (1 - nearest, nearest):
            title = say("{whose} set", whose=say.whose(each))
            middle.append(Slots(title, [f"placed.{each}.0", f"placed.{each}.1"], 2))
        return middle
    hand = view.hands[seat]
    places = [f"hands.{seat}.inward.{at}" for at in range(MOST_INWARD)]
    inward = Slots(say("inward"), places, max(1, len(hand.inward)))
    places = [f"hands.{seat}.outward.{at}" for at in range(MOST_OUTWARD)]
    count = max(1, len(hand.outward))
    if seat == nearest:
        return [Slots(say("outward"), places, count), inward]
    # From across the table, a hand is seen in mirror image.
    return [inward, Slots(say("outward"), [*reversed(places[:count]), *places[count:]], count)]


def about(view: View, move: Action) -> list[str]:
    match move:
        case actions.Draw(seat, "blind"):
            return [f"hands.{1 - seat}.inward.0"]
        case actions.Draw(seat, position):
            return [f"hands.{1 - seat}.outward.{position}"]
        case actions.Peek(_, one, other):
            return [f"wolves.{one}", f"wolves.{other}"]
        case actions.Set(seat, one, other):
            inward = view.hands[seat].inward
            places = []
            for pick in (one, other):
                if isinstance(pick, int):
                    places.append(f"hands.{seat}.outward.{pick}")
                else:  # like cards lie side by side
                    at = inward.index(pick) + (len(places) if one == other else 0)
                    places.append(f"hands.{seat}.inward.{at}")
            return places
    return []


def picks(view: View, place: str) -> list[tuple[str, str]]:
    match place.split("."):
        case ["wolves", position]:
            return [("peek", position)]
        case ["hands", seat, "outward", position]:
            return [("set" if int(seat) == view.seat else "draw", position)]
        case ["hands", seat, "inward", number]:
            card = view.hands[int(seat)].inward[int(number)]
            return [("set", card) if card else ("draw", "blind")]
    return []


def beats(before: View, told: Sequence[Event], after: View, say: Voice) -> Iterator[Beat]:
    """The rules go from the last card set to the next morning in one step. We show each part."""
    if not any(isinstance(event, events.WolfCame) for event in told):
        yield _beat(after, told, say)
        return
    view = before
    for _, run in groupby((each for each in told if not isinstance(each, _AT_DAWN)), key=_part):
        for event in (part := [*run]):
            view = _after(event, view, after)
        yield _beat(view, part, say)
    yield _beat(after, [each for each in told if isinstance(each, _AT_DAWN)], say)


def pause(told: Iterable[Event]) -> float:
    parts = {_part(event): _SECONDS.get(type(event), 0) for event in told}
    return sum(parts.values())


def _part(event: Event) -> type:
    return events.Opened if isinstance(event, events.Placed) else type(event)


def _after(event: Event, view: View, morning: View) -> View:
    match event:
        case events.Placed(seat, cards):
            hands = [*view.hands]
            hands[seat] = _without(hands[seat], cards)
            return evolve(view, hands=tuple(hands))
        case events.Opened(placed):
            return evolve(view, placed=placed)
        case events.Swapped():
            return evolve(view, placed=view.placed[::-1])
        case events.Switched(_, (one, other), True):
            row = [*view.wolves]
            row[one], row[other] = row[other], row[one]
            return evolve(view, wolves=tuple(row))
        case events.WolfCame():
            return evolve(view, wolves=morning.wolves, peeking=())
        case events.Attacked():
            return evolve(view, pigs=morning.pigs)
    return view


def _without(hand: HandView, cards: Sequence[events.PlacedCard]) -> HandView:
    inward = [*hand.inward]
    positions = [each.position for each in cards]
    for card in (each.card for each in cards if each.position is None):
        inward.remove(card if card in inward else None)
    outward = (card for at, card in enumerate(hand.outward) if at not in positions)
    return HandView(tuple(inward), tuple(outward))


def _beat(view: View, told: Sequence[Event], say: Voice) -> Beat:
    seconds = max((_SECONDS.get(type(event), 0) for event in told), default=0)
    return Beat(view, told, seconds, [each for event in told for each in _callouts(event, say)])


def _callouts(event: Event, say: Voice) -> list[tuple[int, str]]:
    match event:
        case events.Swapped(seat):
            return [(seat, say("Swap!"))]
        case events.Peeked(seat):
            return [(seat, say("A dream…"))]
        case events.Attacked(seat, _, 0):
            return [(seat, say("Safe!"))]
        case events.Attacked(seat, _, lost):
            return [(seat, say("{lost} eaten!", lost=lost))]
        case events.StrawCounted(straw):
            return [(seat, say("{n} straw", n=n)) for seat, n in enumerate(straw)]
    return []


def coaching(view: View, verbs: Collection[str], say: Voice) -> str | None:
    if "draw" in verbs:
        return say("Choose one of your opponent's cards to draw it. An inward one is drawn blind.")
    if "set" in verbs:
        return say(
            "Choose two of your cards to set them. A pair of straw, wood or brick is a house."
        )
    if "swap" in verbs:
        return say("You set a pair of swaps, so you may trade them for your opponent's two cards.")
    if "peek" in verbs:
        return say(
            "Your dreams let you peek at two face-down wolves. Your inward cards would turn "
            "outward."
        )
    return None


STAGE: Stage[Options, View] = Stage(
    slots,
    ("draw", "set", "peek"),
    picks,
    about,
    beats,
    pause,
    telling.tell,
    telling.label,
    telling.TERMS,
    telling.REFUSALS,
    coaching,
    explanations={
        "swap_steals_dream": Message(
            "Swap for a pair of dreams, and it is you who may peek at the wolves."
        ),
        "secret_switch": Message(
            "After a peek, the other player is not told whether the two wolves changed places."
        ),
        "dream_always_costs": Message(
            "A pair of dreams turns your inward cards outward, even if you do not peek."
        ),
    },
    ends_open=True,
)
