"""The words of a Babakobuta record from one seat: its reader, and then its writer.

After a step and a comma comes whatever it showed: cards that were turned up, each wolf with the
seat that its arrow points at, and the count of straw.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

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
from cardrules.records.games._syntax import (
    PASS,
    UNKNOWN,
    CardSeen,
    ParsedStep,
    RecordSyntax,
    Words,
    one_too_many,
    spaced,
    unseen_rest,
)

_card = word_of(Card, Message("card"))
_wolf = word_of(Wolf, Message("wolf"))
_HAND_SIZE = 6
_MOST_STRAW = HOUSE_CARDS.count(STRAW)
#: The parts of a position, each with its number of words, or `None` if any number will do.
_POSITION = {"hand 0": None, "hand 1": None, "wolves": None, "arrows": None, "pigs": 2, "first": 1}


class _Shown(NamedTuple):
    """What a line says that its step showed."""

    cards: Cards
    wolves: list[tuple[Wolf, int]]
    straw: tuple[int, ...]


def _shown(parts: Sequence[Words]) -> _Shown:
    """Read the parts of a line that follow its step."""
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


def _with_wolf(state: Holding, at: int, wolf: Wolf, arrow: int, keeping: Sequence[int]) -> Holding:
    """Put this wolf and arrow at position `at`, by exchange with a face-down wolf of that kind.

    `keeping` has the positions whose wolves must not be taken.
    """
    board = state.board
    places = [i for i in range(board.face_up, DAYS) if board.wolves[i] is wolf and i not in keeping]
    if not places:
        raise UsageError(one_too_many(wolf, WOLF_CARDS.count(wolf)))
    arrows = (*board.arrows[:at], arrow, *board.arrows[at + 1 :])
    return evolve(
        state, board=board._replace(wolves=exchanged(board.wolves, at, places[0]), arrows=arrows)
    )


def unseen_step(state: State, seat: int) -> Action | None:
    """Give a stand-in for chance's next step, if it lays the wolves or their arrows."""
    if state.asks == "wolves":
        return actions.Wolves(WOLF_CARDS)
    return actions.Arrows((0,) * DAYS) if state.asks == "arrows" else None


class _UnseenCards:
    """Follows which of our own cards we have never seen. A record names each when it is opened."""

    def __init__(self, seat: int) -> None:
        self.us = seat
        self.them = 1 - seat
        self.in_hand = 0  # how many we hold: they are the first of our outward cards
        self.placed: list[int] = []  # which of the two cards that we last set are unseen: 0, 1

    def note(self, seen: Sequence[Event]) -> None:
        """Follow the unseen cards that a step's events deal to us, or take from our hand."""
        for event in seen:
            match event:
                case events.Dealt(hands) | events.Arranged(hands):
                    self.in_hand = len(hands[self.us].outward)
                case events.Drew(self.them, position) if position < self.in_hand:
                    self.in_hand -= 1
                case events.Placed(self.us, cards):
                    self.placed = self.among([card.position for card in cards])
                    self.in_hand -= len(self.placed)

    def among(self, picks: Sequence[object]) -> list[int]:
        """List the indices of the `picks` of our `set` that are positions of unseen cards."""
        return [
            at for at, pick in enumerate(picks) if isinstance(pick, int) and pick < self.in_hand
        ]


