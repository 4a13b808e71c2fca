"""The search bot's score for each move, by looking one move ahead.

The seat's knowledge gives the ways in which the hidden cards may lie, with their odds. A move is
played in each of the likeliest, and its score is the mean value of the positions that result.
`day_value` values a position within the day, and `end_of_day` one whose cards are open. If
tonight's wolf will end the game, nothing is estimated: `last_day` plays every position to the end.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import fsum

from cardrules._core.actions import PlayerAction
from cardrules.babakobuta import actions
from cardrules.babakobuta._beliefs.knowledge import SeatKnowledge
from cardrules.babakobuta._beliefs.sightings import SECRET, SEEN, SET, TOLD, UNSEEN, HandBySpot
from cardrules.babakobuta._cards import ORDER, OUTWARD, Card, Cards, Wolf
from cardrules.babakobuta._rules import states
from cardrules.babakobuta._rules.setup import WOLF_CARDS
from cardrules.babakobuta._rules.views import View
from cardrules.bots.games.babakobuta.day_value import (
    FIRST_DRAWS,
    FIRST_SETS,
    OPENED,
    SECOND_DRAWS,
    SECOND_SETS,
    Day,
    HeldCard,
    changed,
    value,
)
from cardrules.bots.games.babakobuta.end_of_day import (
    swapped,
    value_after_wolf,
    value_before_swap,
    value_before_wolf,
)
from cardrules.bots.games.babakobuta.last_day import ends_the_game, value_with_best_play

#: How many positions are valued for one choice, unless the bot is told otherwise.
_BUDGET = 300
_MOST_MOVES = 15  # the ways to set two of six cards
_MORNINGS_PER_WOLF = 2  # either seat may be first tomorrow
_INWARD_SPOTS = (SECRET, TOLD)


def scores(
    view: View, knowledge: SeatKnowledge, legal: Sequence[PlayerAction], budget: int = _BUDGET
) -> list[float]:
    """Estimate the viewer's score after each legal move, valuing about `budget` positions."""
    scorer = _MoveScorer(view, knowledge, budget)
    if view.turn.asks in ("draw", "set"):
        values = scorer.draw_or_set_values(legal)
    else:
        values = [scorer.effect_value(action) for action in legal]
    # The values are the first player's scores, so the second player's are what is left of 1.
    return values if scorer.us == 0 else [1 - each for each in values]


