"""What a seat of Babakobuta can work out from its log.

A deal hides six cards from it, which can lie in 360 ways at most; a position may hide all twelve.
We play along in every one of these *worlds*, and drop those that the log rules out. The wolves are
independent of the cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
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
from cardrules.babakobuta._beliefs.wolf_row import WolfRow, WolvesAndArrows
from cardrules.babakobuta._cards import (
    INWARD,
    OUTWARD,
    Card,
    Cards,
    HandView,
    Wolf,
    in_card_order,
    without,
)
from cardrules.babakobuta._options import Options
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.position import written
from cardrules.babakobuta._rules.setup import DAYS, HOUSE_CARDS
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


def splits(cards: Cards, count: int) -> Iterator[tuple[Cards, Cards]]:
    """Yield each distinct row of so many of these cards, with the rest in card order."""
    if count == 0:
        yield (), in_card_order(cards)
        return
    for card in dict.fromkeys(cards):
        for row, rest in splits(without(cards, card), count - 1):
            yield (card, *row), rest


class World(NamedTuple):
    """One way that the house cards may lie, weighted by how likely it is."""

    weight: float
    origin: actions.Deal | Hands | None  # the deal, or the position's hands, that it comes from
    state: State  # its face-down wolves are stand-ins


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
        #: By a deal's step, the worlds as they were when its play ended.
        self.worlds_by_deal: dict[int, list[World]] = {}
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
        if self.worlds_by_deal:  # the latest deal is still in play
            latest = max(self.worlds_by_deal)
            self.worlds_by_deal[latest] = self.worlds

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

    def _facing_us(self, hands: Sequence[HandView]) -> tuple[Cards, Cards]:
        """Give the cards that we see: our inward ones, and our opponent's outward ones."""
        possible_only_if(len(hands) == 2)
        return all_seen(hands[self.seat].inward), all_seen(hands[1 - self.seat].outward)

    def _begin_from_deal(self, hands: Sequence[HandView]) -> Action:
        """Make a world for each deal that shows us these hands, and give one of those deals."""
        state = self.worlds[0].state
        inward, outward = self._facing_us(hands)
        unseen = list((Counter(HOUSE_CARDS) - Counter(inward + outward)).elements())
        # Six cards are hidden: our four outward ones, and their two inward ones in no order.
        ways = Counter((six[:4], in_card_order(six[4:])) for six in permutations(unseen[:6]))
        self.worlds = self.worlds_by_deal[len(self.steps)] = []
        for (our_outward, their_inward), weight in ways.items():
            ours, theirs = our_outward + inward, outward + their_inward
            deal = actions.Deal(ours + theirs if self.seat == 0 else theirs + ours)
            self.worlds.append(World(weight, deal, RULES.apply(state, deal)))
        return deal

    def _begin_from_position(self, seen: events.Arranged, morning: events.DayBegan) -> Action:
        """Make a world for each position that looks like this, and give one of those positions."""
        us, start = self.seat, self.worlds[0].state
        inward, outward = self._facing_us(seen.hands)
        possible_only_if(len(seen.wolves) == len(seen.arrows))
        past = enumerate(zip(seen.wolves, seen.arrows, strict=True))
        self._watch_wolves(tuple(events.WolfCame(at, *wolf) for at, wolf in past))
        wolves, arrows = self.rows[0].sample(Random(0))  # with stand-ins for those to come
        unseen = Counter(HOUSE_CARDS) - Counter(inward + outward)
        possible_hands: list[Hands] = []
        hidden = tuple(unseen.elements())
        for our_outward, their_inward in splits(hidden, len(seen.hands[us].outward)):
            ours, theirs = (inward, our_outward), (their_inward, outward)
            possible_hands.append((ours, theirs) if us == 0 else (theirs, ours))
        possible_only_if(len(possible_hands) > 0)
        any_hands = tuple(map(written, possible_hands[0]))
        position = actions.Position(
            any_hands, wolves, arrows, morning.day, seen.pigs, morning.first
        )
        # There may be 10,000 worlds. They differ only in their hands, so one check does for all.
        state = RULES.apply(start, position)
        assert isinstance(state, states.Drawing)
        self.worlds = [
            World(1.0, hands, states.Drawing(state.board, hands, state.seats))
            for hands in possible_hands
        ]
        self.worlds_by_deal[0] = self.worlds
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
        wolf_came = any(isinstance(event, events.WolfCame) for event in seen)
        row = self.rows[0].sample(Random(0))  # any will do: all agree on the wolf that came
        told = [e for e in seen if isinstance(e, _TELLING)]
        worlds = []
        for weight, origin, before in self.worlds:
            try:
                step = RULES.step(_with_row(before, row) if wolf_came else before, action)
            except IllegalAction:
                continue
            if told and told != [e for e in step.events(self.seat) if isinstance(e, _TELLING)]:
                continue
            copies = 1
            if isinstance(action, actions.Blind):  # the more of a card, the likelier it is drawn
                copies = RULES.chance(before).bag.count(action.items[0])
            worlds.append(World(weight * copies, origin, step.state))
        return worlds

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
        for number, worlds in self.worlds_by_deal.items():
            origin = Lottery((world.origin, world.weight) for world in worlds).draw(rng)
            if isinstance(position := steps[number], actions.Position):
                assert isinstance(origin, tuple)
                set_out = tuple(map(written, origin))
                steps[number] = evolve(position, hands=set_out, wolves=wolves, arrows=arrows)
            elif isinstance(origin, actions.Deal):
                # Nobody sees in which order two inward cards were dealt.
                sixes = (origin.items[:6], origin.items[6:])
                hands = ((*six[:4], *shuffled(rng, six[4:])) for six in sixes)
                steps[number] = actions.Deal(tuple(card for hand in hands for card in hand))
        return steps

    def state(self, rng: Random) -> State:
        """Sample a state that the game may be in, at chance's odds."""
        world, row = self._sample(rng)
        return _with_row(world.state, row.sample(rng))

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
        places: list[tuple[str, Sequence[Card]]] = [
            (f"hands.{us}.outward.{at}", [card]) for at, card in enumerate(state.hands[us][OUTWARD])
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


def _with_row(state: State, row: WolvesAndArrows) -> State:
    """Put this row of wolves and arrows into a state, as far as they have been laid."""
    board = state.board
    wolves, arrows = row
    board = board._replace(wolves=wolves[: len(board.wolves)], arrows=arrows[: len(board.arrows)])
    assert isinstance(state, states.Laid)
    return evolve(state, board=board)
