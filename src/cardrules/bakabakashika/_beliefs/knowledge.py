"""What a seat can work out.

Every card is followed as a token, whose kind may be unknown. An unknown card always has its back
turned away from us. All that is public is kept by playing along on a *shadow* state, whose unknown
cards are stand-ins.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from random import Random

from attrs import evolve

from cardrules._core.actions import Action, ChanceAction
from cardrules._core.knowledge import Odds
from cardrules._core.randomness import pick
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._beliefs.shuffles import Token, Urns
from cardrules.bakabakashika._beliefs.witnesses import Witnesses
from cardrules.bakabakashika._cards import (
    BLUE,
    DEER,
    HAND_SIZE,
    SHIKASHI,
    Card,
    Cards,
    Hand,
    fronts_inward,
)
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import legal, states
from cardrules.bakabakashika._rules.board import Board, Field, replaced, seats_in, with_cards
from cardrules.bakabakashika._rules.going_out import BAKA, BAKABAKASHIKA, HORSE
from cardrules.bakabakashika._rules.position import describe
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika._rules.views import Seen

KindOf = Callable[[Token], Card]


def _all_seen(faces: Seen) -> Cards:
    return tuple(Card(str(face)) for face in faces)


class SeatKnowledge:
    def __init__(self, options: Options, seat: int) -> None:
        self.seat = seat
        self.shadow = RULES.start(options)
        self.urns = Urns()
        self.witnesses = Witnesses(options.players)
        self.hands: list[list[Token]] = [[] for _ in range(options.players)]
        self.field: dict[int, Token] = {}
        self.steps: list[Action] = []
        self.trades = 0  # calls of shikashi running
        self.shuffled: dict[int, Sequence[Token]] = {}  # what a step really lists, by its number
        self.sealed: dict[int, int] = {}  # by seat, the step of a choice that we have not seen
        self.arranged: tuple[State, list[list[Token]], dict[int, Token]] | None = None

    def observe(self, seen: tuple[Event, ...]) -> None:
        action = self._follow(seen)
        self.shadow = RULES.apply(self.shadow, action)
        self.steps.append(action)
        for event in seen:
            self.witnesses.note(event)
            if isinstance(event, events.Flipped):
                self._flipped(event.seat, event.position, Card(str(event.face)))

    def _follow(self, seen: tuple[Event, ...]) -> Action:
        match seen[0]:
            case events.Dealt(faces):
                return self._dealt(faces)
            case events.Arranged() if isinstance(seen[1], events.NewCaller):
                return self._arranged(seen[0], seen[1].seat)
            case events.NewCaller(seat):
                return actions.First((seat,))
            case events.Called(seat, word):
                if word is SHIKASHI:
                    self._asked_to_discard([e.seat for e in seen if isinstance(e, events.NoDeer)])
                self.trades = self.trades + 1 if word is SHIKASHI else 0
                return actions.Call(seat, word)
            case events.Sealed(seat, position):
                return self._sealed(seat, position, seen[1:])
            case events.Declined(seat):
                return RULES.legal_actions(self.shadow, seat)[-1]
            case events.Pointed(seat, target, verdict):
                if target == self.seat and verdict != "late":
                    self._judged(target, BAKA[::-1], verdict == "right")
                return actions.Point(seat, target)
            case events.Retorted(seat):
                return actions.Retort(seat)
            case events.Declared(seat):
                board = self.shadow.board
                free = board.options.caller_may_misdeclare and seat == board.caller
                if seat != self.seat and self._in_doubt(seat) and not free:
                    self._judged(seat, BAKABAKASHIKA, True)
                return actions.Declare(seat)
            case events.Bombed(seat, _, back):
                return actions.Recall(seat, *back)
            case events.Took(seat, slot, face):
                self._picked_up(seat, [slot], (face,))
                return actions.Take(seat, slot)
            case events.Drew(seat, slots, faces):
                self._picked_up(seat, slots, faces)
                return actions.Draw(slots, seat)
            case events.Scattered(seat, slots):
                self.field |= zip(slots, self._shuffle(self.hands[seat]), strict=True)
                self.hands[seat] = []
            case events.Shuffled(seat, faces) if seat != self.seat:
                return self._watched_shuffle(seat, _all_seen(faces))
            case events.Shuffled(seat):
                self.hands[seat] = self._shuffle(self.hands[seat])
        draw = RULES.chance(self.shadow)
        return draw.action(draw.bag)

    def _in_doubt(self, seat: int) -> bool:
        return any(token.kind is None for token in self.hands[seat])

    def _shuffle(self, tokens: list[Token]) -> list[Token]:
        self.shuffled[len(self.steps)] = tuple(shuffled := self.urns.shuffle(tokens))
        return shuffled

    def _watched_shuffle(self, seat: int, faces: Cards) -> Action:
        if self._in_doubt(seat):
            for token, face in zip(self.urns.shuffle(self.hands[seat]), faces, strict=True):
                self.urns.see(token, face)
            self._hold(seat, fronts_inward(faces))
        self.hands[seat] = [*map(Token, faces)]
        return actions.Shuffle(faces, seat)

    def _dealt(self, faces: Sequence[Seen]) -> Action:
        """The others' cards are known. Ours and the field's come out of one shuffle of the rest."""
        given = rewards(self.shadow.options)
        dealt = [_all_seen(hand)[len(given.get(seat, ())) :] for seat, hand in enumerate(faces)]
        others = (card for seat, hand in enumerate(dealt) if seat != self.seat for card in hand)
        unseen = tuple((Counter(RULES.chance(self.shadow).bag) - Counter(others)).elements())
        ours = len(dealt[self.seat])

        shuffled = self.urns.shuffle(map(Token, unseen))
        tokens = [list(map(Token, hand)) for hand in dealt]
        tokens[self.seat] = shuffled[:ours]
        self.hands = [[*map(Token, given.get(seat, ())), *hand] for seat, hand in enumerate(tokens)]
        self.field = dict(enumerate(shuffled[ours:]))
        self.shuffled[0] = [*chain(*tokens), *shuffled[ours:]]

        dealt[self.seat] = unseen[:ours]  # stand-ins, for the shadow
        return actions.Deal((*chain(*dealt), *unseen[ours:]))

    def _arranged(self, seen: events.Arranged, caller: int) -> Action:
        """Each way to put the unseen cards behind deer faces and on the field is one position."""
        options = self.shadow.options
        faces = [*map(_all_seen, seen.faces)]
        horses = Counter(face for hand in faces for face in hand if face is not DEER)
        unseen = list((Counter(deck(options.players)) - horses).elements())
        tokens = self.urns.shuffle(map(Token, unseen))
        stand_ins = dict(zip(tokens, unseen, strict=True))
        pile = iter(tokens)
        self.hands = [[next(pile) if f is DEER else Token(f) for f in hand] for hand in faces]
        self.field = dict(zip(seen.slots, pile, strict=True))
        hands = (Hand(hand, hand) for hand in faces)
        field = tuple(
            DEER if at in self.field else None for at in range(max(self.field, default=-1) + 1)
        )
        board = Board(options, caller, seen.call, tuple(hands), field, seen.out, ())
        self.arranged = (
            states.Calling(board, (caller,)),
            [*map(list, self.hands)],
            dict(self.field),
        )
        return self._position(lambda token: token.kind or stand_ins[token])

    def _position(self, kind_of: KindOf) -> Action:
        assert self.arranged is not None
        position = describe(self._filled(*self.arranged, kind_of))
        assert position is not None
        return position

    def _asked_to_discard(self, no_deer: list[int]) -> None:
        """After a position, who can discard tells us something of the sides that we cannot see."""
        for seat in seats_in(self.shadow.board):
            if seat != self.seat and self._in_doubt(seat):
                self._judged(seat, (HORSE,) * HAND_SIZE, seat in no_deer)

    def _sealed(self, seat: int, position: int | None, then: Sequence[Event]) -> Action:
        choose = actions.Flip if isinstance(self.shadow, states.Flipping) else actions.Discard
        if not then:
            if position is not None:
                return choose(seat, position)
            self.sealed[seat] = len(self.steps)
            return RULES.legal_actions(self.shadow, seat)[0]
        moved = [each for each in then if isinstance(each, events.Flipped | events.Discarded)]
        chosen = {event.seat: event.position for event in moved}
        for other, number in self.sealed.items():
            self.steps[number] = choose(other, chosen[other])
        self.sealed = {}
        assert isinstance(self.shadow, states.Sealing)
        self.shadow = evolve(self.shadow, sealed=tuple(map(chosen.get, range(len(self.hands)))))
        for event in moved:
            if isinstance(event, events.Discarded):
                token = self.field[event.slot] = self.hands[event.seat].pop(event.position)
                if event.seat != self.seat and token.kind is None:  # a deer on both sides
                    self.urns.see(token, DEER)
        return choose(seat, chosen[seat])

    def _flipped(self, seat: int, position: int, face: Card) -> None:
        token, hand = self.hands[seat][position], self.shadow.board.hands[seat]
        if face is not DEER or token.kind is None:  # else a horse has turned away
            self.urns.see(token, face)
        hidden = DEER if face is not DEER else token.kind or DEER
        inward, outward = (face, hidden) if seat == self.seat else (hidden, face)
        self._hold(
            seat,
            Hand(
                replaced(hand.inward, position, inward), replaced(hand.outward, position, outward)
            ),
        )

    def _judged(self, seat: int, horses: Sequence[bool], matched: bool) -> None:
        """The side of this hand that we cannot see did, or did not, have horses just so."""
        shown = self._shown(self.shadow, seat)
        # Behind a horse there is always a deer.
        cards = zip(self.hands[seat], shown, strict=True)
        hidden = [token if face is DEER else Token(DEER) for token, face in cards]
        self.urns.judge(hidden, horses, matched)
        # The shadow's stand-ins must give the same verdict: all fit the pattern, or none does.
        stand_ins = []
        for token, horse in zip(hidden, horses, strict=True):
            is_horse = horse if matched else not horse
            stand_ins.append(token.kind or (BLUE if is_horse else DEER))
        self._hold(seat, self._with_sides(seat, shown, tuple(stand_ins)))

    def _picked_up(self, seat: int, slots: Sequence[int], faces: Seen) -> None:
        field = self.shadow.board.field
        for slot, face in zip(slots, _all_seen(faces), strict=True):
            self.hands[seat].append(token := self.field.pop(slot))
            if seat != self.seat:
                self.urns.see(token, face)
                field = replaced(field, slot, face)
        self.shadow = _with(self.shadow, self.shadow.board.hands, field)

    def _shown(self, state: State, seat: int) -> Cards:
        hand = state.board.hands[seat]
        return hand.inward if seat == self.seat else hand.outward

    def _with_sides(self, seat: int, shown: Cards, hidden: Cards) -> Hand:
        return Hand(shown, hidden) if seat == self.seat else Hand(hidden, shown)

    def _hold(self, seat: int, hand: Hand) -> None:
        board = self.shadow.board
        self.shadow = _with(self.shadow, replaced(board.hands, seat, hand), board.field)

    def _filled(
        self, state: State, hands: list[list[Token]], field: dict[int, Token], kind_of: KindOf
    ) -> State:
        """This state, with these kinds for all that we cannot see."""
        held = []
        for seat, tokens in enumerate(hands):
            shown = self._shown(state, seat)
            hidden = (kind_of(t) if f is DEER else DEER for t, f in zip(tokens, shown, strict=True))
            held.append(self._with_sides(seat, shown, tuple(hidden)))
        slots = (card and kind_of(field[slot]) for slot, card in enumerate(state.board.field))
        return _with(state, tuple(held), tuple(slots))

    def _unseen_choice(
        self, state: State, seat: int, rng: Random
    ) -> actions.Flip | actions.Discard:
        if isinstance(state, states.Flipping):
            return pick(rng, legal.flips(state, seat))
        assert isinstance(state, states.Discarding)
        return pick(rng, legal.discards(state, seat))

    def history(self, rng: Random) -> list[Action]:
        kind_of = self.urns.solved().sample(rng)
        steps = list(self.steps)
        state = self._filled(self.shadow, self.hands, self.field, kind_of)
        if self.arranged:
            steps[0] = self._position(kind_of)
        for number, tokens in self.shuffled.items():
            if isinstance(step := steps[number], ChanceAction):
                steps[number] = evolve(step, items=tuple(map(kind_of, tokens)))
        for seat, number in self.sealed.items():
            steps[number] = self._unseen_choice(state, seat, rng)
        return steps

    def state(self, rng: Random) -> State:
        kind_of = self.urns.solved().sample(rng)
        state = self._filled(self.shadow, self.hands, self.field, kind_of)
        for seat in self.sealed:
            assert isinstance(state, states.Sealing)
            position = self._unseen_choice(state, seat, rng).position
            state = evolve(state, sealed=replaced(state.sealed, seat, position))
        return state

    @property
    def exact(self) -> bool:
        return self.urns.solved().chain.exact

    def odds(self) -> Odds:
        odds_of = self.urns.solved().odds
        held = ((seat, *each) for seat, hand in enumerate(self.hands) for each in enumerate(hand))
        return {
            **{f"hands.{seat}.{at}": odds_of(token) for seat, at, token in held},
            **{f"field.{slot}": odds_of(self.field[slot]) for slot in sorted(self.field)},
        }


def _with(state: State, hands: tuple[Hand, ...], field: Field) -> State:
    return states.with_board(state, with_cards(state.board, hands, field))
