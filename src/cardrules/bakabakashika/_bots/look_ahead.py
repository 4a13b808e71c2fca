"""Each move's score: what it may leave in our hand, weighed against each rival's in turn."""

from collections.abc import Sequence
from math import fsum

from cardrules._core.actions import PlayerAction
from cardrules._interfaces.tactics import PATIENCE
from cardrules.bakabakashika import actions
from cardrules.bakabakashika._bots.beliefs import SeatKnowledge
from cardrules.bakabakashika._bots.hand_worth import (
    INWARD,
    SURE,
    UNKNOWN,
    Known,
    belief,
    known_hand,
)
from cardrules.bakabakashika._bots.pair_worth import (
    DISCARDED,
    FLIPPED,
    OTHER,
    TAKEN,
    THEM,
    US,
    Moment,
    Rival,
    ahead,
    field_of,
)
from cardrules.bakabakashika._bots.prospects import by_a_flip, by_a_trade, discarded
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, UMASHI
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import replaced
from cardrules.bakabakashika._rules.going_out import reads_baka
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika._rules.views import View

_A_HAIR = 1e-4  # what parts a needless move from one that is as good
_NEVER_SURE = 0.002  # so that a certain end is always told from an estimate


def scores(view: View, knowledge: SeatKnowledge, legal: Sequence[PlayerAction]) -> list[float]:
    worths = [*map(_Outlook(view, knowledge, legal[0].seat).score, legal)]
    return [worth - min(0, *worths) for worth in worths]  # a hair below nothing is nothing


class _Outlook:
    def __init__(self, view: View, knowledge: SeatKnowledge, us: int) -> None:
        assert view.caller is not None
        self.view, self.knowledge, self.us, self.odds = view, knowledge, us, knowledge.odds()
        self.field = {each.slot: belief(self._horse(f"field.{each.slot}")) for each in view.field}
        seats = [seat for seat in range(len(view.hands)) if seat not in view.out]
        self.next_caller = next((seat for seat in seats if seat > view.caller), seats[0])
        self.hand = self._hand(us)
        self.rivals = {seat: self._rival(seat) for seat in seats if seat != us}

    def _horse(self, place: str) -> float:
        return 1 - self.odds[place].get(DEER, 0)

    def _hand(self, seat: int) -> Known:
        hand = known_hand(self.view, seat, lambda place: belief(self._horse(place)))
        return (
            _shuffled(hand) if seat == self.us and (seat in self.view.owing or not hand) else hand
        )

    def _rival(self, seat: int) -> Rival:
        witnesses = self.knowledge.witnesses
        hand, seen = self._hand(seat), witnesses.known_to_holder(seat)
        if seat in self.view.owing or not hand:
            hand, seen = tuple(min(card, SURE) for card in (hand + (0, SURE) * 3)[:HAND_SIZE]), []
        unseen = [card for at, card in enumerate(hand) if card != INWARD and at not in seen]
        unseen += [card for at, card in self.field.items() if not witnesses.has_seen(seat, at)]
        guess = belief(sum(unseen) / SURE / len(unseen)) if unseen else UNKNOWN
        known = (card if card == INWARD or at in seen else guess for at, card in enumerate(hand))
        return Rival(hand, tuple(known))

    def score(self, action: PlayerAction) -> float:
        view = self.view
        match action:
            case actions.Call(_, word) if word is UMASHI:
                return max(map(self._flipping, range(HAND_SIZE)))
            case actions.Call():
                deer = [at for at, card in enumerate(self.hand) if card != INWARD]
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
        card, horse = self.hand[position], self._horse(f"hands.{self.us}.{position}")
        ways = [(1.0, SURE)] if card == INWARD else [(horse, INWARD), (1 - horse, 0)]
        field = [*self.field.values()]
        return fsum(
            odds * self._worth(FLIPPED, replaced(self.hand, position, now), field)
            for odds, now in ways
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
        self, done: int, hand: Known, field: list[int], out: int | None = None, silent: bool = False
    ) -> float:
        """A seat that keeps `silent` is placed as a caller is: it will not declare."""
        view, worths, cards = self.view, [], field_of(field)
        trades = self.knowledge.trades + (view.turn.asks == "call")
        for seat, rival in self.rivals.items():
            roles: dict[int | None, int] = {self.us: US, seat: THEM}
            caller = US if silent else roles.get(view.caller, OTHER)
            if seat == out or (view.caller == self.us and _is_sure_to_declare(rival, done)):
                continue
            moment = Moment(
                done,
                caller,
                roles.get(self.next_caller, OTHER),
                min(len(self.rivals), 3),
                0 if done == FLIPPED else min(trades, PATIENCE),
            )
            worths.append(min(max(ahead(hand, rival, cards, moment), _NEVER_SURE), 1 - _NEVER_SURE))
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


def _shuffled(hand: Known) -> Known:
    """A hand that is short counts as refilled."""
    cards = [min(card, SURE) for card in hand] + [UNKNOWN] * (HAND_SIZE - len(hand))
    return (belief(sum(cards) / HAND_SIZE / SURE),) * HAND_SIZE


def _is_sure_to_declare(rival: Rival, done: int) -> bool:
    """Whether it knows of a way to the pattern in this call, which no point can stop."""
    if done == FLIPPED:
        return by_a_flip(rival.as_it_knows) == 1
    return done == DISCARDED and by_a_trade(rival.hand) == 1