class _MoveScorer:
    """Values the moves of one choice.

    As in a `Day`, seat 0 is the first player, and every value is that seat's score.
    """

    def __init__(self, view: View, knowledge: SeatKnowledge, budget: int) -> None:
        self.view = view
        self.knowledge = knowledge
        self.budget = budget
        self.state = knowledge.worlds[0].state  # any will do, for what the seat can see
        self.us = 0 if knowledge.seat == view.first else 1
        self.today = view.day - 1  # the position of today's wolf
        self.wolf_odds = {wolf: odds for (wolf,), odds in knowledge.wolves_at(self.today).items()}
        weights = self._possible_days()
        self.last_wolf = self._last_wolf(next(iter(weights)))
        self.days = self._likeliest(weights)

    def _last_wolf(self, day: Day) -> Wolf | None:
        """Give tonight's wolf, if we know which it is and that it will end the game."""
        wolf, *others = self.wolf_odds
        return wolf if not others and ends_the_game(day, wolf) else None

    def _likeliest(self, weights: dict[Day, float]) -> dict[Day, float]:
        """Keep as many positions as the budget allows, or all on the last day, with their odds."""
        most = max(1, self.budget // _MOST_MOVES)  # every move is valued in each of them
        if self.last_wolf:
            most = len(weights)
        likeliest = sorted(weights, key=lambda day: weights[day], reverse=True)[:most]
        total = fsum(weights[day] for day in likeliest)
        return {day: weights[day] / total for day in likeliest}

    def _possible_days(self) -> dict[Day, float]:
        """Every position that we may be in, with its weight.

        No seat can tell its unseen cards apart, so worlds that differ in their order are merged.
        """
        board = self.state.board
        first, second = board.first, 1 - board.first
        holding = cache(self.knowledge.sightings.holding)
        past = [place.wolf for place in self.view.wolves if place.face_up]
        wolves = tuple(WOLF_CARDS.count(wolf) - past.count(wolf) for wolf in Wolf)
        pigs = (board.pigs[first], board.pigs[second])
        phase = _phase(self.state, self.us)
        weights: dict[Day, float] = defaultdict(float)
        for weight, _, state in self.knowledge.worlds:
            assert isinstance(state, states.Holding)
            hands = (
                holding(first, state.hands[first]) + _set_by(state, first),
                holding(second, state.hands[second]) + _set_by(state, second),
            )
            weights[Day(phase, hands, pigs, wolves, self.us)] += weight
        return weights

    def draw_or_set_values(self, legal: Sequence[PlayerAction]) -> list[float]:
        """Value each draw, or each set. A position that several lead to is valued once."""
        results_by_move = [list(self._results(action)) for action in legal]
        distinct = {day for results in results_by_move for _, day in results}
        # Once both have set, playing on to the next morning is more accurate, but costs more.
        mornings = len(distinct) * len(self.wolf_odds) * _MORNINGS_PER_WOLF
        values = {}
        for day in distinct:
            if self.last_wolf:
                values[day] = value_with_best_play(day, self.last_wolf)
            elif day.phase == OPENED and mornings <= self.budget:
                values[day] = value_before_swap(day, self.wolf_odds)
            else:
                values[day] = value(day)
        return [fsum(odds * values[day] for odds, day in results) for results in results_by_move]

    def _results(self, action: PlayerAction) -> Iterator[tuple[float, Day]]:
        """Each position that this draw or set may lead to, with its odds."""
        for day, odds in self.days.items():
            ours, theirs = day.hands[self.us], day.hands[1 - self.us]
            if isinstance(action, actions.Set):
                ways = [(hand, theirs) for hand in self._after_set(action, ours)]
            else:
                assert isinstance(action, actions.Draw)
                ways = list(self._after_draw(action, ours, theirs))
            for our_hand, their_hand in ways:  # all are equally likely
                hands = (our_hand, their_hand) if self.us == 0 else (their_hand, our_hand)
                yield odds / len(ways), day._replace(phase=day.phase + 1, hands=hands)

    def _after_draw(
        self, action: actions.Draw, ours: HandBySpot, theirs: HandBySpot
    ) -> Iterator[tuple[HandBySpot, HandBySpot]]:
        """Our hand and theirs, for each card that this draw may take."""
        if action.position == "blind":
            cards = _inward_cards(theirs)
        else:
            cards = [self._outward_card(1 - action.seat, action.position)]
        for card in cards:
            yield (
                changed(ours, add=[_as_drawn(card)]),
                changed(theirs, remove=[_copy_that_leaves(card, theirs)]),
            )

    def _after_set(self, action: actions.Set, hand: HandBySpot) -> Iterator[HandBySpot]:
        """Each hand that this set may leave us.

        An outward card that we have never seen may be any of our unseen ones, so each is tried.
        """
        known: list[HeldCard] = []
        for pick in (action.one, action.other):
            if isinstance(pick, Card):  # an inward card is picked by name
                rest = changed(hand, remove=known)
                known.append(_copy_that_leaves((SECRET, ORDER[pick]), rest))
            else:  # an outward one, by position
                spot, kind = self._outward_card(action.seat, pick)
                if spot == SEEN:
                    known.append((spot, kind))
        unseen = [(spot, kind) for spot, kind in hand if spot == UNSEEN]
        for others in combinations(unseen, 2 - len(known)):
            cards = (*known, *others)
            yield changed(hand, remove=cards, add=[(SET, kind) for _, kind in cards])

    def _outward_card(self, seat: int, position: int) -> HeldCard:
        """The card at this outward position. Those that a seat has never seen lie at the front."""
        assert isinstance(self.state, states.Holding)
        spot = UNSEEN if position < self.knowledge.sightings.unseen[seat] else SEEN
        return spot, ORDER[self.state.hands[seat][OUTWARD][position]]

    def effect_value(self, action: PlayerAction) -> float:
        """Value a swap, a peek or a switch, or declining one."""
        return fsum(odds * self._effect_value_in(day, action) for day, odds in self.days.items())

    def _effect_value_in(self, day: Day, action: PlayerAction) -> float:
        """Value a swap, a peek or a switch, or declining one, in one position.

        A peek or a switch changes the wolf that we face only if today's is one of its two.
        """
        match action:
            case actions.Swap():
                day = swapped(day)
            case actions.Peek(_, one, other) if one == self.today:
                return self._peek_value(self._turned_outward(day), other)
            case actions.Peek():
                day = self._turned_outward(day)
            case actions.NoPeek() if self.view.options.dream_always_costs:
                day = self._turned_outward(day)
            case actions.Switch() if self.view.peeking[0] == self.today:
                # We have peeked at the later wolf, so only one is possible.
                [(wolf,)] = self.knowledge.wolves_at(self.view.peeking[1])
                return value_after_wolf(day, wolf)
        return value_before_wolf(day, self.wolf_odds)

    def _peek_value(self, day: Day, later: int) -> float:
        """Value a peek at today's wolf and the one at `later`. We will face whichever suits us."""
        best = max if self.us == 0 else min
        to_come = [wolf for wolf, count in zip(Wolf, day.wolves, strict=True) if count > 0]
        values = {wolf: value_after_wolf(day, wolf) for wolf in to_come}
        pairs = self.knowledge.wolves_at(self.today, later)
        return fsum(odds * best(values[one], values[other]) for (one, other), odds in pairs.items())

    def _turned_outward(self, day: Day) -> Day:
        """Pay for a dream, by turning our inward cards outward."""
        inward = _inward_cards(day.hands[self.us])
        hand = changed(day.hands[self.us], remove=inward, add=[(SEEN, kind) for _, kind in inward])
        return day._replace(hands=(hand, day.hands[1]) if self.us == 0 else (day.hands[0], hand))


def _phase(state: states.State, us: int) -> int:
    """The `Day.phase` of a state in which we are asked. `us` is 0 if we are first today, or 1."""
    if isinstance(state, states.Drawing):
        return FIRST_DRAWS if us == 0 else SECOND_DRAWS
    if isinstance(state, states.Open):
        return OPENED
    return FIRST_SETS if us == 0 else SECOND_SETS


def _set_by(state: states.Holding, seat: int) -> HandBySpot:
    """The cards that a seat has set today, if any."""
    cards: Cards = ()
    if isinstance(state, states.Open):
        cards = state.placed[seat]
    elif isinstance(state, states.FirstSetting) and seat != state.board.first:
        cards = state.facing  # the second player sets before the first
    return tuple(sorted((SET, ORDER[card]) for card in cards))


def _inward_cards(hand: HandBySpot) -> list[HeldCard]:
    return [(spot, kind) for spot, kind in hand if spot in _INWARD_SPOTS]


def _as_drawn(card: HeldCard) -> HeldCard:
    """A card in its drawer's hand. It is a secret only if its last holder never saw it."""
    spot, kind = card
    return (SECRET if spot == UNSEEN else TOLD), kind


def _copy_that_leaves(card: HeldCard, hand: HandBySpot) -> HeldCard:
    """The card to remove from a hand: this one, or a copy of it that the opponent knows of."""
    spot, kind = card
    if spot == SECRET and (TOLD, kind) in hand:
        return TOLD, kind
    return card
