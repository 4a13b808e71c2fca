"""The search bot's score for each move, by looking one move ahead.

A move that goes out has an exact score, from its rank. For any other, we work out the hands that it
may leave us, and `head_to_head` gives our odds against each rival in turn. The score is the share
of the other seats that we may then expect to beat.
"""

from collections.abc import Sequence
from math import fsum

from cardrules._core.actions import PlayerAction
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._beliefs.knowledge import SeatKnowledge
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, UMASHI
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import replaced
from cardrules.bakabakashika._rules.going_out import reads_baka
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika._rules.views import View
from cardrules.bots.games._tactics import PATIENCE
from cardrules.bots.games.bakabakashika.hand_value import (
    INWARD,
    KNOWN_DEER,
    KNOWN_HORSE,
    UNKNOWN,
    Guess,
    KnownHand,
    discarded,
    guess_from_odds,
    known_hand,
)
from cardrules.bots.games.bakabakashika.head_to_head import (
    DISCARDED,
    FLIPPED,
    MOST_RIVALS,
    OTHER,
    TAKEN,
    THEM,
    US,
    Rival,
    Situation,
    count_field,
    odds_of_beating,
)
from cardrules.bots.games.bakabakashika.pattern_odds import (
    pattern_odds_by_flip,
    pattern_odds_by_trade,
)

_NEEDLESS_MOVE_COST = 1e-4  # so that declining comes before a move that gains nothing
#: Stands in for the cards that a rival has yet to draw.
_TYPICAL_HAND = (KNOWN_DEER, KNOWN_HORSE, KNOWN_DEER, KNOWN_HORSE, KNOWN_DEER)
_LEAST_ODDS = 0.002  # so that a certain end is always told from an estimate


def scores(view: View, knowledge: SeatKnowledge, legal: Sequence[PlayerAction]) -> list[float]:
    """Estimate the viewer's score after each legal move."""
    scorer = _MoveScorer(view, knowledge, legal[0].seat)
    values = [scorer.score(action) for action in legal]
    lowest = min(0, *values)  # the cost of a needless move must not take a score below 0
    return [value - lowest for value in values]


