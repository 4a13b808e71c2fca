"""Which clauses took effect in a step."""

from collections.abc import Iterator

from cardrules._core.actions import Action
from cardrules._core.values import Event
from cardrules.babakobuta import events
from cardrules.babakobuta._cards import REST, TYPHOON, Cards
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.effects import DREAM_PAIR
from cardrules.babakobuta._rules.perception import perceive
from cardrules.babakobuta._rules.questions import ASKING_CLAUSES
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.states import State
from cardrules.testing.games._blame import Blame

_NEXT = {"draw": ["trade.order"], "set": ["set.order"], None: ["end.when"]}


def in_step(before: State, action: Action, after: State) -> list[str]:
    if action.verb == "forfeit":
        return ["end.forfeit"]
    if action.verb == "position":
        return [
            "position.at-rest",
            "position.sight",
            "position.lawful",
            "hand.sight",
            "trade.order",
        ]
    told = [*perceive(before, action, after, None)]
    used = [after.outcome.reason] if after.outcome else []
    placed: tuple[Cards, ...] = before.placed if isinstance(before, states.Swapping) else ()
    if DREAM_PAIR in placed:
        used.append("swap.before-dream")
    used += [clause for event in reversed(told) for clause in _behind(event)]
    placed = next((each.cards for each in told if isinstance(each, events.Opened)), placed)
    if DREAM_PAIR in placed and before.board.face_up == DAYS - 1 and after.asks != "swap":
        used.append("dream.peek")  # it is not offered
    used += [ASKING_CLAUSES[before.asks], *_NEXT.get(after.asks, ())]
    if before.asks == "arrows":
        used.append("cards.houses")
    return list(dict.fromkeys(used))


def _behind(event: Event) -> Iterator[str]:
    match event:
        case events.Dealt():
            yield from ("setup.deal", "hand.sight", "hand.positions")
        case events.DayBegan(day) if day > 1:
            yield "cleanup.next-first"
        case events.Drew() | events.DrewBlind():
            yield from ("trade.inward", "hand.positions")
        case events.Placed():
            yield from ("set.choice", "set.show")
        case events.Opened(cards):
            yield "open.reveal"
            if any(one is other for one, other in cards):
                yield "open.pair"
        case events.Swapped():
            yield "swap.keeps"
        case events.TurnedOutward(_, paid):
            yield "dream.price"
            if paid:
                yield "hand.positions"
        case events.WolfCame(_, wolf):
            if wolf in (REST, TYPHOON):
                yield f"wolf.{wolf}"
            yield "wolf.reveal"
        case events.Attacked():
            yield from ("wolf.attack", "open.house")
        case events.TookBack():
            yield from ("cleanup.return", "hand.positions")
        case events.StrawCounted():
            yield "end.straw"


def _ordering(state: State) -> Iterator[str]:
    if state.asks in ("swap", "peek"):
        yield from ("swap.before-dream", "open.pair")
    if state.asks == "draw":
        yield from ("trade.order", "end.when")


_FIELDS = {
    "day": "wolf.reveal",
    "first": "cleanup.next-first setup.first",
    "pigs": "setup.pigs wolf.attack",
    "hands": "hand.positions trade.inward set.choice dream.price cleanup.return setup.deal",
    "placed": "set.show swap.keeps open.reveal cleanup.return wolf.typhoon",
    "wolves": "wolf.reveal dream.peek dream.switch setup.wolves setup.arrows",
    "peeking": "dream.peek",
    "row": "dream.switch setup.wolves setup.arrows",  # the wolves, as they lie
}

BLAME: Blame[Options, State] = Blame(
    lambda options: ["cards.wolves", "setup.pigs"],
    in_step,
    behind=lambda event, before: _behind(event),
    fields={name: clauses.split() for name, clauses in _FIELDS.items()},
    reads={"wolf-came": "row", "peeked": "row", "drew": "hands", "placed": "hands"},
    ordering=_ordering,
    round_event_type=events.DayBegan,
    rounds="days",
)
