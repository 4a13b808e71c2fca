"""Bakabakashika as one seat would write it down."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from cardrules._core.actions import Action, Parts
from cardrules._core.checks import word_of
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.language import Message
from cardrules._core.refereeing import INWARD_MARK, named_parts
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._cards import BLUE, DEER, HAND_SIZE, Card, Cards, Hand, fronts_inward
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import replaced, seats_in
from cardrules.bakabakashika._rules.going_out import BAKA, BAKABAKASHIKA, is_late
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.records.games._jotting import PASS, UNKNOWN, Jot, Jotting, spaced, unseen_rest

Words = Sequence[Any]
_card = word_of(Card, Message("card"))
_ALL_DEER = (DEER,) * HAND_SIZE


def _holding(state: State, seat: int, hand: Hand) -> State:
    return states.with_board(
        state, state.board._replace(hands=replaced(state.board.hands, seat, hand))
    )


def _lying(state: State, slot: int, card: Card) -> State:
    field = state.board.field
    if slot >= len(field) or field[slot] is None:
        return state  # the rules will refuse the step
    return states.with_board(state, state.board._replace(field=replaced(field, slot, card)))


class Jotter:
    def __init__(self, options: Options, seat: int) -> None:
        self.options = options
        self.seat = seat
        # After a deal, we have seen both faces of the others' cards. After a position, only one.
        self.arranged = False

    def note(self, seen: Sequence[Event]) -> None:
        self.arranged |= isinstance(seen[0], events.Arranged)

    def unseen_step(self, shadow: State) -> Action | None:
        if shadow.asks not in ("scatter", "shuffle"):
            return None
        draw = RULES.chance(shadow)
        step = draw.action(draw.bag)
        assert isinstance(step, actions.Scatter | actions.Shuffle)
        return step if shadow.asks == "scatter" or step.holder == self.seat else None

    # Reading.

    def read(self, shadow: State, parts: Parts) -> Jot:
        match parts:
            case [["*", "deal", *first], *others]:
                return Jot(shadow, self._deal([first, *others]))
            case [["*", "position", *first], *others]:
                return Jot(shadow, self._position([first, *others]))
            case [["*", "scatter" | "shuffle" as verb, int(seat)]]:
                return self._unseen(shadow, verb, seat)
            case [["*", "shuffle", int(seat), *faces]] if seat != self.seat:
                return self._shuffle(shadow, actions.Shuffle(tuple(faces), seat))
            case [["*", "scatter" | "shuffle", *_]]:
                raise UsageError(Message("You cannot see these cards. Write only whose they are."))
            case [["*", "draw", int(seat), *words]]:
                return self._pick_up(
                    shadow, actions.Draw(tuple(words[:5]), seat), words[:5], words[5:]
                )
            case [[int(seat), "take", int(slot), *face]] if len(face) <= 1:
                return self._pick_up(shadow, actions.Take(seat, slot), [slot], face)
            case [[int(seat), "flip" | "discard", "?"]] if (
                seat != self.seat and seat in shadow.seats and isinstance(shadow, states.Sealing)
            ):
                lacking = Message("Everyone has chosen, so write the position in place of '?'.")
                return Jot(shadow, RULES.legal_actions(shadow, seat)[0], lacking=lacking)
            case [[int(seat), "flip", int(position), *face]] if len(face) <= 1:
                return self._flip(shadow, actions.Flip(seat, position), face)
            case [[int(seat), "point", int(target), *verdict]] if len(verdict) <= 1:
                return self._point(shadow, actions.Point(seat, target), verdict)
            case [[_, "call", _] as call, ["no-deer", *seats]] if self.arranged:
                return Jot(self._lacking_deer(shadow, seats), RULES.parse(spaced(*call)))
        action = RULES.parse(", ".join(spaced(*part) for part in parts))
        return Jot(self._able_to(shadow, action) if self.arranged else shadow, action)

    def _deal(self, parts: Parts) -> Action:
        others = [seat for seat in range(self.options.players) if seat != self.seat]
        shown = {part[0]: part[1:] for part in parts if len(part) == 1 + HAND_SIZE}
        if len(parts) != len(others) or shown.keys() != set(others):
            raise UsageError(
                Message(
                    "Write each other player and the five faces that you see, with commas between "
                    "players, as in '* deal 1 blue deer red deer blue, 2 …'."
                )
            )
        given = rewards(self.options)
        hands = {seat: tuple(_card(str(word)) for word in shown[seat]) for seat in others}
        hands[self.seat] = given.get(self.seat, ())
        for seat, reward in given.items():
            if hands[seat][: len(reward)] != reward:
                raise UsageError(
                    Message("A hand starts with its reward: {cards}.", cards=spaced(*reward))
                )
        rest = unseen_rest(deck(self.options.players), (c for hand in hands.values() for c in hand))
        hands[self.seat] += tuple(rest.pop() for _ in range(HAND_SIZE - len(hands[self.seat])))
        dealt = (card for seat in sorted(hands) for card in hands[seat][len(given.get(seat, ())) :])
        return actions.Deal((*dealt, *rest))

    def _position(self, parts: Parts) -> Action:
        named: dict[str, Words] = dict(
            named_parts(parts, actions.POSITION_PARTS, required=["caller"])
        )
        faces = [[_card(word) for word in named.get(name, ())] for name in actions.HAND_PARTS]
        horses = [face for hand in faces for face in hand if face is not DEER]
        rest = iter(unseen_rest(deck(self.options.players), horses))

        def held(face: Card, is_ours: bool) -> str:
            card = next(rest, DEER) if face is DEER else face
            return card + INWARD_MARK if is_ours == (face is not DEER) else card

        hands = tuple(
            tuple(held(f, at == self.seat) for f in hand) for at, hand in enumerate(faces)
        )
        if {*named.get("field", ())} - {UNKNOWN, "-"}:
            raise UsageError(Message("Write '?' for each card on the field, and '-' for a gap."))
        field = tuple(next(rest, DEER) if w == UNKNOWN else None for w in named.get("field", ()))
        out = tuple(named.get("out", ()))
        return actions.Position(hands, field, out, *named["caller"], *named.get("last", ()))

    def _unseen(self, shadow: State, verb: str, seat: int) -> Jot:
        step = self.unseen_step(shadow)
        if isinstance(step, actions.Scatter | actions.Shuffle) and step.verb == verb:
            return Jot(shadow, evolve(step, holder=seat))
        if verb == "scatter":
            return Jot(shadow, actions.Scatter(_ALL_DEER, seat))
        jot = self._shuffle(shadow, actions.Shuffle(_ALL_DEER, seat), sure=False)
        return jot._replace(lacking=Message("Add the five faces that you then saw."))

    def _shuffle(self, shadow: State, action: actions.Shuffle, sure: bool = True) -> Jot:
        if (
            shadow.asks == "shuffle"
            and action.holder in seats_in(shadow.board)
            and (self.arranged or not sure)
        ):
            shadow = _holding(shadow, action.holder, fronts_inward(action.items))
        return Jot(shadow, action)

    def _pick_up(
        self, shadow: State, action: actions.Take | actions.Draw, slots: Words, words: Words
    ) -> Jot:
        faces = [_card(word) for word in words]
        if self.seat == (action.holder if isinstance(action, actions.Draw) else action.seat):
            if set(faces) - {DEER}:
                raise UsageError(Message("You pick a card up with its deer toward you."))
            return Jot(shadow, action)
        if len(faces) != len(slots):
            return Jot(shadow, action, lacking=Message("Add the face that you saw on each card."))
        for slot, face in zip(slots, faces, strict=True):
            shadow = _lying(shadow, slot, face)
        return Jot(shadow, action, [(f"field.{at}", f) for at, f in zip(slots, faces, strict=True)])

    def _flip(self, shadow: State, action: actions.Flip, words: Words) -> Jot:
        seat, at = action.seat, action.position
        if not isinstance(shadow, states.Flipping) or seat not in shadow.seats or at >= HAND_SIZE:
            return Jot(shadow, action)
        shown, hidden = self._sides(shadow, seat)
        face = _card(words[0]) if words else None
        if not self._is_news(seat, shown[at]):
            if face not in (None, hidden[at]):
                raise UsageError(
                    Message("The other face of that card is '{face}'.", face=hidden[at])
                )
            return Jot(shadow, action)
        if face is None:
            return Jot(shadow, action, lacking=Message("Add the face that you saw on each card."))
        shadow = self._hiding(shadow, seat, replaced(hidden, at, face))
        return Jot(shadow, action, [(f"hands.{seat}.{at}", face)])

    def _is_news(self, seat: int, face: Card | None) -> bool:
        """Whether we could not know what is behind this face. Behind a horse there is a deer."""
        return face is DEER and (seat == self.seat or self.arranged)

    def _point(self, shadow: State, action: actions.Point, words: Words) -> Jot:
        if action.target == self.seat and len(shadow.board.hands[self.seat].inward) == len(BAKA):
            shadow = self._with_horses(shadow, self.seat, BAKA[::-1] if words == ["right"] else ())
        seen = RULES.step(shadow, action).events(self.seat)[0]
        assert isinstance(seen, events.Pointed)
        if words and words != [seen.verdict]:
            raise UsageError(
                Message("By the cards, that point was '{verdict}'.", verdict=seen.verdict)
            )
        if not words and action.target == self.seat and seen.verdict != "late":
            return Jot(shadow, action, lacking=Message("Add whether it was 'right' or 'wrong'."))
        return Jot(shadow, action)

    def _able_to(self, shadow: State, action: Action) -> State:
        """What another seat does shows that its own side allows it."""
        if isinstance(action, actions.Call):
            return self._lacking_deer(shadow, [])
        if (
            isinstance(action, actions.Declare)
            and action.seat != self.seat
            and action.seat in shadow.seats
        ):
            return self._with_horses(shadow, action.seat, BAKABAKASHIKA)
        return shadow

    def _lacking_deer(self, shadow: State, seats: Words) -> State:
        for seat in seats_in(shadow.board):
            if seat != self.seat:
                shadow = self._with_horses(shadow, seat, [seat in seats] * HAND_SIZE)
        hands = shadow.board.hands
        if any(seat not in seats_in(shadow.board) or DEER in hands[seat].inward for seat in seats):
            raise UsageError(Message("A hand that shows you a horse has a deer behind it."))
        return shadow

    def _with_horses(self, shadow: State, seat: int, wanted: Sequence[bool]) -> State:
        """On the side that we cannot see, wherever the side that we can allows it."""
        shown, _ = self._sides(shadow, seat)
        is_horse = [*wanted, *[False] * HAND_SIZE]
        hidden = tuple(BLUE if is_horse[at] and f is DEER else DEER for at, f in enumerate(shown))
        return self._hiding(shadow, seat, hidden)

    def _sides(self, shadow: State, seat: int) -> tuple[Cards, Cards]:
        """The one that we see, and the other."""
        inward, outward = shadow.board.hands[seat]
        return (inward, outward) if seat == self.seat else (outward, inward)

    def _hiding(self, shadow: State, seat: int, hidden: Cards) -> State:
        shown, _ = self._sides(shadow, seat)
        hand = Hand(shown, hidden) if seat == self.seat else Hand(hidden, shown)
        return _holding(shadow, seat, hand)

    # Writing.

    def write(self, log: Log) -> Iterator[str]:
        for number, seen in enumerate(log):
            self.note(seen)
            if isinstance(seen[0], events.Sealed):
                yield self._choice(seen[0], log, number)
            else:
                yield self._line(seen)

    def _choice(self, sealed: events.Sealed, log: Log, number: int) -> str:
        """What the others chose is seen only once the last has."""
        seat = sealed.seat
        begin = next(at for at in range(number, -1, -1) if isinstance(log[at][0], events.Called))
        called = log[begin][0]
        assert isinstance(called, events.Called)
        verb = "flip" if called.word == "umashi" else "discard"
        turn = log[number : begin + 1 + self.options.players]
        for event in (event for seen in turn for event in seen):
            if isinstance(event, events.Flipped) and event.seat == seat:
                is_told = self.arranged or seat == self.seat
                return spaced(seat, verb, event.position, event.face if is_told else None)
            if isinstance(event, events.Discarded) and event.seat == seat:
                return spaced(seat, verb, event.position)
        return spaced(seat, verb, UNKNOWN if sealed.position is None else sealed.position)

    def _line(self, seen: Sequence[Event]) -> str:
        us = self.seat
        match seen[0]:
            case events.Dealt(faces):
                hands = (spaced(seat, *hand) for seat, hand in enumerate(faces) if seat != us)
                return "* deal " + ", ".join(hands)
            case events.Arranged() as arranged:
                assert isinstance(seen[1], events.NewCaller)
                return _position_line(arranged, seen[1].seat)
            case events.NewCaller(seat):
                return spaced("* first", seat)
            case events.Called(seat, word):
                lacking = [e.seat for e in seen if isinstance(e, events.NoDeer) and e.seat != us]
                if lacking and self.arranged:
                    return spaced(seat, "call", f"{word},", "no-deer", *lacking)
                return spaced(seat, "call", word)
            case events.Declined(seat):
                return spaced(seat, PASS)
            case events.Pointed(seat, target, verdict):
                return spaced(seat, "point", target, verdict if target == us else None)
            case events.Retorted(seat):
                return spaced(seat, "retort")
            case events.Declared(seat):
                return spaced(seat, "declare")
            case events.Bombed(seat, _, back):
                return spaced(seat, "recall", *back)
            case events.Took(seat, slot, face):
                return spaced(seat, "take", slot, None if seat == us else face)
            case events.Drew(seat, slots, drawn):
                return spaced("* draw", seat, *slots, *(() if seat == us else drawn))
            case events.Shuffled(seat, shuffled) if seat != us:
                return spaced("* shuffle", seat, *shuffled)
            case events.Forfeited(seat):
                return spaced("* forfeit", seat)
        return ""


def _position_line(seen: events.Arranged, caller: int) -> str:
    parts = [spaced("hand", seat, *hand) for seat, hand in enumerate(seen.faces) if hand]
    if seen.slots:
        parts.append(
            spaced(
                "field",
                *(UNKNOWN if at in seen.slots else "-" for at in range(max(seen.slots) + 1)),
            )
        )
    if seen.out:
        parts.append(spaced("out", *seen.out))
    parts.append(spaced("caller", caller))
    if seen.call:
        parts.append(spaced("last", seen.call))
    return "* position " + ", ".join(parts)


def players_in(parts: Parts) -> int:
    if parts[0][1:2] == ["deal"]:
        return len(parts) + 1
    hands = sum("hand" in part for part in parts)
    return hands + sum(len(part) - 1 for part in parts if part[:1] == ["out"])


def is_seat_next(parts: Parts, is_one_seats: bool) -> bool:
    """Say whether a seat can come after these first words of a line."""
    match parts[-1]:
        case ["*", "first" | "forfeit" | "scatter" | "shuffle" | "draw"]:
            return True
        case [_, "point" | "recall"] | [_, "recall", _] | ["no-deer", *_]:
            return True
        case ["*", "deal"] | [] if parts[0][:2] == ["*", "deal"]:
            return is_one_seats
        case ["*", "position", *words] | [*words] if parts[0][:2] == ["*", "position"]:
            return words in (["hand"], ["caller"]) or words[:1] == ["out"]
    return False


def is_harmless(state: State, action: Action) -> bool:
    """A point at a hand that can no longer be caught, even once the scramble is over."""
    race, board = state.race or state, state.board
    if not isinstance(action, actions.Point) or not board.options.scramble:
        return False
    if action.seat == action.target or max(action.seat, action.target) >= len(board.hands):
        return False
    if isinstance(race, states.Scrambling):
        return action.target in race.points.targets and is_late(race, action.target)
    return board.call == "shikashi" and not isinstance(state, states.Sealing)


JOTTING: Jotting[Options, State] = Jotting(
    Jotter, players_in, is_seat_next, is_harmless, lambda options: deck(options.players)
)
