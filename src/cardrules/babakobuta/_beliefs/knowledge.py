"""What a seat of Babakobuta can work out from its log.

A deal hides six cards from it, and a position may hide all twelve. We play along in every way in
which they can be shared between the hands, and drop those of these *worlds* that the log rules out.
A world leaves open the order of the seat's own cards, as `unseen` explains. The wolves are
independent of the cards.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve

from cardrules._core.actions import Action
from cardrules._core.errors import IllegalAction
from cardrules._core.knowledge import ImpossibleLog, Odds, possible_only_if
from cardrules._core.randomness import Lottery, shuffled
from cardrules._core.values import Event
from cardrules.babakobuta import actions, events
from cardrules.babakobuta._beliefs.sightings import Sightings
from cardrules.babakobuta._beliefs.unseen import (
    FirstHands,
    Origin,
    hidden_beside,
    rows_with,
    splits,
)
from cardrules.babakobuta._beliefs.wolf_row import WolfRow, WolvesAndArrows
from cardrules.babakobuta._cards import (
    INWARD,
    OUTWARD,
    Card,
    Cards,
    Hand,
    HandView,
    Wolf,
)
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.position import written
from cardrules.babakobuta._rules.setup import DAYS
from cardrules.babakobuta._rules.states import Hands, State
from cardrules.babakobuta._rules.transitions import RULES
from cardrules.babakobuta._rules.views import Seen

# The events that tell of hidden cards without making a step illegal where they differ.
_TELLING = (events.Opened, events.TurnedOutward, events.StrawCounted)
# The events that name a step, and so never follow another in one entry.
_ALWAYS_FIRST = (events.Dealt, events.Arranged, events.Drew, events.DrewBlind, events.Placed)
# The events that name a seat which the rules do not check, since it is no part of the step.
_WITH_UNCHECKED_SEAT = (events.DrewBlind, events.TookBack, events.TurnedOutward)


def all_seen(cards: Seen) -> Cards:
    """Give these as cards. The log is impossible if any of them is hidden."""
    possible_only_if(None not in cards)
    return tuple(Card(str(card)) for card in cards)


class World(NamedTuple):
    """One way that the house cards may lie, weighted by how likely it is."""

    weight: float
    origin: Origin | None  # `None` before the first deal
    state: State  # its face-down wolves are stand-ins, and our unseen cards are in card order


class SeatKnowledge:
    """Babakobuta's `Knowledge`: every world, and every row of wolves, that the log allows."""

    any_event: object = events.AnyEvent
    exact = True

    def __init__(self, options: Options, seat: int) -> None:
        self.seat = seat
        self.worlds = [World(1.0, None, RULES.start(options))]
        self.rows = [WolfRow()]
        self.sightings = Sightings()
        self.steps: list[Action] = []
        #: By the step of a deal or a position, what we saw of it, and the worlds as its play ended.
        self.deals: dict[int, tuple[FirstHands, list[World]]] = {}
        self._lotteries: tuple[Lottery[World], Lottery[WolfRow]] | None = None

    def observe(self, seen: tuple[Event, ...]) -> None:
        """Work out the step from its events, and keep the worlds in which it could happen."""
        self._lotteries = None
        before = self.worlds[0].state  # any world will do: sightings use only what all share
        for at, event in enumerate(seen):
            if isinstance(event, _ALWAYS_FIRST):
                possible_only_if(at == 0)
            if isinstance(event, _WITH_UNCHECKED_SEAT):
                possible_only_if(event.seat in (0, 1))
        match seen:
            case (events.Dealt(hands), *_):
                action = self._begin_from_deal(hands)
            case (events.Arranged() as arranged, events.DayBegan() as morning, *_):
                action = self._begin_from_position(arranged, morning)
            case _:
                action = self._inferred_action(seen)
                self._watch_wolves(seen)
                self.worlds = self._worlds_after(action, seen)
        possible_only_if(len(self.worlds) > 0)
        self.steps.append(action)
        for event in seen:
            self.sightings.note(event, before)
        if self.deals:  # the latest deal is still in play
            latest = max(self.deals)
            self.deals[latest] = self.deals[latest][0], self.worlds

    def _inferred_action(self, seen: tuple[Event, ...]) -> Action:
        """Give the step that these events tell of, or a stand-in for laying wolves or arrows."""
        state = self.worlds[0].state
        match seen[0] if seen else None:
            case events.DayBegan(_, first):
                return actions.First((first,))
            case events.Drew(seat, position):
                return actions.Draw(seat, position)
            case events.Reached(seat):
                return actions.Draw(seat, "blind")
            case events.DrewBlind(_, card):
                return actions.Blind((card,))
            case events.Placed(seat, cards) if len(cards) == 2:
                picks = [str(c.card) if c.position is None else c.position for c in cards]
                return actions.Set(seat, *picks)
            case events.Swapped(seat):
                return actions.Swap(seat)
            case events.Peeked(seat, (one, other)):
                return actions.Peek(seat, one, other)
            # A switch is played as a pass, since `rows` follows the wolves and the worlds do not.
            case events.Declined(seat) | events.Switched(seat):
                possible_only_if(seat in state.seats)
                return RULES.legal_actions(state, seat)[-1]  # a pass comes last
        possible_only_if(isinstance(state, states.LayingWolves | states.PointingArrows))
        possible_only_if(seen in ((), (events.WolvesLaid(),)))
        return RULES.chance(state).sample(Random(0))

    def _first_hands(self, hands: Sequence[HandView]) -> tuple[FirstHands, Cards]:
        """Note what we see of the hands of a deal or a position, and list the hidden cards."""
        possible_only_if(len(hands) == 2)
        ours, theirs = hands[self.seat], hands[1 - self.seat]
        inward, outward = all_seen(ours.inward), all_seen(theirs.outward)
        seen = FirstHands(inward, outward, list(range(len(ours.outward))))
        self.deals[len(self.steps)] = seen, []
        return seen, hidden_beside(inward + outward)

    def _by_seat(self, ours: Hand, theirs: Hand) -> Hands:
        return (ours, theirs) if self.seat == 0 else (theirs, ours)

    def _begin_from_deal(self, hands: Sequence[HandView]) -> Action:
        """Make a world for each deal that shows us these hands, and give one of those deals."""
        state = self.worlds[0].state
        seen, hidden = self._first_hands(hands)
        possible_only_if((len(seen.unseen_from), len(hidden)) == (4, 6))
        self.worlds = []
        for split in splits(hidden, 4):
            ours, theirs = (seen.our_inward, split.ours), (split.theirs, seen.their_outward)
            deal = _dealing(self._by_seat(ours, theirs))
            self.worlds.append(World(split.ways, Origin(split), RULES.apply(state, deal)))
        return deal

    def _begin_from_position(self, seen: events.Arranged, morning: events.DayBegan) -> Action:
        """Make a world for each position that looks like this, and give one of those positions."""
        start = self.worlds[0].state
        first, hidden = self._first_hands(seen.hands)
        possible_only_if(len(seen.wolves) == len(seen.arrows))
        past = enumerate(zip(seen.wolves, seen.arrows, strict=True))
        self._watch_wolves(tuple(events.WolfCame(at, *wolf) for at, wolf in past))
        wolves, arrows = self.rows[0].any_row()  # with stand-ins for those to come
        possible_only_if(len(first.unseen_from) <= len(hidden))
        hands = {
            split: self._by_seat(
                (first.our_inward, split.ours), (split.theirs, first.their_outward)
            )
            for split in splits(hidden, len(first.unseen_from))
        }
        any_hands = tuple(map(written, next(iter(hands.values()))))
        position = actions.Position(
            any_hands, wolves, arrows, morning.day, seen.pigs, morning.first
        )
        # The worlds differ only in their hands, so one check does for all. Nobody shuffled these
        # cards, so we take each position that can be written to be as likely as any other.
        state = RULES.apply(start, position)
        assert isinstance(state, states.Drawing)
        self.worlds = [
            World(split.rows, Origin(split), states.Drawing(state.board, each, state.seats))
            for split, each in hands.items()
        ]
        return position

    def _watch_wolves(self, seen: tuple[Event, ...]) -> None:
        """Update the rows with each wolf that these events show or switch."""
        for event in seen:
            match event:
                case events.Peeked(self.seat, positions, wolves, arrows):
                    possible_only_if(len(positions) == len(wolves) == len(arrows))
                    for position, wolf, arrow in zip(positions, wolves, arrows, strict=True):
                        self._see_wolf(position, wolf, arrow)
                case events.WolfCame(position, wolf, arrow):
                    self._see_wolf(position, wolf, arrow)
                case events.Switched(_, positions, switched) if switched is not False:
                    possible_only_if(len(positions) == 2 and max(positions) < DAYS)
                    moved = [row.switched(len(self.steps), *positions) for row in self.rows]
                    # `switched` is `None` if it is secret, and then either may have happened.
                    self.rows = moved if switched else self.rows + moved

    def _see_wolf(self, position: int, wolf: Wolf | None, arrow: int | None) -> None:
        """Keep the rows that can have this wolf and arrow at this position."""
        if position >= DAYS or wolf is None or arrow not in (0, 1):
            raise ImpossibleLog
        self.rows = [now for row in self.rows if (now := row.seeing(position, wolf, arrow))]
        possible_only_if(len(self.rows) > 0)

    def _worlds_after(self, action: Action, seen: tuple[Event, ...]) -> list[World]:
        """Play a step in every world, and keep those in which it is legal and shows what we saw."""
        board = None
        if any(isinstance(event, events.WolfCame) for event in seen):
            # Any row will do, since all agree on the wolf that came.
            board = _with_row(self.worlds[0].state, self.rows[0].any_row()).board
        told = [e for e in seen if isinstance(e, _TELLING)]
        worlds = []
        for weight, origin, before in self._worlds_before(action, told):
            copies = 1
            if isinstance(action, actions.Blind) and isinstance(before, states.Reaching):
                # The more of a card, the likelier it is drawn.
                copies = RULES.chance(before).bag.count(action.items[0])
                if not copies:
                    continue
            state = (
                evolve(before, board=board) if board and isinstance(before, states.Laid) else before
            )
            if after := self._after(state, action, told):
                worlds.append(World(weight * copies, origin, after))
        return worlds

    def _after(self, state: State, action: Action, told: Sequence[Event]) -> State | None:
        """Play a step. Give `None` if it is illegal here, or would not show what we were told."""
        try:
            if not told:
                return RULES.apply(state, action)
            step = RULES.step(state, action)
        except IllegalAction:
            return None
        shown = [each for each in step.events(self.seat) if isinstance(each, _TELLING)]
        return step.state if shown == told else None

    def _worlds_before(self, action: Action, told: Sequence[Event]) -> Iterator[World]:
        """Yield the worlds, once for each choice of the unseen cards that a step takes from us.

        If the step opens the set cards, those that give us others are left out, for speed.
        """
        unseen, positions = self.sightings.unseen[self.seat], self._taken_by(action)
        opened = next((e.cards for e in told if isinstance(e, events.Opened)), ())
        ours = opened[self.seat] if len(opened) == 2 else None
        if positions:
            self.deals[max(self.deals)][0].take(positions)
        for world in self.worlds:
            weight, origin, state = world
            we_have_set = action.seat != self.seat
            if isinstance(state, states.FirstSetting) and we_have_set and state.facing != ours:
                continue
            if not (positions and origin and isinstance(state, states.Holding)):
                yield world
                continue
            for cards, row, odds in rows_with(state.hands[self.seat][OUTWARD], unseen, positions):
                if ours is None or all(card in ours for card in cards):
                    with_cards = Origin(origin.split, origin.taken + cards)
                    yield World(weight * odds, with_cards, self._with_outward(state, row))

    def _taken_by(self, action: Action) -> list[int]:
        """List the positions of our unseen cards that a step takes, rising."""
        named: set[object] = set()
        if isinstance(action, actions.Draw) and action.seat != self.seat:
            named = {action.position}
        elif isinstance(action, actions.Set) and action.seat == self.seat:
            named = {action.one, action.other}
        return [at for at in range(self.sightings.unseen[self.seat]) if at in named]

    def _with_outward(self, state: states.Holding, outward: Cards) -> State:
        inward, _ = state.hands[self.seat]
        return evolve(state, hands=self._by_seat((inward, outward), state.hands[1 - self.seat]))

    def _sample(self, rng: Random) -> tuple[World, WolfRow]:
        """Pick a world and a row at random, each by its weight."""
        if self._lotteries is None:
            rows = Lottery((row, row.weight()) for row in self.rows)
            self._lotteries = (Lottery((world, world.weight) for world in self.worlds), rows)
        of_worlds, of_rows = self._lotteries
        return of_worlds.draw(rng), of_rows.draw(rng)

    def history(self, rng: Random) -> list[Action]:
        """Sample a whole history that gives the log: `steps`, with every stand-in replaced."""
        steps = list(self.steps)
        _, row = self._sample(rng)
        wolves, arrows = row.as_laid(row.sample(rng))
        if not steps or not isinstance(steps[0], actions.Position):
            # The first two steps, as far as they have been played, lay the wolves and the arrows.
            steps[:2] = (actions.Wolves(wolves), actions.Arrows(arrows))[: len(steps)]
        for number, _, _ in row.switches:  # each was played as a pass
            if isinstance(step := steps[number], actions.NoSwitch):
                steps[number] = actions.Switch(step.seat)
        for number, (first, worlds) in self.deals.items():
            origin = Lottery((world.origin, world.weight) for world in worlds).draw(rng)
            assert origin is not None
            hands = self._by_seat(*first.sample(origin, rng))
            if isinstance(position := steps[number], actions.Position):
                set_out = tuple(map(written, hands))
                steps[number] = evolve(position, hands=set_out, wolves=wolves, arrows=arrows)
            else:  # nobody sees in which order two inward cards were dealt
                mixed = [(tuple(shuffled(rng, inward)), outward) for inward, outward in hands]
                steps[number] = _dealing(mixed)
        return steps

    def state(self, rng: Random) -> State:
        """Sample a state that the game may be in, at chance's odds."""
        (_, _, state), row = self._sample(rng)
        if isinstance(state, states.Holding):
            outward, unseen = state.hands[self.seat][OUTWARD], self.sightings.unseen[self.seat]
            state = self._with_outward(state, (*shuffled(rng, outward[:unseen]), *outward[unseen:]))
        return _with_row(state, row.sample(rng))

    def odds(self) -> Odds:
        """Give the odds of each hidden house card and wolf, by its place."""
        odds: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        total = sum(world.weight for world in self.worlds)
        for weight, _, state in self.worlds:
            if not isinstance(state, states.Holding):  # then no world has cards in hand
                break
            for place, cards in self._hidden_places(state):
                for card in cards:
                    odds[place][str(card)] += weight / total / len(cards)
        board = self.worlds[0].state.board
        for at in range(board.face_up, len(board.wolves)):
            odds[f"wolves.{at}"] = {str(wolf): p for (wolf,), p in self.wolves_at(at).items()}
        return {place: dict(each) for place, each in odds.items()}

    def _hidden_places(self, state: states.Holding) -> list[tuple[str, Sequence[Card]]]:
        """List each place whose house card we cannot see, with what it may be in this world."""
        us, them = self.seat, 1 - self.seat
        outward, unseen = state.hands[us][OUTWARD], self.sightings.unseen[us]
        places: list[tuple[str, Sequence[Card]]] = [
            (f"hands.{us}.outward.{at}", outward[:unseen] if at < unseen else [card])
            for at, card in enumerate(outward)
        ]
        # Inward cards have no positions, so each is any of them.
        inward = state.hands[them][INWARD]
        places += [(f"hands.{them}.inward.{at}", inward) for at in range(len(inward))]
        if isinstance(state, states.FirstSetting) and state.board.first == them:
            # We have set two cards, and have seen only those that we held inward.
            places += [(f"placed.{us}.{at}", [state.facing[at]]) for at in range(state.shown, 2)]
        return places

    def wolves_at(self, *positions: int) -> dict[tuple[Wolf, ...], float]:
        """Give the odds of each way that wolves may lie at these positions."""
        odds: dict[tuple[Wolf, ...], float] = defaultdict(float)
        total = sum(row.weight() for row in self.rows)
        for row in self.rows:
            share = row.weight() / total
            ways = row.ways(positions)
            for wolves in ways:
                odds[wolves] += share / len(ways)
        return odds


def _dealing(hands: Iterable[Hand]) -> actions.Deal:
    """Make the deal that gives these hands."""
    return actions.Deal(tuple(card for inward, outward in hands for card in outward + inward))


def _with_row(state: State, row: WolvesAndArrows) -> State:
    """Put this row of wolves and arrows into a state, as far as they have been laid."""
    board = state.board
    wolves, arrows = row
    board = board._replace(wolves=wolves[: len(board.wolves)], arrows=arrows[: len(board.arrows)])
    assert isinstance(state, states.Laid)
    return evolve(state, board=board)
