"""Babakobuta as one seat would write it down.

After a step and a comma comes whatever it showed: cards that were turned up, each wolf with the
seat that its arrow points at, and the count of straw.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from attrs import evolve

from cardrules._core.actions import Action, Parts
from cardrules._core.checks import within, word_of
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.language import Message
from cardrules._core.refereeing import named_parts
from cardrules._core.values import Event
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._cards import (
    STRAW,
    WOOD,
    Card,
    Cards,
    Hand,
    HandView,
    Wolf,
    in_card_order,
)
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.effects import exchanged
from cardrules.babakobuta._rules.position import written
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS, WOLF_CARDS
from cardrules.babakobuta._rules.states import Holding, State, with_hand
from cardrules.babakobuta._rules.transitions import RULES
from cardrules.records.games._jotting import (
    PASS,
    UNKNOWN,
    Jot,
    Jotting,
    one_too_many,
    spaced,
    unseen_rest,
)

_card = word_of(Card, Message("card"))
_wolf = word_of(Wolf, Message("wolf"))
_POSITION = {"hand 0": None, "hand 1": None, "wolves": None, "arrows": None, "pigs": 2, "first": 1}


class _Shown(NamedTuple):
    cards: Cards
    wolves: list[tuple[Wolf, int]]
    straw: tuple[int, ...]


def _shown(parts: Sequence[Sequence[Any]]) -> _Shown:
    cards: Cards = ()
    wolves = []
    straw: tuple[int, ...] = ()
    for part in filter(None, parts):
        match part:
            case ["straw", int(one), int(other)]:
                straw = (one, other)
            case [str(wolf), int(arrow)]:
                wolves.append((_wolf(wolf), within(Message("arrow"), arrow, 0, 1)))
            case [str(wolf), *_] if wolf in list(Wolf):
                raise UsageError(Message("After a wolf, write whom its arrow points at."))
            case _:
                cards += tuple(map(_card, part))
    return _Shown(cards, wolves, straw)


def _with_wolf(shadow: Holding, at: int, wolf: Wolf, arrow: int, keeping: Sequence[int]) -> Holding:
    board = shadow.board
    places = [i for i in range(board.face_up, DAYS) if board.wolves[i] is wolf and i not in keeping]
    if not places:
        raise UsageError(one_too_many(wolf, WOLF_CARDS.count(wolf)))
    arrows = (*board.arrows[:at], arrow, *board.arrows[at + 1 :])
    return evolve(
        shadow, board=board._replace(wolves=exchanged(board.wolves, at, places[0]), arrows=arrows)
    )


class Jotter:
    def __init__(self, options: Options, seat: int) -> None:
        self.options = options
        self.us = seat
        self.them = 1 - seat
        self.unseen = 0  # of our outward cards, which lie at the front
        self.set_unseen: list[int] = []  # which of the two that we have set

    def note(self, seen: Sequence[Event]) -> None:
        for event in seen:
            match event:
                case events.Dealt(hands) | events.Arranged(hands):
                    self.unseen = len(hands[self.us].outward)
                case events.Drew(self.them, position) if position < self.unseen:
                    self.unseen -= 1
                case events.Placed(self.us, cards):
                    self.set_unseen = self._unseen_among([card.position for card in cards])
                    self.unseen -= len(self.set_unseen)

    def _unseen_among(self, picks: Sequence[object]) -> list[int]:
        return [at for at, pick in enumerate(picks) if isinstance(pick, int) and pick < self.unseen]

    def unseen_step(self, shadow: State) -> Action | None:
        if shadow.asks == "wolves":
            return actions.Wolves(WOLF_CARDS)
        return actions.Arrows((0,) * DAYS) if shadow.asks == "arrows" else None

    # Reading.

    def read(self, shadow: State, parts: Parts) -> Jot:
        match parts:
            case [["*", "deal", *first], *others]:
                return Jot(shadow, self._deal([first, *others]))
            case [["*", "position", *first], *others]:
                return Jot(shadow, self._position([first, *others]))
            case [["*", "wolves" | "arrows", *_], *_]:
                raise UsageError(
                    Message("You cannot see the wolves yet. Write each when it comes.")
                )
            case [[self.them, "switch", "?"], *_] if self.options.secret_switch:
                action: Action = actions.NoSwitch(self.them)
            case _:
                action = RULES.parse(spaced(*parts[0]))
        if not isinstance(shadow, Holding):
            return Jot(shadow, action)
        shadow = self._able_to(shadow, action)
        return self._showing(shadow, action, RULES.step(shadow, action).events(self.us), parts[1:])

    def _hands(self, rows: dict[int, Sequence[Any]]) -> dict[int, Hand]:
        """From the cards whose pictures face us: our inward ones, and their outward ones."""
        ours, theirs = (tuple(map(_card, rows[seat])) for seat in (self.us, self.them))
        rest = tuple(unseen_rest(HOUSE_CARDS, ours + theirs))
        missing = max(0, 6 - len(ours))
        return {self.us: (ours, rest[:missing]), self.them: (rest[missing:], theirs)}

    def _deal(self, parts: Parts) -> Action:
        rows = {part[0]: part[1:] for part in parts if part}
        if len(parts) != 2 or [len(rows.get(seat, ())) for seat in (self.us, self.them)] != [2, 4]:
            raise UsageError(
                Message(
                    "Write yourself and your two inward cards, a comma, and then your opponent and "
                    "their four outward ones, as in '* deal 0 straw wood, 1 swap brick straw wood'."
                )
            )
        hands = self._hands({seat: rows[seat] for seat in (0, 1)})
        return actions.Deal(
            tuple(card for seat in (0, 1) for row in hands[seat][::-1] for card in row)
        )

    def _position(self, parts: Parts) -> Action:
        named: dict[str, list[Any]] = named_parts(parts, _POSITION, ["pigs", "first"])
        hands = self._hands({seat: named.get(f"hand {seat}", []) for seat in (0, 1)})
        past = [*map(_wolf, named.get("wolves", []))]
        wolves = (*past, *unseen_rest(WOLF_CARDS, past))
        arrows = (*named.get("arrows", []), *[0] * (DAYS - len(past)))
        both = (written(hands[0]), written(hands[1]))
        return actions.Position(
            both, wolves, arrows, len(past) + 1, tuple(named["pigs"]), *named["first"]
        )

    def _able_to(self, shadow: Holding, action: Action) -> Holding:
        """A card that comes out of their inward ones was there."""
        named: list[Card] = []
        if isinstance(action, actions.Set) and action.seat == self.them:
            named = [pick for pick in (action.one, action.other) if isinstance(pick, Card)]
        if (
            isinstance(shadow, states.Reaching)
            and shadow.drawer == self.us
            and isinstance(action, actions.Blind)
        ):
            named = list(action.items)
        return self._they_hold(shadow, named) if named else shadow

    def _they_hold(self, shadow: Holding, cards: Sequence[Card]) -> Holding:
        inward, outward = shadow.hands[self.them]
        inward = in_card_order((*cards, *[WOOD] * len(inward))[: len(inward)])
        return evolve(shadow, hands=with_hand(shadow.hands, self.them, (inward, outward)))

    def _showing(self, shadow: Holding, action: Action, seen: Sequence[Event], parts: Parts) -> Jot:
        """`seen` has stand-ins in it, but tells what sorts of thing the step shows."""
        cards, wolves, straw = _shown(parts)
        sightings: list[tuple[str, str]] = []
        for event in seen:
            match event:
                case events.Opened():
                    shadow = self._opening(shadow, action, cards, sightings)
                    cards = ()
                case events.TurnedOutward(self.them, turned):
                    if len(cards) != len(turned):
                        raise UsageError(
                            Message("After a comma, add the cards that were turned outward.")
                        )
                    shadow = self._they_hold(shadow, cards)
                    cards = ()
                case events.Peeked(self.us, positions):
                    if len(wolves) < 2:
                        raise UsageError(
                            Message(
                                "After commas, add both wolves that you saw, with their arrows."
                            )
                        )
                    for count, at in enumerate(positions):
                        shadow = _with_wolf(shadow, at, *wolves[count], keeping=positions[:count])
                        sightings.append((f"wolves.{at}", wolves[count][0]))
                    wolves = wolves[2:]
        if RULES.apply(shadow, action).board.face_up > shadow.board.face_up:
            if len(wolves) != 1:
                raise UsageError(
                    Message("After a comma, add tonight's wolf and whom its arrow points at.")
                )
            shadow = self._tonight(shadow, action, *wolves.pop(), sightings)
            shadow = self._counting(shadow, action, straw)
            straw = ()
        later: Parts = [[wolf, arrow] for wolf, arrow in wolves]
        later += [[*cards], ["straw", *straw] if straw else []]
        return Jot(shadow, action, sightings, later=[*filter(None, later)])

    def _opening(
        self, shadow: Holding, action: Action, cards: Cards, sightings: list[tuple[str, str]]
    ) -> Holding:
        assert isinstance(shadow, states.FirstSetting)
        assert isinstance(action, actions.Set)
        picks = (action.one, action.other)
        unseen = self._unseen_among(picks) if action.seat == self.us else self.set_unseen
        if len(cards) not in (len(unseen), 2):
            raise UsageError(
                Message("After a comma, add what the cards that you set turned out to be.")
            )
        said = dict(zip(range(2) if len(cards) == 2 else unseen, cards, strict=True))
        if action.seat == self.them:
            sightings += [(f"placed.{self.us}.{at}", said[at]) for at in unseen]
            shadow = evolve(
                shadow,
                facing=tuple(said[at] if at in unseen else c for at, c in enumerate(shadow.facing)),
            )
        else:
            found = {int(picks[at]): said[at] for at in unseen}
            sightings += [(f"hands.{self.us}.outward.{at}", card) for at, card in found.items()]
            shadow = self._we_hold(shadow, found)
        opened = next(
            e for e in RULES.step(shadow, action).events(self.us) if isinstance(e, events.Opened)
        )
        if len(cards) == 2 and sorted(opened.cards[self.us]) != sorted(cards):
            raise UsageError(Message("Write your two cards in the order in which you named them."))
        return shadow

    def _we_hold(self, shadow: Holding, found: dict[int, Card]) -> Holding:
        inward, outward = shadow.hands[self.us]
        outward = tuple(found.get(at, card) for at, card in enumerate(outward))
        return evolve(shadow, hands=with_hand(shadow.hands, self.us, (inward, outward)))

    def _tonight(
        self,
        shadow: Holding,
        action: Action,
        wolf: Wolf,
        arrow: int,
        sightings: list[tuple[str, str]],
    ) -> Holding:
        at = shadow.board.face_up
        if (
            isinstance(shadow, states.Switching)
            and isinstance(action, actions.Switch)
            and at in shadow.positions
        ):
            at = shadow.positions[1]
        if not (self.options.secret_switch and action.verb.endswith("switch")):
            sightings.append((f"wolves.{at}", wolf))
        return _with_wolf(shadow, at, wolf, arrow, keeping=())

    def _counting(self, shadow: Holding, action: Action, straw: tuple[int, ...]) -> Holding:
        """Any stand-ins that give this count of straw."""

        def counted(state: State) -> tuple[int, ...]:
            seen = RULES.step(state, action).events(self.us)
            return next((e.straw for e in seen if isinstance(e, events.StrawCounted)), ())

        if counted(shadow) == straw:
            return shadow
        if not straw:
            raise UsageError(
                Message("The pigs are equal. Add each seat's straw, as in ', straw 2 1'.")
            )
        picks = (action.one, action.other) if isinstance(action, actions.Set) else ()
        ours = [at for at in range(self.unseen) if action.seat == self.them or at not in picks]
        named = [pick for pick in picks if isinstance(pick, Card) and action.seat == self.them]
        they_turn = (
            action.seat == self.them
            and action.verb == "no-peek"
            and self.options.dream_always_costs
        )
        for we_have, they_have in product(range(len(ours) + 1), range(5)):
            state = self._we_hold(
                shadow, {at: STRAW if at in ours[:we_have] else WOOD for at in ours}
            )
            if not they_turn:
                state = self._they_hold(state, [*named, *[STRAW] * they_have])
            if counted(state) == straw:
                return state
        raise UsageError(Message("The hands cannot be counted so here."))

    # Writing.

    def write(self, log: Log) -> Iterator[str]:
        for seen in log:
            self.note(seen)
            yield (
                ", ".join([self._step(seen), *filter(None, map(self._sight, seen))]) if seen else ""
            )

    def _step(self, seen: Sequence[Event]) -> str:
        match seen[0]:
            case events.Dealt(hands):
                rows_seen = (spaced(at, *self._facing_us(hands, at)) for at in (self.us, self.them))
                return "* deal " + ", ".join(rows_seen)
            case events.Arranged(hands, wolves, arrows, pigs):
                assert isinstance(seen[1], events.DayBegan)
                rows = [(f"hand {seat}", self._facing_us(hands, seat)) for seat in (0, 1)]
                parts = (
                    *rows,
                    ("wolves", wolves),
                    ("arrows", arrows),
                    ("pigs", pigs),
                    ("first", [seen[1].first]),
                )
                return "* position " + ", ".join(spaced(name, *row) for name, row in parts if row)
            case events.DayBegan(_, first):
                return spaced("* first", first)
            case events.Drew(seat, position):
                return spaced(seat, "draw", position)
            case events.Reached(seat):
                return spaced(seat, "draw blind")
            case events.DrewBlind(_, card):
                return spaced("* blind", card)
            case events.Placed(seat, two):
                return spaced(
                    seat, "set", *(c.card if c.position is None else c.position for c in two)
                )
            case events.Swapped(seat):
                return spaced(seat, "swap")
            case events.Peeked(seat, positions):
                return spaced(seat, "peek", *positions)
            case events.Switched(seat, _, switched) if switched is not False:
                return spaced(seat, "switch", None if switched else UNKNOWN)
            case events.Declined(seat) | events.Switched(seat):
                return spaced(seat, PASS)
            case events.Forfeited(seat):
                return spaced("* forfeit", seat)
        return ""

    def _facing_us(self, hands: Sequence[HandView], seat: int) -> Sequence[object]:
        return hands[seat].inward if seat == self.us else hands[seat].outward

    def _sight(self, event: Event) -> str:
        match event:
            case events.Opened(cards):
                return spaced(*(cards[self.us][at] for at in self.set_unseen))
            case events.TurnedOutward(self.them, turned):
                return spaced(*turned)
            case events.Peeked(self.us, _, wolves, arrows):
                return ", ".join(map(spaced, wolves, arrows))
            case events.WolfCame(_, wolf, arrow):
                return spaced(wolf, arrow)
            case events.StrawCounted(straw):
                return spaced("straw", *straw)
        return ""


def is_seat_next(parts: Parts, is_one_seats: bool) -> bool:
    """Say whether a seat can come after these first words of a line."""
    match parts[-1]:
        case ["*", "first" | "forfeit"] | ["*", "arrows", *_]:
            return True
        case ["*", "deal"] | [] if parts[0][:2] == ["*", "deal"]:
            return is_one_seats
        case ["*", "position", *words] | [*words] if parts[0][:2] == ["*", "position"]:
            return words in (["hand"], ["first"]) or words[:1] == ["arrows"]
        case [wolf]:  # whom its arrow points at
            return wolf in list(Wolf)
    return False


JOTTING: Jotting[Options, State] = Jotting(Jotter, lambda parts: 2, is_seat_next)
