"""Each move's score: its result in every way that the cards may lie, valued by the network."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import fsum

from cardrules._core.actions import PlayerAction
from cardrules.babakobuta import actions
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge
from cardrules.babakobuta._beliefs.sightings import SECRET, SEEN, SET, TOLD, UNSEEN, Holding
from cardrules.babakobuta._cards import ORDER, OUTWARD, Card, Cards, Wolf
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import WOLF_CARDS
from cardrules.babakobuta._rules.views import View
from cardrules.bots.games.babakobuta import night
from cardrules.bots.games.babakobuta.day_worth import (
    FIRST_DRAWS,
    FIRST_SETS,
    OPENED,
    SECOND_DRAWS,
    SECOND_SETS,
    Day,
    worth,
)

Held = tuple[int, int]  # a spot and a kind
#: How many positions are valued for one move, unless the bot is told otherwise.
_BUDGET = 300
_MOST_MOVES = 15  # the ways to set two of six cards
_MORNINGS = 2  # for each wolf


def scores(
    view: View, knowledge: SeatKnowledge, legal: Sequence[PlayerAction], budget: int = _BUDGET
) -> list[float]:
    outlook = _Outlook(view, knowledge, budget)
    worths = (
        outlook.of_cards(legal) if view.turn.asks in ("draw", "set") else outlook.of_pairs(legal)
    )
    return [1 - each if outlook.us else each for each in worths]


class _Outlook:
    """Seats are counted from the first player here, and every worth is that one's score."""

    def __init__(self, view: View, knowledge: SeatKnowledge, budget: int) -> None:
        self.view = view
        self.knowledge = knowledge
        self.budget = budget
        self.state = knowledge.worlds[0].state
        self.us = int(knowledge.seat != view.first)
        self.today = {wolf: odds for (wolf,), odds in knowledge.wolves_at(view.day - 1).items()}
        self.days = self._days()

    def _days(self) -> dict[Day, float]:
        """With their odds. No seat can tell its unseen cards apart, so their order is dropped."""
        sightings, board = self.knowledge.sightings, self.state.board
        seats = (board.first, 1 - board.first)
        holding = cache(sightings.holding)
        come = [place.wolf for place in self.view.wolves if place.face_up]
        wolves = tuple(WOLF_CARDS.count(wolf) - come.count(wolf) for wolf in Wolf)
        pigs = (board.pigs[seats[0]], board.pigs[seats[1]])
        phase = _phase(self.state, self.us)
        days: dict[Day, float] = defaultdict(float)
        for weight, _, state in self.knowledge.worlds:
            assert isinstance(state, states.Holding)
            one, other = (holding(s, state.hands[s]) + _set_by(state, s) for s in seats)
            days[Day(phase, (one, other), pigs, wolves, self.us)] += weight
        likeliest = sorted(days, key=days.__getitem__, reverse=True)[
            : max(1, self.budget // _MOST_MOVES)
        ]
        total = fsum(map(days.__getitem__, likeliest))
        return {day: days[day] / total for day in likeliest}

    def of_cards(self, legal: Sequence[PlayerAction]) -> list[float]:
        results = [[*self._results(action)] for action in legal]
        distinct = {day for each in results for _, day in each}
        # The last to set looks through the night too, if the budget allows.
        deep = len(distinct) * len(self.today) * _MORNINGS <= self.budget
        worths = {
            day: night.opened(day, self.today) if deep and day.phase == OPENED else worth(day)
            for day in distinct
        }
        return [fsum(odds * worths[day] for odds, day in each) for each in results]

    def _results(self, action: PlayerAction) -> Iterator[tuple[float, Day]]:
        """Each day that this draw or set may lead to, with its odds."""
        for day, odds in self.days.items():
            ways = list(self._hands_after(action, day.hands[self.us], day.hands[1 - self.us]))
            for ours, theirs in ways:
                hands = (ours, theirs) if self.us == 0 else (theirs, ours)
                yield odds / len(ways), day._replace(phase=day.phase + 1, hands=hands)

    def _hands_after(
        self, action: PlayerAction, ours: Holding, theirs: Holding
    ) -> Iterator[tuple[Holding, Holding]]:
        if isinstance(action, actions.Set):
            for two in self._twos(ours, action):
                yield _moved(ours, gone=two, come=[(SET, kind) for _, kind in two]), theirs
            return
        assert isinstance(action, actions.Draw)
        if action.position == "blind":
            cards = [(spot, kind) for spot, kind in theirs if spot in (SECRET, TOLD)]
        else:
            cards = [self._outward(1 - action.seat, action.position)]
        for card in cards:
            yield _moved(ours, come=[_drawn(card)]), _moved(theirs, [_told_first(card, theirs)])

    def _outward(self, seat: int, position: int) -> Held:
        assert isinstance(self.state, states.Holding)
        spot = UNSEEN if position < self.knowledge.sightings.unseen[seat] else SEEN
        return spot, ORDER[self.state.hands[seat][OUTWARD][position]]

    def _twos(self, hand: Holding, action: actions.Set) -> list[tuple[Held, ...]]:
        known: list[Held] = []
        for pick in (action.one, action.other):
            if isinstance(pick, Card):
                known.append(_told_first((SECRET, ORDER[pick]), _moved(hand, known)))
            elif (card := self._outward(action.seat, pick))[0] == SEEN:
                known.append(card)
        unseen = [card for card in hand if card[0] == UNSEEN]
        return [(*known, *rest) for rest in combinations(unseen, 2 - len(known))]

    def of_pairs(self, legal: Sequence[PlayerAction]) -> list[float]:
        return [
            fsum(odds * self._of_pair(day, action) for day, odds in self.days.items())
            for action in legal
        ]

    def _of_pair(self, day: Day, action: PlayerAction) -> float:
        today = self.view.day - 1
        match action:
            case actions.Swap():
                day = night.swapped(day)
            case actions.Peek(_, one, other) if one == today:
                paid = self._paid_for(day)
                best = min if self.us else max
                worths = {wolf: night.after(paid, wolf) for wolf in Wolf if _is_to_come(wolf, day)}
                pairs = self.knowledge.wolves_at(one, other)
                return fsum(
                    odds * best(map(worths.__getitem__, two)) for two, odds in pairs.items()
                )
            case actions.Peek():
                day = self._paid_for(day)
            case actions.NoPeek() if self.view.options.dream_always_costs:
                day = self._paid_for(day)
            case actions.Switch() if self.view.peeking[0] == today:
                [(wolf,)] = self.knowledge.wolves_at(self.view.peeking[1])
                return night.after(day, wolf)
        return night.overnight(day, self.today)

    def _paid_for(self, day: Day) -> Day:
        inward = [card for card in day.hands[self.us] if card[0] in (SECRET, TOLD)]
        hand = _moved(day.hands[self.us], inward, [(SEEN, kind) for _, kind in inward])
        return day._replace(hands=(day.hands[0], hand) if self.us else (hand, day.hands[1]))


def _is_to_come(wolf: Wolf, day: Day) -> bool:
    return day.wolves[[*Wolf].index(wolf)] > 0


def _phase(state: states.State, us: int) -> int:
    if isinstance(state, states.Drawing):
        return SECOND_DRAWS if us else FIRST_DRAWS
    if isinstance(state, states.Open):
        return OPENED
    return SECOND_SETS if us else FIRST_SETS


def _set_by(state: states.Holding, seat: int) -> Holding:
    cards: Cards = state.placed[seat] if isinstance(state, states.Open) else ()
    if isinstance(state, states.FirstSetting) and seat != state.board.first:
        cards = state.facing
    return tuple(sorted((SET, ORDER[card]) for card in cards))


def _drawn(card: Held) -> Held:
    return SECRET if card[0] == UNSEEN else TOLD, card[1]


def _told_first(card: Held, hand: Holding) -> Held:
    """Of two like inward cards, the one that goes is the one that the opponent knew of."""
    return (TOLD, card[1]) if card[0] == SECRET and (TOLD, card[1]) in hand else card


def _moved(hand: Holding, gone: Sequence[Held] = (), come: Sequence[Held] = ()) -> Holding:
    cards = [*hand, *come]
    for card in gone:
        cards.remove(card)
    return tuple(sorted(cards))