class BabakobutaReader:
    """Reads the lines of a seat's record, and fits the stand-ins to what each says was seen."""

    def __init__(self, options: Options, seat: int) -> None:
        self.options = options
        self.us = seat
        self.them = 1 - seat
        self.unseen = _UnseenCards(seat)

    def note(self, seen: Sequence[Event]) -> None:
        """Take in the seat's events of a step that has been played."""
        self.unseen.note(seen)

    def read(self, state: State, parts: Parts) -> ParsedStep:
        """Read one line in a stand-in state: its step, and then whatever that showed."""
        match parts:
            case [["*", "deal", *first], *others]:
                return ParsedStep(state, self._deal([first, *others]))
            case [["*", "position", *first], *others]:
                return ParsedStep(state, self._position([first, *others]))
            case [["*", "wolves" | "arrows", *_], *_]:
                raise UsageError(
                    Message("You cannot see the wolves yet. Write each when it comes.")
                )
            case [[self.them, "switch", "?"], *_] if self.options.secret_switch:
                action: Action = actions.NoSwitch(self.them)  # a stand-in for either answer
            case _:
                action = RULES.notation.action(parts[:1])
        if not isinstance(state, Holding):  # no cards are held, so there is nothing to fit
            return ParsedStep(state, action)
        state = self._fitted_to_allow(state, action)
        return self._with_what_it_showed(
            state, action, RULES.step(state, action).events(self.us), parts[1:]
        )

    def _hands(self, rows: dict[int, Words]) -> dict[int, Hand]:
        """Make both hands from the cards that face us, by seat, with stand-ins for the rest.

        Those are our inward cards, and their outward ones.
        """
        ours, theirs = (tuple(map(_card, rows[seat])) for seat in (self.us, self.them))
        rest = tuple(unseen_rest(HOUSE_CARDS, ours + theirs))
        split = max(0, _HAND_SIZE - len(ours))
        our_outward, their_inward = rest[:split], rest[split:]
        return {self.us: (ours, our_outward), self.them: (their_inward, theirs)}

    def _deal(self, parts: Parts) -> Action:
        """Read a deal, which lists each seat and its cards that face us."""
        rows = {part[0]: part[1:] for part in parts if part}
        if len(parts) != 2 or [len(rows.get(seat, ())) for seat in (self.us, self.them)] != [2, 4]:
            raise UsageError(
                Message(
                    "Write yourself and your two inward cards, a comma, and then your opponent and "
                    "their four outward ones, as in '* deal 0 straw wood, 1 swap brick straw wood'."
                )
            )
        hands = self._hands({seat: rows[seat] for seat in (0, 1)})
        (inward_0, outward_0), (inward_1, outward_1) = hands[0], hands[1]
        return actions.Deal(outward_0 + inward_0 + outward_1 + inward_1)

    def _position(self, parts: Parts) -> Action:
        """Read a position, which has only the cards that face us and the wolves that have come."""
        named: dict[str, Words] = dict(named_parts(parts, _POSITION, ["pigs", "first"]))
        hands = self._hands({seat: named.get(f"hand {seat}", []) for seat in (0, 1)})
        past = [*map(_wolf, named.get("wolves", []))]
        # The wolves and arrows that are still to come are stand-ins.
        wolves = (*past, *unseen_rest(WOLF_CARDS, past))
        arrows = (*named.get("arrows", []), *[0] * (DAYS - len(past)))
        both = (written(hands[0]), written(hands[1]))
        day = len(past) + 1
        return actions.Position(both, wolves, arrows, day, tuple(named["pigs"]), *named["first"])

    def _fitted_to_allow(self, state: Holding, action: Action) -> Holding:
        """Give our opponent the inward cards that they set, or that we draw blind from them.

        We cannot see those cards, and the rules would refuse the step if the stand-ins lacked them.
        """
        named: list[Card] = []
        if isinstance(action, actions.Set) and action.seat == self.them:
            named = [pick for pick in (action.one, action.other) if isinstance(pick, Card)]
        if (
            isinstance(state, states.Reaching)
            and state.drawer == self.us
            and isinstance(action, actions.Blind)
        ):
            named = list(action.items)
        return self._they_hold(state, named) if named else state

    def _they_hold(self, state: Holding, cards: Sequence[Card]) -> Holding:
        """Make these our opponent's inward cards, with wood standing in for any others."""
        inward, outward = state.hands[self.them]
        inward = in_card_order((*cards, *[WOOD] * len(inward))[: len(inward)])
        return evolve(state, hands=with_hand(state.hands, self.them, (inward, outward)))

    def _with_what_it_showed(
        self, state: Holding, action: Action, seen: Sequence[Event], parts: Parts
    ) -> ParsedStep:
        """Fit the stand-ins to what the `parts` after a step say that it showed.

        `seen` is the step's events as played with the old stand-ins, so it tells only what sorts of
        thing the step shows. Each uses up its share of the parts. Whatever is left must have been
        shown by a pass that the record leaves out.
        """
        cards, wolves, straw = _shown(parts)
        cards_seen: list[CardSeen] = []
        for event in seen:
            match event:
                case events.Opened():
                    state = self._fitted_to_opening(state, action, cards, cards_seen)
                    cards = ()
                case events.TurnedOutward(self.them, turned):
                    if len(cards) != len(turned):
                        raise UsageError(
                            Message("After a comma, add the cards that were turned outward.")
                        )
                    state = self._they_hold(state, cards)
                    cards = ()
                case events.Peeked(self.us, positions):
                    if len(wolves) < 2:
                        raise UsageError(
                            Message(
                                "After commas, add both wolves that you saw, with their arrows."
                            )
                        )
                    for count, at in enumerate(positions):
                        state = _with_wolf(state, at, *wolves[count], keeping=positions[:count])
                        cards_seen.append((f"wolves.{at}", wolves[count][0]))
                    wolves = wolves[2:]
        wolf_comes = RULES.apply(state, action).board.face_up > state.board.face_up
        if wolf_comes:
            if len(wolves) != 1:
                raise UsageError(
                    Message("After a comma, add tonight's wolf and whom its arrow points at.")
                )
            state = self._with_tonights_wolf(state, action, *wolves.pop(), cards_seen)
            state = self._fitted_to_straw(state, action, straw)
            straw = ()
        after_pass: Parts = [[wolf, arrow] for wolf, arrow in wolves]
        after_pass += [[*cards], ["straw", *straw] if straw else []]
        return ParsedStep(state, action, cards_seen, after_pass=[*filter(None, after_pass)])

    def _fitted_to_opening(
        self, state: Holding, action: Action, cards: Cards, cards_seen: list[CardSeen]
    ) -> Holding:
        """Fit the two cards that we set to what they turned out to be, and add to `cards_seen`.

        `action` is the day's second `set`, which turns all four up. `cards` is what the line says
        of ours: either both, or only those that we had never seen.
        """
        assert isinstance(state, states.FirstSetting)
        assert isinstance(action, actions.Set)
        picks = (action.one, action.other)
        unseen = self.unseen.among(picks) if action.seat == self.us else self.unseen.placed
        if len(cards) not in (len(unseen), 2):
            raise UsageError(
                Message("After a comma, add what the cards that you set turned out to be.")
            )
        said = dict(zip(range(2) if len(cards) == 2 else unseen, cards, strict=True))
        if action.seat == self.them:  # ours are on the table already
            cards_seen += [(f"placed.{self.us}.{at}", said[at]) for at in unseen]
            facing = (said[at] if at in unseen else card for at, card in enumerate(state.facing))
            state = evolve(state, facing=tuple(facing))
        else:  # ours are still in our hand
            found = {int(picks[at]): said[at] for at in unseen}
            cards_seen += [(f"hands.{self.us}.outward.{at}", card) for at, card in found.items()]
            state = self._we_hold(state, found)
        opened = next(
            e for e in RULES.step(state, action).events(self.us) if isinstance(e, events.Opened)
        )
        if len(cards) == 2 and sorted(opened.cards[self.us]) != sorted(cards):
            raise UsageError(Message("Write your two cards in the order in which you named them."))
        return state

    def _we_hold(self, state: Holding, found: dict[int, Card]) -> Holding:
        """Replace our outward cards at these positions."""
        inward, outward = state.hands[self.us]
        outward = tuple(found.get(at, card) for at, card in enumerate(outward))
        return evolve(state, hands=with_hand(state.hands, self.us, (inward, outward)))

    def _with_tonights_wolf(
        self,
        state: Holding,
        action: Action,
        wolf: Wolf,
        arrow: int,
        cards_seen: list[CardSeen],
    ) -> Holding:
        """Put this wolf where the step will turn it up, and add to `cards_seen`."""
        at = state.board.face_up
        if (
            isinstance(state, states.Switching)
            and isinstance(action, actions.Switch)
            and at in state.positions
        ):
            at = state.positions[1]  # the switch will bring it from there
        may_have_moved = self.options.secret_switch and action.verb.endswith("switch")
        if not may_have_moved:
            cards_seen.append((f"wolves.{at}", wolf))
        return _with_wolf(state, at, wolf, arrow, keeping=())

    def _fitted_to_straw(self, state: Holding, action: Action, straw: tuple[int, ...]) -> Holding:
        """Change the stand-ins until the step counts this much `straw` for each seat.

        Straw is counted only to break a tie at the end, so `straw` is usually empty.
        """

        def counted(state: State) -> tuple[int, ...]:
            seen = RULES.step(state, action).events(self.us)
            return next((e.straw for e in seen if isinstance(e, events.StrawCounted)), ())

        if counted(state) == straw:
            return state
        if not straw:
            raise UsageError(
                Message("The pigs are equal. Add each seat's straw, as in ', straw 2 1'.")
            )
        picks = (action.one, action.other) if isinstance(action, actions.Set) else ()
        # The positions of our unseen cards that the step leaves in our hand.
        ours = [
            at for at in range(self.unseen.in_hand) if action.seat == self.them or at not in picks
        ]
        they_set = [pick for pick in picks if isinstance(pick, Card) and action.seat == self.them]
        # If the step turns their inward cards outward, the line has already said what those are.
        theirs_are_known = (
            action.seat == self.them
            and action.verb == "no-peek"
            and self.options.dream_always_costs
        )
        for our_straw, their_straw in product(range(len(ours) + 1), range(_MOST_STRAW + 1)):
            guess = {at: STRAW if at in ours[:our_straw] else WOOD for at in ours}
            state = self._we_hold(state, guess)
            if not theirs_are_known:
                state = self._they_hold(state, [*they_set, *[STRAW] * their_straw])
            if counted(state) == straw:
                return state
        raise UsageError(Message("The hands cannot be counted so here."))


