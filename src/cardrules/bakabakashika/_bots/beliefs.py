"""What a seat can work out.

It sees every other hand go together, so only its own cards and the field are in doubt. Those are
followed as tokens. All that is public is kept by playing along on a *shadow* state, whose unknown
cards are stand-ins.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from attrs import evolve

from cardrules._core.actions import Action, ChanceAction
from cardrules._core.randomness import pick
from cardrules._core.values import Event
from cardrules._parts.knowledge import Odds
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._bots.shuffles import Token, Urns
from cardrules.bakabakashika._cards import BLUE, DEER, Card, Cards, Hand, backs
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import legal, states
from cardrules.bakabakashika._rules.board import Field, replaced, with_cards
from cardrules.bakabakashika._rules.going_out import BAKA
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.bakabakashika._rules.views import Seen

_CAUGHT, _SAFE = (DEER, BLUE, DEER, BLUE), (DEER,) * 4


def _all_seen(faces: Seen) -> Cards:
    return tuple(Card(str(face)) for face in faces)


class Following:
    def __init__(self, options: Options, seat: int) -> None:
        self.seat = seat
        self.shadow = RULES.start(options)
        self.urns = Urns()
        self.hand: list[Token] = []
        self.field: dict[int, Token] = {}
        self.steps: list[Action] = []
        self.shuffled: dict[int, Sequence[Token]] = {}  # what a step really lists, by its number
        self.sealed: dict[int, int] = {}  # by seat, the step of a choice that we have not seen

    def observe(self, seen: tuple[Event, ...]) -> None:
        action = self._follow(seen)
        self.shadow = RULES.apply(self.shadow, action)
        self.steps.append(action)
        for event in seen:
            if isinstance(event, events.Flipped) and event.seat == self.seat:
                self._flipped(event.position, Card(str(event.face)))

    def _follow(self, seen: tuple[Event, ...]) -> Action:
        match seen[0]:
            case events.Dealt(faces):
                return self._dealt(faces)
            case events.NewCaller(seat):
                return actions.First((seat,))
            case events.Called(seat, word):
                return actions.Call(seat, word)
            case events.Sealed(seat, position):
                return self._sealed(seat, position, seen[1:])
            case events.Declined(seat):
                return RULES.legal_actions(self.shadow, seat)[-1]
            case events.Pointed(seat, target, verdict):
                if target == self.seat and verdict != "late":
                    self._judged(verdict == "right")
                return actions.Point(seat, target)
            case events.Retorted(seat):
                return actions.Retort(seat)
            case events.Declared(seat):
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
                self.field |= zip(slots, self._shuffle(self._tokens(seat)), strict=True)
                self.hand = [] if seat == self.seat else self.hand
            case events.Shuffled(seat, faces) if seat != self.seat:
                return actions.Shuffle(faces, seat)
            case events.Shuffled():
                self.hand = self._shuffle(self.hand)
        draw = RULES.chance(self.shadow)
        return draw.action(draw.bag)

    def _tokens(self, seat: int) -> list[Token]:
        if seat == self.seat:
            return self.hand
        return [Token(card) for card in backs(self.shadow.board.hands[seat])]

    def _shuffle(self, tokens: list[Token]) -> list[Token]:
        self.shuffled[len(self.steps)] = tuple(shuffled := self.urns.shuffle(tokens))
        return shuffled

    def _dealt(self, faces: Sequence[Seen]) -> Action:
        given = rewards(self.shadow.options)
        dealt = [[*_all_seen(hand)[len(given.get(seat, ())) :]] for seat, hand in enumerate(faces)]
        unseen = Counter(RULES.chance(self.shadow).bag)
        unseen -= Counter(c for seat, hand in enumerate(dealt) if seat != self.seat for c in hand)
        stand_ins, mine = list(unseen.elements()), len(dealt[self.seat])
        tokens = self.urns.shuffle(map(Token, stand_ins))
        self.hand = [*map(Token, given.get(self.seat, ())), *tokens[:mine]]
        self.field = dict(enumerate(tokens[mine:]))
        listed = replaced(
            tuple([Token(card) for card in hand] for hand in dealt), self.seat, tokens[:mine]
        )
        self.shuffled[0] = [token for hand in listed for token in hand] + tokens[mine:]
        dealt[self.seat] = stand_ins[:mine]
        return actions.Deal((*(card for hand in dealt for card in hand), *stand_ins[mine:]))

    def _sealed(self, seat: int, position: int | None, then: Sequence[Event]) -> Action:
        choose = actions.Flip if isinstance(self.shadow, states.Flipping) else actions.Discard
        if not then:
            if position is not None:
                return choose(seat, position)
            self.sealed[seat] = len(self.steps)
            return RULES.legal_actions(self.shadow, seat)[0]
        assert isinstance(self.shadow, states.Sealing)
        moved = [each for each in then if isinstance(each, events.Flipped | events.Discarded)]
        chosen = {event.seat: event.position for event in moved}
        for other, number in self.sealed.items():
            self.steps[number] = choose(other, chosen[other])
        self.sealed = {}
        self.shadow = evolve(
            self.shadow, sealed=tuple(map(chosen.get, range(len(self.shadow.sealed))))
        )
        for event in moved:
            if isinstance(event, events.Discarded):
                self.field[event.slot] = self._tokens(event.seat).pop(event.position)
        return choose(seat, chosen[seat])

    def _flipped(self, position: int, face: Card) -> None:
        inward, outward = self.shadow.board.hands[self.seat]
        if face is not DEER or self.hand[position].kind is None:  # else a horse has turned away
            self.urns.see(self.hand[position], face)
        hand = Hand(replaced(inward, position, face), replaced(outward, position, DEER))
        self.shadow = self._holding(hand, self.shadow.board.field)

    def _judged(self, right: bool) -> None:
        inward = self.shadow.board.hands[self.seat].inward
        showing = [
            t if face is DEER else Token(DEER) for t, face in zip(self.hand, inward, strict=True)
        ]
        self.urns.judge(showing, BAKA[::-1], right)
        self.shadow = self._holding(
            Hand(inward, _CAUGHT if right else _SAFE), self.shadow.board.field
        )

    def _picked_up(self, seat: int, slots: Sequence[int], faces: Seen) -> None:
        field = self.shadow.board.field
        for slot, face in zip(slots, _all_seen(faces), strict=True):
            token = self.field.pop(slot)
            if seat == self.seat:
                self.hand.append(token)
            else:
                self.urns.see(token, face)
                field = replaced(field, slot, face)
        self.shadow = self._holding(self.shadow.board.hands[self.seat], field)

    def _holding(self, hand: Hand, field: Field) -> State:
        """The shadow, with this as our hand and this as the field."""
        shadow = self.shadow
        board = with_cards(shadow.board, replaced(shadow.board.hands, self.seat, hand), field)
        if isinstance(shadow, states.Interrupting):
            return evolve(shadow, race=states.on_board(shadow.race, board))
        assert isinstance(shadow, states.Settled)
        return evolve(shadow, board=board)

    def _unseen_choice(self, seat: int, rng: Random) -> actions.Flip | actions.Discard:
        if isinstance(self.shadow, states.Flipping):
            return pick(rng, legal.flips(self.shadow, seat))
        assert isinstance(self.shadow, states.Discarding)
        return pick(rng, legal.discards(self.shadow, seat))

    def history(self, rng: Random) -> list[Action]:
        kind_of = self.urns.solved().sample(rng, past=True)
        steps = list(self.steps)
        for number, tokens in self.shuffled.items():
            if isinstance(step := steps[number], ChanceAction):
                steps[number] = evolve(step, items=tuple(map(kind_of, tokens)))
        for seat, number in self.sealed.items():
            steps[number] = self._unseen_choice(seat, rng)
        return steps

    def state(self, rng: Random) -> State:
        kind_of: Callable[[Token], Card] = self.urns.solved().sample(rng, past=False)
        board = self.shadow.board
        inward = board.hands[self.seat].inward
        outward = (
            kind_of(t) if face is DEER else DEER for t, face in zip(self.hand, inward, strict=True)
        )
        field = (card and kind_of(self.field[slot]) for slot, card in enumerate(board.field))
        state = self._holding(Hand(inward, tuple(outward)), tuple(field))
        for seat in self.sealed:
            assert isinstance(state, states.Sealing)
            position = self._unseen_choice(seat, rng).position
            state = evolve(state, sealed=replaced(state.sealed, seat, position))
        return state

    def odds(self) -> Odds:
        odds_of = self.urns.solved().odds()
        hands = map(self._tokens, range(self.shadow.options.players))
        return {
            **{
                f"hands.{s}.{at}": odds_of(t)
                for s, hand in enumerate(hands)
                for at, t in enumerate(hand)
            },
            **{f"field.{slot}": odds_of(self.field[slot]) for slot in sorted(self.field)},
        }
