"""Each move's score: what it may leave in our hand, weighed against each rival's in turn."""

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
from cardrules.bots.games.bakabakashika.hand_worth import (
    INWARD,
    KNOWN_DEER,
    KNOWN_HORSE,
    UNKNOWN,
    Guess,
    Known,
    discarded,
    guess_at,
    known_hand,
)
from cardrules.bots.games.bakabakashika.pair_worth import (
    DISCARDED,
    FLIPPED,
    OTHER,
    TAKEN,
    THEM,
    US,
    Rival,
    Timing,
    ahead,
    field_of,
)
from cardrules.bots.games.bakabakashika.prospects import by_a_flip, by_a_trade

_A_HAIR = 1e-4  # what parts a needless move from one that is as good
_TYPICAL_HAND = (KNOWN_DEER, KNOWN_HORSE, KNOWN_DEER, KNOWN_HORSE, KNOWN_DEER)
_NEVER_SURE = 0.002  # so that a certain end is always told from an estimate


def scores(view: View, knowledge: SeatKnowledge, legal: Sequence[PlayerAction]) -> list[float]:
    outlook = _Outlook(view, knowledge, legal[0].seat)
    worths = [outlook.score(action) for action in legal]
    lowest = min(0, *worths)  # a hair below nothing is nothing
    return [worth - lowest for worth in worths]