class BabakobutaWriter:
    """Writes a seat's log as the lines that `BabakobutaReader` reads."""

    def __init__(self, options: Options, seat: int) -> None:
        self.us = seat
        self.them = 1 - seat
        self.unseen = _UnseenCards(seat)

    def write(self, log: Log) -> Iterator[str]:
        """Give a line for each entry, which is empty where nothing was seen."""
        for seen in log:
            self.unseen.note(seen)
            yield self._line(seen) if seen else ""

    def _line(self, seen: Sequence[Event]) -> str:
        """Write a step, and after commas whatever it showed."""
        shown = filter(None, map(self._what_it_showed, seen))
        return ", ".join([self._step_words(seen), *shown])

    def _step_words(self, seen: Sequence[Event]) -> str:
        """Write the step itself, from its first event."""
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
            case events.Switched(seat, _, switched) if switched is not False:  # `None` if secret
                return spaced(seat, "switch", None if switched else UNKNOWN)
            case events.Declined(seat) | events.Switched(seat):
                return spaced(seat, PASS)
            case events.Forfeited(seat):
                return spaced("* forfeit", seat)
        return ""

    def _facing_us(self, hands: Sequence[HandView], seat: int) -> Sequence[object]:
        """Give the cards of this seat's hand that we see."""
        return hands[seat].inward if seat == self.us else hands[seat].outward

    def _what_it_showed(self, event: Event) -> str:
        """Write the hidden cards that this event showed us, if any."""
        match event:
            case events.Opened(cards):
                return spaced(*(cards[self.us][at] for at in self.unseen.placed))
            case events.TurnedOutward(self.them, turned):
                return spaced(*turned)
            case events.Peeked(self.us, _, wolves, arrows):
                return ", ".join(map(spaced, wolves, arrows))
            case events.WolfCame(_, wolf, arrow):
                return spaced(wolf, arrow)
            case events.StrawCounted(straw):
                return spaced("straw", *straw)
        return ""


def is_seat_next(parts: Parts, from_one_seat: bool) -> bool:
    """Say whether a seat can come after these first words of a line, which are split at commas."""
    match parts[-1]:
        case ["*", "first" | "forfeit"] | ["*", "arrows", *_]:
            return True
        case ["*", "deal"] | [] if parts[0][:2] == ["*", "deal"]:
            return from_one_seat  # only there does each part of a deal start with its seat
        case ["*", "position", *words] | [*words] if parts[0][:2] == ["*", "position"]:
            return words in (["hand"], ["first"]) or words[:1] == ["arrows"]
        case [wolf]:  # whom its arrow points at
            return wolf in list(Wolf)
    return False


SYNTAX: RecordSyntax[Options, State] = RecordSyntax(
    reader=BabakobutaReader,
    writer=BabakobutaWriter,
    unseen_step=unseen_step,
    players_in=lambda parts: 2,
    is_seat_next=is_seat_next,
)