class _MoveScorer:
    """Scores the moves of one choice, from what our seat knows of each hand and of the field."""

    def __init__(self, view: View, knowledge: SeatKnowledge, us: int) -> None:
        assert view.caller is not None
        self.view = view
        self.knowledge = knowledge
        self.us = us
        self.odds = knowledge.odds()
        self.field = {each.slot: self._guess_for(f"field.{each.slot}") for each in view.field}
        seats = [seat for seat in range(len(view.hands)) if seat not in view.out]
        self.next_caller = next((seat for seat in seats if seat > view.caller), seats[0])
        self.hand = known_hand(view, us, self._guess_for)
        if us in view.owing or not self.hand:  # we are about to shuffle, and will know nothing
            self.hand = _shuffled(self.hand)
        self.rivals = {seat: self._rival(seat) for seat in seats if seat != us}

    def _horse_odds(self, place: str) -> float:
        return 1 - self.odds[place].get(DEER, 0)

    def _guess_for(self, place: str) -> Guess:
        return guess_from_odds(self._horse_odds(place))

    def _rival(self, seat: int) -> Rival:
        """Work out a rival's hand, and what the rival knows of it.

        It knows the cards that it has seen. For each of the rest, it guesses the mean odds of all
        the cards that it has not seen, in its hand and in the field.
        """
        witnesses = self.knowledge.witnesses
        hand = known_hand(self.view, seat, self._guess_for)
        seen = witnesses.known_to_holder(seat)
        if seat in self.view.owing or not hand:  # it is about to shuffle, and will know nothing
            hand = tuple(card.turned_outward() for card in (*hand, *_TYPICAL_HAND)[:HAND_SIZE])
            seen = []
        hidden = [at for at, card in enumerate(hand) if not card.is_inward and at not in seen]
        unseen = [hand[at] for at in hidden]
        unseen += [card for at, card in self.field.items() if not witnesses.has_seen(seat, at)]
        guess = _mean_guess(unseen) if unseen else UNKNOWN
        as_it_knows = tuple(guess if at in hidden else card for at, card in enumerate(hand))
        return Rival(hand, as_it_knows)

    def score(self, action: PlayerAction) -> float:
        """Estimate our score after this move. A call is as good as our best answer to it."""
        view = self.view
        match action:
            case actions.Call(_, word) if word is UMASHI:
                return max(map(self._flip_value, range(HAND_SIZE)))
            case actions.Call():  # shikashi
                discards = [at for at, card in enumerate(self.hand) if not card.is_inward]
                if not discards:  # then the hand is shuffled instead
                    return self._value_with(_shuffled(self.hand))
                return max(map(self._discard_value, discards))
            case actions.Flip(_, position):
                return self._flip_value(position)
            case actions.Discard(_, position):
                return self._discard_value(position)
            case actions.Take(_, slot):
                return self._value_with(self.hand, slot)
            case actions.Point(_, target) if target in view.late:  # a late point does nothing
                return self._value_with(self.hand) - _NEEDLESS_MOVE_COST
            case actions.Point(_, target) if not reads_baka(view.hands[target].outward):
                # A wrong point. The target may retort and go out, or not: expect the worse.
                retorted = self._value_with(_shuffled(self.hand), out=target)
                return min(retorted, self._value_with(self.hand)) - _NEEDLESS_MOVE_COST
            case actions.Declare() if self.us == view.caller:  # a caller cannot go out
                return self._value_with(_shuffled(self.hand)) - _NEEDLESS_MOVE_COST
            case actions.Point() | actions.Retort() | actions.Declare() | actions.Recall():
                # We go out, and beat every seat that ranks after us.
                return 1 - self._rank_after(action) / (len(view.hands) - 1)
            case actions.NoDeclare():
                return self._value_with(self.hand, silent=True)
        return self._value_with(self.hand)

    def _flip_value(self, position: int) -> float:
        """Value a flip, over the horse or the deer that the card may be."""
        horse = self._horse_odds(f"hands.{self.us}.{position}")
        if self.hand[position].is_inward:
            results = {KNOWN_HORSE: 1.0}
        else:
            results = {INWARD: horse, KNOWN_DEER: 1 - horse}
        field = list(self.field.values())
        return fsum(
            odds * self._position_value(FLIPPED, replaced(self.hand, position, card), field)
            for card, odds in results.items()
            if odds
        )

    def _discard_value(self, position: int) -> float:
        four = discarded(self.hand, position)
        return self._position_value(DISCARDED, four, [*self.field.values(), self.hand[position]])

    def _value_with(
        self,
        hand: KnownHand,
        slot: int | None = None,
        *,
        out: int | None = None,
        silent: bool = False,
    ) -> float:
        """Value playing on with this hand. `out` and `silent` are as in `_position_value`.

        A hand of four first takes the field's card at `slot`, or the best one if that is `None`.
        """
        if len(hand) == HAND_SIZE:
            return self._position_value(TAKEN, hand, [*self.field.values()], out, silent)
        if slot is None:
            return max(self._value_with(hand, each) for each in self.field)
        field = [card for at, card in self.field.items() if at != slot]
        return self._position_value(TAKEN, (*hand, self.field[slot]), field)

    def _position_value(
        self,
        done: int,
        hand: KnownHand,
        field: list[Guess],
        out: int | None = None,
        silent: bool = False,
    ) -> float:
        """The share of the other seats that we may expect to beat, with this hand and field.

        `done` is our last move: `FLIPPED`, `DISCARDED` or `TAKEN`. `out` is a rival that has gone
        out meanwhile. `silent` says that we decline to declare. The network has no input for that,
        so we tell it that we are the caller, who cannot declare.
        """
        view = self.view
        trades = self.knowledge.trades  # calls of shikashi running
        if done == FLIPPED:
            trades = 0
        elif view.turn.asks == "call":
            trades += 1  # the call that we are weighing
        values = []
        for seat, rival in self.rivals.items():
            if seat == out or (view.caller == self.us and _is_sure_to_declare(rival, done)):
                continue  # it is ahead of us for certain
            roles: dict[int | None, int] = {self.us: US, seat: THEM}
            situation = Situation(
                done,
                caller=US if silent else roles.get(view.caller, OTHER),
                next_caller=roles.get(self.next_caller, OTHER),
                rivals=min(len(self.rivals), MOST_RIVALS),
                trades=min(trades, PATIENCE),
            )
            odds = odds_of_beating(hand, rival, count_field(field), situation)
            values.append(min(max(odds, _LEAST_ODDS), 1 - _LEAST_ODDS))
        return fsum(values) / (len(view.hands) - 1)

    def _rank_after(self, action: PlayerAction) -> int:
        """Our rank if we go out by this move, once any bomb has gone off."""
        next_rank = len(self.view.out)
        if not self.view.options.bomb:
            return next_rank
        state = RULES.apply(self.knowledge.stand_in_state, action)
        if isinstance(state, states.Scattering):
            draw = RULES.chance(state)
            state = RULES.apply(state, draw.action(draw.bag))  # any order gives the same ranks
        if isinstance(state, states.Recalling):  # we can recall the best seat, and take its rank
            return 0
        out = state.board.out
        return out.index(self.us) if self.us in out else next_rank


def _mean_guess(cards: Sequence[Guess]) -> Guess:
    return guess_from_odds(sum(card.horse for card in cards) / len(cards))


def _shuffled(hand: KnownHand) -> KnownHand:
    """What is known of a hand after a deer shuffle. A short one counts as refilled."""
    missing = (UNKNOWN,) * (HAND_SIZE - len(hand))
    return (_mean_guess(hand + missing),) * HAND_SIZE


def _is_sure_to_declare(rival: Rival, done: int) -> bool:
    """Say whether a rival has a way to the pattern in this call that no point can stop.

    `done` is what we have just done, and the rival has yet to: a flip or a discard.
    """
    if done == FLIPPED:
        return pattern_odds_by_flip(rival.as_it_knows) == 1
    return done == DISCARDED and pattern_odds_by_trade(rival.hand) == 1