class _Outlook:
    def __init__(self, view: View, knowledge: SeatKnowledge, us: int) -> None:
        assert view.caller is not None
        self.view = view
        self.knowledge = knowledge
        self.us = us
        self.odds = knowledge.odds()
        self.field = {each.slot: self._guess_in(f"field.{each.slot}") for each in view.field}
        seats = [seat for seat in range(len(view.hands)) if seat not in view.out]
        self.next_caller = next((seat for seat in seats if seat > view.caller), seats[0])
        self.hand = known_hand(view, us, self._guess_in)
        if us in view.owing or not self.hand:
            self.hand = _shuffled(self.hand)
        self.rivals = {seat: self._rival(seat) for seat in seats if seat != us}

    def _horse(self, place: str) -> float:
        return 1 - self.odds[place].get(DEER, 0)

    def _guess_in(self, place: str) -> Guess:
        return guess_at(self._horse(place))

    def _rival(self, seat: int) -> Rival:
        """It knows the cards that it has seen, and takes each other for the mean of the unseen."""
        witnesses = self.knowledge.witnesses
        hand = known_hand(self.view, seat, self._guess_in)
        seen = witnesses.known_to_holder(seat)
        if seat in self.view.owing or not hand:  # it is about to shuffle, and will know nothing
            hand = tuple(card.turned_outward() for card in (*hand, *_TYPICAL_HAND)[:HAND_SIZE])
            seen = []
        hidden = [at for at, card in enumerate(hand) if not card.is_inward and at not in seen]
        unseen = [hand[at] for at in hidden]
        unseen += [card for at, card in self.field.items() if not witnesses.has_seen(seat, at)]
        guess = _mean(unseen) if unseen else UNKNOWN
        return Rival(hand, tuple(guess if at in hidden else card for at, card in enumerate(hand)))

    def score(self, action: PlayerAction) -> float:
        view = self.view
        match action:
            case actions.Call(_, word) if word is UMASHI:
                return max(map(self._flipping, range(HAND_SIZE)))
            case actions.Call():
                deer = [at for at, card in enumerate(self.hand) if not card.is_inward]
                if not deer:
                    return self._going_on(_shuffled(self.hand))
                return max(map(self._discarding, deer))
            case actions.Flip(_, position):
                return self._flipping(position)
            case actions.Discard(_, position):
                return self._discarding(position)
            case actions.Take(_, slot):
                return self._going_on(self.hand, slot)
            case actions.Point(_, target) if target in view.late:
                return self._going_on(self.hand) - _A_HAIR
            case actions.Point(_, target) if not reads_baka(view.hands[target].outward):
                retorted = self._going_on(_shuffled(self.hand), out=target)
                return min(retorted, self._going_on(self.hand)) - _A_HAIR
            case actions.Declare() if self.us == view.caller:
                return self._going_on(_shuffled(self.hand)) - _A_HAIR
            case actions.Point() | actions.Retort() | actions.Declare() | actions.Recall():
                return 1 - self._rank(action) / (len(view.hands) - 1)
            case actions.NoDeclare():
                return self._going_on(self.hand, silent=True)
        return self._going_on(self.hand)

    def _flipping(self, position: int) -> float:
        horse = self._horse(f"hands.{self.us}.{position}")
        if self.hand[position].is_inward:
            results = {KNOWN_HORSE: 1.0}
        else:
            results = {INWARD: horse, KNOWN_DEER: 1 - horse}
        field = list(self.field.values())
        return fsum(
            odds * self._worth(FLIPPED, replaced(self.hand, position, card), field)
            for card, odds in results.items()
            if odds
        )

    def _discarding(self, position: int) -> float:
        four = discarded(self.hand, position)
        return self._worth(DISCARDED, four, [*self.field.values(), self.hand[position]])

    def _going_on(
        self, hand: Known, slot: int | None = None, *, out: int | None = None, silent: bool = False
    ) -> float:
        """Once a short hand has taken from this slot, or else from the best."""
        if len(hand) == HAND_SIZE:
            return self._worth(TAKEN, hand, [*self.field.values()], out, silent)
        if slot is None:
            return max(self._going_on(hand, each) for each in self.field)
        field = [card for at, card in self.field.items() if at != slot]
        return self._worth(TAKEN, (*hand, self.field[slot]), field)

    def _worth(
        self,
        done: int,
        hand: Known,
        field: list[Guess],
        out: int | None = None,
        silent: bool = False,
    ) -> float:
        """The share of the other seats that we may expect to beat, once we have `done` this.

        `out` is a rival that has gone out meanwhile. If we keep `silent`, we count as the caller,
        who will not declare either.
        """
        view = self.view
        trades = self.knowledge.trades
        if view.turn.asks == "call":
            trades += 1  # the one that we are weighing
        if done == FLIPPED:
            trades = 0
        worths = []
        for seat, rival in self.rivals.items():
            if seat == out or (view.caller == self.us and _is_sure_to_declare(rival, done)):
                continue  # it is ahead of us for certain
            roles: dict[int | None, int] = {self.us: US, seat: THEM}
            timing = Timing(
                done,
                caller=US if silent else roles.get(view.caller, OTHER),
                next_caller=roles.get(self.next_caller, OTHER),
                rivals=min(len(self.rivals), 3),
                trades=min(trades, PATIENCE),
            )
            odds = ahead(hand, rival, field_of(field), timing)
            worths.append(min(max(odds, _NEVER_SURE), 1 - _NEVER_SURE))
        return fsum(worths) / (len(view.hands) - 1)

    def _rank(self, action: PlayerAction) -> int:
        """Of a seat that goes out by this, once any bomb has gone off."""
        state = RULES.apply(self.knowledge.shadow, action) if self.view.options.bomb else None
        if isinstance(state, states.Scattering):
            draw = RULES.chance(state)
            state = RULES.apply(state, draw.action(draw.bag))
        if isinstance(state, states.Recalling):
            return 0
        out = state.board.out if state else ()
        return out.index(self.us) if self.us in out else len(self.view.out)


def _mean(cards: Sequence[Guess]) -> Guess:
    return guess_at(sum(card.horse for card in cards) / len(cards))


def _shuffled(hand: Known) -> Known:
    """A hand that is short counts as refilled."""
    missing = (UNKNOWN,) * (HAND_SIZE - len(hand))
    return (_mean(hand + missing),) * HAND_SIZE


def _is_sure_to_declare(rival: Rival, done: int) -> bool:
    """Whether it knows of a way to the pattern in this call, which no point can stop."""
    if done == FLIPPED:
        return by_a_flip(rival.as_it_knows) == 1
    return done == DISCARDED and by_a_trade(rival.hand) == 1
