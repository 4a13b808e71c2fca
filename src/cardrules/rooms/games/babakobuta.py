"""Babakobuta's animation and help, for the table element."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby
from typing import ClassVar

from attrs import evolve

from cardrules._core.language import Message, Voice
from cardrules._core.values import Event
from cardrules.babakobuta import events
from cardrules.babakobuta._cards import TYPHOON, HandView
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules.views import View
from cardrules.rooms.games._stage import Frame, Stage, Term

#: The events that follow the wolf, and are shown together with the next morning's table.
_AT_DAWN = (events.TookBack, events.DayBegan, events.StrawCounted, events.Ended)


class BabakobutaStage(Stage[Options, View]):
    seconds: ClassVar = {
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
    deciding = (events.WolfCame, events.Attacked, events.StrawCounted, events.Ended)
    terms = (
        Term(
            Message("Inward and outward"),
            Message(
                "You see your inward cards. Your outward ones face your opponent, who sees them."
            ),
            "hand.sight",
        ),
        Term(
            Message("House"),
            Message("A pair of straw, wood or brick, with strength 1, 2 or 3."),
            "open.house",
        ),
        Term(
            Message("Swap"),
            Message(
                "Set a pair of these, and you may trade them for your opponent's two set cards."
            ),
            "swap.effect",
        ),
        Term(
            Message("Dream"),
            Message(
                "Set a pair of these, and you may peek at two wolves and switch them. Your inward "
                "cards then turn outward."
            ),
            "dream.peek",
        ),
        Term(
            Message("The three brothers"),
            Message("They attack with 1, 2 and 3, and eat a pig for each point above your house."),
            "wolf.attack",
        ),
        Term(
            Message("Typhoon"),
            Message("All the house cards are gathered up and dealt again."),
            "wolf.typhoon",
        ),
        Term(
            Message("Arrow"),
            Message("Each wolf card points at whoever is first the next day."),
            "cleanup.next-first",
        ),
        Term(
            Message("Winning"),
            Message(
                "The game ends when all three brothers have come, or a player has no pig. Most "
                "pigs wins, and then most straw in hand."
            ),
            "end.when",
        ),
    )
    refusals: ClassVar = {
        "dream.peek": Message("You can peek only at wolves that are still face down.")
    }
    explanations: ClassVar = {
        "swap_steals_dream": Message(
            "Swap for a pair of dreams, and it is you who may peek at the wolves."
        ),
        "secret_switch": Message(
            "After a peek, the other player is not told whether the two wolves changed places."
        ),
        "dream_always_costs": Message(
            "A pair of dreams turns your inward cards outward, even if you do not peek."
        ),
    }
    ends_open = True

    def frames(
        self, before: Callable[[], View], step: Sequence[Event], after: View, say: Voice
    ) -> list[Frame]:
        """Show each part of the night in turn, though the rules play all of it in one step."""
        if not any(isinstance(event, events.WolfCame) for event in step):
            return [self._frame(after, step, say)]
        night = [event for event in step if not isinstance(event, _AT_DAWN)]
        dawn = [event for event in step if isinstance(event, _AT_DAWN)]
        frames = []
        view = before()
        view = evolve(view, turn=evolve(view.turn, seats=()))  # nobody is asked in the night
        for _, group in groupby(night, key=_part):
            part = list(group)
            for event in part:
                view = _view_after(event, view, after)
            frames.append(self._frame(view, part, say))
        return [*frames, self._frame(after, dawn, say)]

    def _frame(self, view: View, shown: Sequence[Event], say: Voice) -> Frame:
        callouts = [each for event in shown for each in _callouts(event, say)]
        return Frame(view, shown, super().duration(shown), callouts)

    def duration(self, step: Iterable[Event]) -> float:
        """Add up the seconds of a step's parts, since they are shown one after another."""
        parts = {_part(event): self.seconds.get(type(event), 0) for event in step}
        return sum(parts.values())

    def coaching(self, view: View, verbs: Collection[str], say: Voice) -> str | None:
        if "draw" in verbs:
            return say(
                "Choose one of your opponent's cards to draw it. An inward one is drawn blind."
            )
        if "set" in verbs:
            return say(
                "Choose two of your cards to set them. A pair of straw, wood or brick is a house."
            )
        if "swap" in verbs:
            return say(
                "You set a pair of swaps, so you may trade them for your opponent's two cards."
            )
        if "peek" in verbs:
            return say(
                "Your dreams let you peek at two face-down wolves. Your inward cards would turn "
                "outward."
            )
        return None


def _part(event: Event) -> type:
    """Say which part of a step an event belongs to. The last cards are opened as they are set."""
    return events.Opened if isinstance(event, events.Placed) else type(event)


def _view_after(event: Event, view: View, morning: View) -> View:
    """Make up the view just after one of the night's events, for which the rules have no state.

    `view` is the one before the event, and `morning` the real one once the whole night is over.
    """
    match event:
        case events.Placed(seat, cards):
            hands = [*view.hands]
            hands[seat] = _without(hands[seat], cards)
            return evolve(view, hands=tuple(hands))
        case events.Opened(placed):
            return evolve(view, placed=placed)
        case events.Swapped():
            return evolve(view, placed=view.placed[::-1])
        case events.TurnedOutward(seat, cards):
            seen = cards if view.seat == 1 - seat or _sees_all(view) else (None,) * len(cards)
            hands = [*view.hands]
            hands[seat] = HandView((), (*hands[seat].outward, *seen))
            return evolve(view, hands=tuple(hands))
        case events.Switched(_, (one, other), True):
            row = [*view.wolves]
            row[one], row[other] = row[other], row[one]
            return evolve(view, wolves=tuple(row))
        case events.WolfCame(_, wolf):
            if wolf is TYPHOON:  # its sentence says that every house card is gone
                view = evolve(view, hands=morning.hands, placed=morning.placed)
            return evolve(view, wolves=morning.wolves, peeking=())
        case events.Attacked():
            return evolve(view, pigs=morning.pigs)
    return view


def _sees_all(view: View) -> bool:
    """Say whether this is the all-seeing view of a replay."""
    return view.seat is None and all(each.wolf for each in view.wolves)


def _without(hand: HandView, cards: Sequence[events.PlacedCard]) -> HandView:
    """Take the cards that were set out of a hand."""
    inward = [*hand.inward]
    positions = [each.position for each in cards]
    for card in (each.card for each in cards if each.position is None):
        inward.remove(card if card in inward else None)  # `None` is a card hidden from the viewer
    outward = (card for at, card in enumerate(hand.outward) if at not in positions)
    return HandView(tuple(inward), tuple(outward))


def _callouts(event: Event, say: Voice) -> list[tuple[int, str]]:
    """Give the speech bubbles for an event, each with its seat."""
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


STAGE = BabakobutaStage()
