"""What a seat of Bakabakashika can work out from its log.

Every card is followed as a token, whose kind may be unknown. An unknown card always has its back
turned away from us. `shuffles` works out the odds of each. All that is public is kept by playing
along on a stand-in state, as `stand_ins` explains.

The tokens must lie just where that state's cards do. So an event is checked before it moves any.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from random import Random

from attrs import evolve

from cardrules._core.actions import Action, ChanceAction, HandChance, declines
from cardrules._core.knowledge import ImpossibleLog, Odds, possible_only_if
from cardrules._core.randomness import pick
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._beliefs import stand_ins
from cardrules.bakabakashika._beliefs.shuffles import Token, Urns
from cardrules.bakabakashika._beliefs.witnesses import Witnesses
from cardrules.bakabakashika._cards import (
    DEER,
    HAND_SIZE,
    MAX_SLOTS,
    SHIKASHI,
    Card,
    Cards,
    fronts_inward,
)
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import legal, states
from cardrules.bakabakashika._rules.board import replaced, seats_in
from cardrules.bakabakashika._rules.going_out import BAKA, BAKABAKASHIKA, HORSE
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.setup import full_slots
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika._rules.views import Seen

KindOf = Callable[[Token], Card]
_LAYING_ON_FIELD = (actions.Discard, actions.Scatter)


def _all_seen(faces: Seen) -> Cards:
    """Give these faces as cards. The log is impossible if any of them is hidden."""
    possible_only_if(None not in faces)
    return tuple(Card(str(face)) for face in faces)


class SeatKnowledge:
    """Bakabakashika's `Knowledge`: where each card has been, and what is known of its kind."""

    any_event: object = events.AnyEvent

    def __init__(self, options: Options, seat: int) -> None:
        self.seat = seat
        self.stand_in_state = RULES.start(options)
        self.urns = Urns()
        self.witnesses = Witnesses(options.players)
        self.hands: list[list[Token]] = [[] for _ in range(options.players)]
        self.field: dict[int, Token] = {}
        self.steps: list[Action] = []
        self.trades = 0  # how many of the latest calls in a row were shikashi
        #: By its index in `steps`, the tokens for which a step of chance lists stand-ins.
        self.shuffled: dict[int, Sequence[Token]] = {}
        #: By seat, the index in `steps` of a stand-in for a sealed choice that we have not seen.
        self.sealed: dict[int, int] = {}
        #: The position that the game began from, if any, and the cards that it hid.
        self.arranged: tuple[stand_ins.SeenPosition, Sequence[Token]] | None = None

    # Following the log.

    def observe(self, seen: tuple[Event, ...]) -> None:
        """Work out the step from its events, and play it."""
        possible_only_if(len(seen) > 0)
        action = self._follow(seen)
        self.stand_in_state = RULES.apply(self.stand_in_state, action)
        self.steps.append(action)
        self.witnesses.note(seen[0])
        still_choosing = isinstance(self.stand_in_state, states.Discarding)
        if isinstance(action, _LAYING_ON_FIELD) and not still_choosing:
            # The events must have named the slots that the rules have filled.
            possible_only_if(self.field.keys() == set(full_slots(self.stand_in_state.board.field)))

    def _follow(self, seen: tuple[Event, ...]) -> Action:
        """Move the tokens as the events say, fit the stand-ins to them, and give the step."""
        match seen[0]:
            case events.Dealt(faces):
                return self._dealt(faces)
            case events.Arranged() if len(seen) > 1 and isinstance(seen[1], events.NewCaller):
                return self._arranged(seen[0], seen[1].seat)
            case events.NewCaller(seat):
                return actions.First((seat,))
            case events.Called(seat, word) if seat in self.stand_in_state.seats:
                if word == SHIKASHI:
                    self._asked_to_discard([e.seat for e in seen if isinstance(e, events.NoDeer)])
                self.trades = self.trades + 1 if word == SHIKASHI else 0
                return actions.Call(seat, word)
            case events.Sealed(seat, position) if seat in self.stand_in_state.seats:
                return self._sealed(seat, position, seen[1:])
            case events.Declined(seat) if seat in self.stand_in_state.seats:
                action = RULES.legal_actions(self.stand_in_state, seat)[-1]  # a pass comes last
                possible_only_if(declines(action))
                return action
            case events.Pointed(seat, target, verdict) if seat in self.stand_in_state.seats:
                if target == self.seat and verdict != "late":
                    # Those who face our hand read it in reverse.
                    self._judged(target, BAKA[::-1], matched=verdict == "right")
                return actions.Point(seat, target)
            case events.Retorted(seat):
                return actions.Retort(seat)
            case events.Declared(seat) if seat in self.stand_in_state.seats:
                board = self.stand_in_state.board
                may_be_false = board.options.caller_may_misdeclare and seat == board.caller
                if seat != self.seat and self._in_doubt(seat) and not may_be_false:
                    self._judged(seat, BAKABAKASHIKA, matched=True)
                return actions.Declare(seat)
            case events.Bombed(seat, _, (one, other)):
                return actions.Recall(seat, one, other)
            case events.Took(seat, slot, face) if seat in self.stand_in_state.seats:
                self._picked_up(seat, [slot], (face,))
                return actions.Take(seat, slot)
            case events.Drew(seat, slots, faces) if seat < len(self.hands):
                self._picked_up(seat, slots, faces)
                return actions.Draw(slots, seat)
            case events.Scattered(seat, slots):
                return self._scattered(seat, slots)
            case events.Shuffled(seat, faces):
                return self._shuffled(seat, faces)
        raise ImpossibleLog

    def _in_doubt(self, seat: int) -> bool:
        """Say whether this hand holds a card whose kind we do not know."""
        return any(token.kind is None for token in self.hands[seat])

    def _dealt(self, faces: Sequence[Seen]) -> Action:
        """Follow a deal, which shows us the others' cards.

        Ours and the field's come out of one shuffle of the rest.
        """
        options = self.stand_in_state.options
        possible_only_if([*map(len, faces)] == [HAND_SIZE] * options.players)
        deal = stand_ins.deal(options, self.seat, [*map(_all_seen, faces)])
        dealt_to_us = len(deal.hands[self.seat])
        shuffled = self.urns.shuffle(map(Token, deal.hands[self.seat] + deal.field))
        tokens = [list(map(Token, hand)) for hand in deal.hands]
        tokens[self.seat] = shuffled[:dealt_to_us]
        on_field = shuffled[dealt_to_us:]
        given = rewards(options)  # by seat, the cards that it held before the deal
        self.hands = [[*map(Token, given.get(seat, ())), *hand] for seat, hand in enumerate(tokens)]
        self.field = dict(enumerate(on_field))
        self.shuffled[0] = [*chain(*tokens), *on_field]  # the deal is step 0
        return deal.action()

    def _arranged(self, seen: events.Arranged, caller: int) -> Action:
        """Follow a position, as one shuffle of the cards behind deer faces and on the field."""
        options = self.stand_in_state.options
        faces = [*map(_all_seen, seen.faces)]
        position = stand_ins.SeenPosition(self.seat, faces, seen.slots, seen.out, caller, seen.call)
        unseen = position.unseen(options)
        deer_faces = sum(hand.count(DEER) for hand in faces)
        possible_only_if(len(faces) == options.players)
        possible_only_if(len(unseen) == deer_faces + len(seen.slots))
        possible_only_if(all(slot < MAX_SLOTS for slot in seen.slots))
        tokens = self.urns.shuffle(map(Token, unseen))
        pile = iter(tokens)
        self.hands = [[next(pile) if f is DEER else Token(f) for f in hand] for hand in faces]
        self.field = dict(zip(seen.slots, pile, strict=True))
        self.arranged = (position, tokens)
        return position.action(unseen)

    def _asked_to_discard(self, no_deer: list[int]) -> None:
        """Learn from who has no deer to discard. After a position, we may not have known."""
        for seat in seats_in(self.stand_in_state.board):
            if seat != self.seat and self._in_doubt(seat):
                self._judged(seat, (HORSE,) * HAND_SIZE, matched=seat in no_deer)

    def _sealed(self, seat: int, position: int | None, then: Sequence[Event]) -> Action:
        """Follow a sealed choice of a card to flip or discard. Its `position` is `None` if hidden.

        `then` has the step's later events. The last seat's choice shows everyone's there, and they
        replace the stand-ins for the choices that we had not seen.
        """
        state = self.stand_in_state
        if not isinstance(state, states.Sealing):
            raise ImpossibleLog
        is_flip = isinstance(state, states.Flipping)
        choose = actions.Flip if is_flip else actions.Discard
        if state.seats != (seat,):  # others have yet to choose
            possible_only_if(not then)
            if position is not None:
                return choose(seat, position)
            self.sealed[seat] = len(self.steps)
            return self._choices(state, seat)[0]  # a stand-in

        moved = [each for each in then if isinstance(each, events.Flipped | events.Discarded)]
        choosers = [s for s, at in enumerate(state.sealed) if at is not None or s == seat]
        possible_only_if([event.seat for event in moved] == choosers)
        chosen = {event.seat: event.position for event in moved}
        for other, number in self.sealed.items():
            self.steps[number] = choose(other, chosen[other])
        self.sealed = {}
        self.stand_in_state = evolve(state, sealed=tuple(map(chosen.get, range(len(self.hands)))))
        for event in moved:
            possible_only_if(event.position < HAND_SIZE)
            possible_only_if(isinstance(event, events.Flipped) == is_flip)
            self.witnesses.note(event)
            if isinstance(event, events.Flipped):
                self._flipped(event)
            else:
                self._discarded(event)
        return choose(seat, chosen[seat])

    def _flipped(self, event: events.Flipped) -> None:
        """See what was behind a deer face. A horse that turns away shows nothing new."""
        seat, position = event.seat, event.position
        shown, _ = stand_ins.sides(self.stand_in_state, self.seat, seat)
        if shown[position] is DEER:
            [face] = _all_seen((event.face,))
            self.urns.see(self.hands[seat][position], face)
            self.stand_in_state = stand_ins.with_hidden_face(
                self.stand_in_state, self.seat, seat, position, face
            )

    def _discarded(self, event: events.Discarded) -> None:
        """Move a card to the field. Its holder must have seen a deer on it."""
        token = self.field[event.slot] = self.hands[event.seat].pop(event.position)
        if event.seat != self.seat and token.kind is None:  # a deer on both sides
            self.urns.see(token, DEER)

    def _judged(self, seat: int, pattern: Sequence[bool], matched: bool) -> None:
        """Learn whether a hand's hidden side `matched` a `pattern`, in which true is a horse."""
        shown, _ = stand_ins.sides(self.stand_in_state, self.seat, seat)
        possible_only_if(len(shown) == len(pattern))
        # Behind a horse there is always a deer.
        cards = zip(self.hands[seat], shown, strict=True)
        hidden = [token if face is DEER else Token(DEER) for token, face in cards]
        self.urns.judge(hidden, pattern, matched)
        # The stand-ins must give the same verdict: all fit the pattern, or none does.
        wanted = [horse if matched else not horse for horse in pattern]
        state = stand_ins.with_hidden_horses(self.stand_in_state, self.seat, seat, wanted)
        # But a card whose kind we know keeps it.
        for position, token in enumerate(self.hands[seat]):
            if token.kind and shown[position] is DEER:
                state = stand_ins.with_hidden_face(state, self.seat, seat, position, token.kind)
        self.stand_in_state = state

    def _picked_up(self, seat: int, slots: Sequence[int], faces: Seen) -> None:
        """Move cards from the field to a hand. We see what they are, unless the hand is ours."""
        possible_only_if(len(slots) == len(faces))
        for slot, face in zip(slots, _all_seen(faces), strict=True):
            possible_only_if(slot in self.field)
            self.hands[seat].append(token := self.field.pop(slot))
            if seat != self.seat:
                self.urns.see(token, face)
                self.stand_in_state = stand_ins.with_field_card(self.stand_in_state, slot, face)

    def _scattered(self, seat: int, slots: Sequence[int]) -> Action:
        """Follow a hand that is shuffled and laid face down in these slots of the field."""
        action = self._due(actions.Scatter, seat, len(slots))
        self.field |= zip(slots, self._shuffle_unseen(seat), strict=True)
        self.hands[seat] = []
        return action

    def _shuffled(self, seat: int, seen: Seen) -> Action:
        """Follow a deer shuffle. It hides our own cards from us, and shows us another seat's."""
        action = self._due(actions.Shuffle, seat, len(seen))
        if seat == self.seat:
            self.hands[seat] = self._shuffle_unseen(seat)
            return action
        faces = _all_seen(seen)
        if self._in_doubt(seat):  # the faces also tell us about the cards that went in
            for token, face in zip(self.urns.shuffle(self.hands[seat]), faces, strict=True):
                self.urns.see(token, face)
            self.stand_in_state = stand_ins.with_hand(
                self.stand_in_state, seat, fronts_inward(faces)
            )
        self.hands[seat] = [*map(Token, faces)]
        return actions.Shuffle(faces, seat)

    def _due(self, kind: type[HandChance], seat: int, cards: int) -> Action:
        """Give a stand-in for chance's next step, which must be of this kind, hand and size."""
        action = stand_ins.unshuffled(self.stand_in_state)
        possible_only_if(isinstance(action, kind) and action.holder == seat)
        possible_only_if(len(action.items) == cards)
        return action

    def _shuffle_unseen(self, seat: int) -> list[Token]:
        """Shuffle a hand where we cannot see it, and note that this step lists the result."""
        shuffled = self.urns.shuffle(self.hands[seat])
        self.shuffled[len(self.steps)] = tuple(shuffled)
        return shuffled

    # What follows from the log.

    def history(self, rng: Random) -> list[Action]:
        """Sample a whole history that gives the log: `steps`, with every stand-in replaced."""
        kind_of = self.urns.solved().sample(rng)
        steps = list(self.steps)
        state = self._filled(kind_of)
        if self.arranged:
            position, unseen = self.arranged
            steps[0] = position.action(map(kind_of, unseen))
        for number, tokens in self.shuffled.items():
            if isinstance(step := steps[number], ChanceAction):
                steps[number] = evolve(step, items=tuple(map(kind_of, tokens)))
        for seat, number in self.sealed.items():
            steps[number] = pick(rng, self._choices(state, seat))
        return steps

    def state(self, rng: Random) -> State:
        """Sample a state that the game may be in, with any sealed choices that we have not seen."""
        state = self._filled(self.urns.solved().sample(rng))
        for seat in self.sealed:
            assert isinstance(state, states.Sealing)
            position = pick(rng, self._choices(state, seat)).position
            state = evolve(state, sealed=replaced(state.sealed, seat, position))
        return state

    @property
    def exact(self) -> bool:
        """Whether the odds are exact, and not estimates."""
        return self.urns.solved().chain.exact

    def odds(self) -> Odds:
        """Give the odds of each card's kind, by its place in a hand or on the field."""
        odds_of = self.urns.solved().odds
        odds = {}
        for seat, hand in enumerate(self.hands):
            for position, token in enumerate(hand):
                odds[f"hands.{seat}.{position}"] = odds_of(token)
        for slot in sorted(self.field):
            odds[f"field.{slot}"] = odds_of(self.field[slot])
        return odds

    def odds_at(self, place: str) -> Mapping[str, float]:
        """Give one place's part of `odds`. For a card that we have seen, that takes no work."""
        where, *numbers = place.split(".")
        row = self.field if where == "field" else self.hands[int(numbers[0])]
        token = row[int(numbers[-1])]
        return {token.kind: 1.0} if token.kind else self.urns.solved().odds(token)

    def _filled(self, kind_of: KindOf) -> State:
        """Give the present state, with these kinds in place of the stand-ins."""
        hands = []
        for seat, tokens in enumerate(self.hands):
            shown, _ = stand_ins.sides(self.stand_in_state, self.seat, seat)
            hands.append(stand_ins.hand_of(self.seat, seat, shown, map(kind_of, tokens)))
        slots = enumerate(self.stand_in_state.board.field)
        field = tuple(kind_of(self.field[slot]) if card else None for slot, card in slots)
        return stand_ins.with_all_cards(self.stand_in_state, tuple(hands), field)

    def _choices(self, state: State, seat: int) -> Sequence[actions.Flip | actions.Discard]:
        """List what a seat may have chosen to flip or to discard."""
        if isinstance(state, states.Flipping):
            return legal.flips(state, seat)
        assert isinstance(state, states.Discarding)
        discards = legal.discards(state, seat)
        possible_only_if(len(discards) > 0)
        return discards
