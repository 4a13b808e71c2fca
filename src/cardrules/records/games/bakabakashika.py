"""The words of a Bakabakashika record from one seat: its reader, and then its writer.

A line is a step with only the cards that the seat saw, and then whatever the step showed, as in `1
take 3 blue` or `1 point 0 wrong`.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from attrs import evolve

from cardrules._core.actions import Action, Parts
from cardrules._core.checks import word_of
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.language import Message
from cardrules._core.refereeing import named_parts
from cardrules._core.values import Event
from cardrules.bakabakashika import actions, events
from cardrules.bakabakashika._beliefs import stand_ins
from cardrules.bakabakashika._cards import DEER, HAND_SIZE, Card, fronts_inward
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules import states
from cardrules.bakabakashika._rules.board import seats_in
from cardrules.bakabakashika._rules.going_out import BAKA, BAKABAKASHIKA, is_late
from cardrules.bakabakashika._rules.rewards import rewards
from cardrules.bakabakashika._rules.setup import deck
from cardrules.bakabakashika._rules.states import State
from cardrules.bakabakashika._rules.transitions import RULES
from cardrules.records.games._syntax import (
    PASS,
    UNKNOWN,
    ParsedStep,
    RecordSyntax,
    Words,
    check_in_deck,
    spaced,
)

_card = word_of(Card, Message("card"))
_ALL_DEER = (DEER,) * HAND_SIZE


def unseen_step(state: State, seat: int) -> Action | None:
    """Give a stand-in for chance's next step, if it is a scatter or this seat's own shuffle."""
    if state.asks not in ("scatter", "shuffle"):
        return None
    step = stand_ins.unshuffled(state)
    assert isinstance(step, actions.Scatter | actions.Shuffle)
    return step if state.asks == "scatter" or step.holder == seat else None


class BakabakashikaReader:
    """Reads the lines of a seat's record, and fits the stand-ins to what each says was seen."""

    def __init__(self, options: Options, seat: int) -> None:
        self.options = options
        self.seat = seat
        # After a deal, we know both faces of the others' cards. If the game began from a referee's
        # position, we have seen only one.
        self.from_position = False

    def note(self, seen: Sequence[Event]) -> None:
        """Take in the seat's events of a step that has been played."""
        self.from_position |= isinstance(seen[0], events.Arranged)

    def read(self, state: State, parts: Parts) -> ParsedStep:
        """Read one line in a stand-in state. Any line that no case matches is a plain step."""
        match parts:
            case [["*", "deal", *first], *others]:
                return ParsedStep(state, self._deal([first, *others]))
            case [["*", "position", *first], *others]:
                return ParsedStep(state, self._position([first, *others]))
            case [["*", "scatter" | "shuffle" as verb, int(seat)]]:
                return self._without_cards(state, verb, seat)
            case [["*", "shuffle", int(seat), *faces]] if seat != self.seat:
                return self._shuffle(state, actions.Shuffle(tuple(faces), seat))
            case [["*", "scatter" | "shuffle", *_]]:
                raise UsageError(Message("You cannot see these cards. Write only whose they are."))
            case [["*", "draw", int(seat), *words]]:
                slots, faces = words[:HAND_SIZE], words[HAND_SIZE:]
                return self._pick_up(state, actions.Draw(tuple(slots), seat), slots, faces)
            case [[int(seat), "take", int(slot), *face]] if len(face) <= 1:
                return self._pick_up(state, actions.Take(seat, slot), [slot], face)
            case [[int(seat), "flip" | "discard", "?"]] if (
                seat != self.seat and seat in state.seats and isinstance(state, states.Sealing)
            ):
                missing = Message("Everyone has chosen, so write the position in place of '?'.")
                any_choice = RULES.legal_actions(state, seat)[0]
                return ParsedStep(state, any_choice, missing=missing)
            case [[int(seat), "flip", int(position), *face]] if len(face) <= 1:
                return self._flip(state, actions.Flip(seat, position), face)
            case [[int(seat), "point", int(target), *verdict]] if len(verdict) <= 1:
                return self._point(state, actions.Point(seat, target), verdict)
            case [[_, "call", _] as call, ["no-deer", *seats]] if self.from_position:
                return ParsedStep(
                    self._fitted_to_no_deer(state, seats), RULES.notation.action([call])
                )
        action = RULES.notation.action(parts)
        return ParsedStep(
            self._fitted_to_allow(state, action) if self.from_position else state, action
        )

    def _deal(self, parts: Parts) -> Action:
        """Read a deal, which lists each other seat and the faces of its hand."""
        others = [seat for seat in range(self.options.players) if seat != self.seat]
        shown = {part[0]: part[1:] for part in parts if len(part) == 1 + HAND_SIZE}
        if len(parts) != len(others) or shown.keys() != set(others):
            raise UsageError(
                Message(
                    "Write each other player and the five faces that you see, with commas between "
                    "players, as in '* deal 1 blue deer red deer blue, 2 …'."
                )
            )
        given = rewards(self.options)  # by seat, the cards that it holds before the deal
        hands = {seat: tuple(_card(str(word)) for word in shown[seat]) for seat in others}
        hands[self.seat] = given.get(self.seat, ())
        for seat, reward in given.items():
            if hands[seat][: len(reward)] != reward:
                raise UsageError(
                    Message("A hand starts with its reward: {cards}.", cards=spaced(*reward))
                )
        check_in_deck(deck(self.options.players), chain(*hands.values()))
        faces = [hands[seat] for seat in range(self.options.players)]
        return stand_ins.deal(self.options, self.seat, faces).action()

    def _position(self, parts: Parts) -> Action:
        """Read a position, which has only the faces that we see, and `?` for each field card."""
        named: dict[str, Words] = dict(
            named_parts(parts, actions.POSITION_PARTS, required=["caller"])
        )
        faces = [tuple(map(_card, named.get(name, ()))) for name in actions.HAND_PARTS]
        horses = (face for face in chain(*faces) if face is not DEER)  # any card may show a deer
        check_in_deck(deck(self.options.players), horses)
        field = named.get("field", ())
        if {*field} - {UNKNOWN, "-"}:
            raise UsageError(Message("Write '?' for each card on the field, and '-' for a gap."))
        position = stand_ins.SeenPosition(
            self.seat,
            faces,
            slots=[slot for slot, word in enumerate(field) if word == UNKNOWN],
            out=tuple(named.get("out", ())),
            caller=named["caller"][0],
            last=named["last"][0] if "last" in named else None,
        )
        return position.action(position.unseen(self.options))

    def _without_cards(self, state: State, verb: str, seat: int) -> ParsedStep:
        """Read a scatter or a shuffle that says only whose cards they are.

        That is enough for one that is due and that we cannot see. Any other gets stand-in cards,
        and is refused later: by the rules, or because the faces are missing.
        """
        step = unseen_step(state, self.seat)
        if isinstance(step, actions.Scatter | actions.Shuffle) and step.verb == verb:
            return ParsedStep(state, evolve(step, holder=seat))
        if verb == "scatter":
            return ParsedStep(state, actions.Scatter(_ALL_DEER, seat))
        shuffle = self._shuffle(state, actions.Shuffle(_ALL_DEER, seat), faces_given=False)
        return shuffle._replace(missing=Message("Add the five faces that you then saw."))

    def _shuffle(
        self, state: State, action: actions.Shuffle, faces_given: bool = True
    ) -> ParsedStep:
        """Read another seat's shuffle, and give that hand the cards that the shuffle lists.

        If we know the hand and the line gave the faces, it is left alone, for the rules to check.
        """
        can_check = faces_given and not self.from_position
        if state.asks == "shuffle" and action.holder in seats_in(state.board) and not can_check:
            state = stand_ins.with_hand(state, action.holder, fronts_inward(action.items))
        return ParsedStep(state, action)

    def _pick_up(
        self, state: State, action: actions.Take | actions.Draw, slots: Words, words: Words
    ) -> ParsedStep:
        """Read a take or a draw from these `slots` of the field.

        `words` are the faces that we saw, which are needed if the hand is another's.
        """
        faces = [_card(word) for word in words]
        taker = action.holder if isinstance(action, actions.Draw) else action.seat
        if taker == self.seat:
            if set(faces) - {DEER}:
                raise UsageError(Message("You pick a card up with its deer toward you."))
            return ParsedStep(state, action)
        if len(faces) != len(slots):
            return ParsedStep(
                state, action, missing=Message("Add the face that you saw on each card.")
            )
        for slot, face in zip(slots, faces, strict=True):
            state = stand_ins.with_field_card(state, slot, face)
        cards_seen = [(f"field.{slot}", face) for slot, face in zip(slots, faces, strict=True)]
        return ParsedStep(state, action, cards_seen)

    def _flip(self, state: State, action: actions.Flip, words: Words) -> ParsedStep:
        """Read a flip. `words` has the face that came into sight, needed unless we knew it."""
        seat, at = action.seat, action.position
        if not isinstance(state, states.Flipping) or seat not in state.seats or at >= HAND_SIZE:
            return ParsedStep(state, action)  # for the rules to refuse
        shown, hidden = stand_ins.sides(state, self.seat, seat)
        face = _card(words[0]) if words else None
        if not self._is_unknown_behind(seat, shown[at]):
            if face not in (None, hidden[at]):
                raise UsageError(
                    Message("The other face of that card is '{face}'.", face=hidden[at])
                )
            return ParsedStep(state, action)
        if face is None:
            return ParsedStep(
                state, action, missing=Message("Add the face that you saw on each card.")
            )
        state = stand_ins.with_hidden_face(state, self.seat, seat, at, face)
        return ParsedStep(state, action, [(f"hands.{seat}.{at}", face)])

    def _is_unknown_behind(self, seat: int, face: Card | None) -> bool:
        """Say whether we may not know what is behind this face. Behind a horse there is a deer."""
        return face is DEER and (seat == self.seat or self.from_position)

    def _point(self, state: State, action: actions.Point, words: Words) -> ParsedStep:
        """Read a point. `words` has its verdict, which is needed if the hand is ours."""
        if action.target == self.seat and len(state.board.hands[self.seat].inward) == len(BAKA):
            # Fit our outward side to the verdict. Those who face it read it in reverse.
            horses = BAKA[::-1] if words == ["right"] else ()
            state = stand_ins.with_hidden_horses(state, self.seat, self.seat, horses)
        seen = RULES.step(state, action).events(self.seat)[0]
        assert isinstance(seen, events.Pointed)
        if words and words != [seen.verdict]:
            raise UsageError(
                Message("By the cards, that point was '{verdict}'.", verdict=seen.verdict)
            )
        if not words and action.target == self.seat and seen.verdict != "late":
            return ParsedStep(
                state, action, missing=Message("Add whether it was 'right' or 'wrong'.")
            )
        return ParsedStep(state, action)

    def _fitted_to_allow(self, state: State, action: Action) -> State:
        """Fit the hidden sides of the others' hands to a call or declaration, to make it legal."""
        if isinstance(action, actions.Call):
            return self._fitted_to_no_deer(state, [])
        if (
            isinstance(action, actions.Declare)
            and action.seat != self.seat
            and action.seat in state.seats
        ):
            return stand_ins.with_hidden_horses(state, self.seat, action.seat, BAKABAKASHIKA)
        return state

    def _fitted_to_no_deer(self, state: State, no_deer: Words) -> State:
        """Fit the others' hands to a call at which only the seats in `no_deer` had none to discard.

        We cannot see the inward sides of their cards. So the seats in `no_deer` are given only
        horses there, and every other seat only deer.
        """
        playing = seats_in(state.board)
        for seat in playing:
            if seat != self.seat:
                is_horse = [seat in no_deer] * HAND_SIZE
                state = stand_ins.with_hidden_horses(state, self.seat, seat, is_horse)
        # The record is wrong if it lists a seat that is out, or one that shows us a horse, since
        # the other side of that card is a deer.
        for seat in no_deer:
            if seat not in playing or DEER in state.board.hands[seat].inward:
                raise UsageError(Message("A hand that shows you a horse has a deer behind it."))
        return state


class BakabakashikaWriter:
    """Writes a seat's log as the lines that `BakabakashikaReader` reads."""

    def __init__(self, options: Options, seat: int) -> None:
        self.options = options
        self.seat = seat
        self.from_position = False  # if the game began so, more of what we see must be written

    def write(self, log: Log) -> Iterator[str]:
        """Give a line for each entry, which is empty where nothing was seen."""
        for number, seen in enumerate(log):
            self.from_position |= isinstance(seen[0], events.Arranged)
            if isinstance(seen[0], events.Sealed):
                yield self._choice(seen[0], log, number)
            else:
                yield self._line(seen)

    def _choice(self, sealed: events.Sealed, log: Log, number: int) -> str:
        """Write the flip or discard of the entry with this number.

        What the others chose is seen only once the last has, so this looks ahead in the log.
        """
        seat = sealed.seat
        call_at = next(at for at in range(number, -1, -1) if isinstance(log[at][0], events.Called))
        called = log[call_at][0]
        assert isinstance(called, events.Called)
        verb = "flip" if called.word == "umashi" else "discard"
        rest_of_turn = log[number : call_at + 1 + self.options.players]  # a choice a seat, at most
        for event in chain(*rest_of_turn):
            if isinstance(event, events.Flipped) and event.seat == seat:
                may_be_new = self.from_position or seat == self.seat
                return spaced(seat, verb, event.position, event.face if may_be_new else None)
            if isinstance(event, events.Discarded) and event.seat == seat:
                return spaced(seat, verb, event.position)
        # The log stops before everyone has chosen.
        return spaced(seat, verb, UNKNOWN if sealed.position is None else sealed.position)

    def _line(self, seen: Sequence[Event]) -> str:
        """Write the step that has these events, unless it is a sealed choice.

        One of which we saw nothing, such as a scatter, gives an empty line.
        """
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
                if lacking and self.from_position:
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
    """Write a position as the seat saw it."""
    parts = [spaced("hand", seat, *hand) for seat, hand in enumerate(seen.faces) if hand]
    if seen.slots:
        field = (UNKNOWN if at in seen.slots else "-" for at in range(max(seen.slots) + 1))
        parts.append(spaced("field", *field))
    if seen.out:
        parts.append(spaced("out", *seen.out))
    parts.append(spaced("caller", caller))
    if seen.call:
        parts.append(spaced("last", seen.call))
    return "* position " + ", ".join(parts)


def players_in(parts: Parts) -> int:
    """Count the players from the deal or position that begins a seat's record."""
    if parts[0][1:2] == ["deal"]:
        return len(parts) + 1  # it has a part for each seat but ours
    hands = sum("hand" in part for part in parts)
    gone_out = sum(len(part) - 1 for part in parts if part[:1] == ["out"])
    return hands + gone_out


def is_seat_next(parts: Parts, from_one_seat: bool) -> bool:
    """Say whether a seat can come after these first words of a line, which are split at commas."""
    match parts[-1]:
        case ["*", "first" | "forfeit" | "scatter" | "shuffle" | "draw"]:
            return True
        case [_, "point" | "recall"] | [_, "recall", _] | ["no-deer", *_]:
            return True
        case ["*", "deal"] | [] if parts[0][:2] == ["*", "deal"]:
            return from_one_seat  # only there does each part of a deal start with its seat
        case ["*", "position", *words] | [*words] if parts[0][:2] == ["*", "position"]:
            return words in (["hand"], ["caller"]) or words[:1] == ["out"]
    return False


def is_harmless(state: State, action: Action) -> bool:
    """Say whether a refused step is only a point that came too late in a game with scrambles."""
    board = state.board
    if not isinstance(action, actions.Point) or not board.options.scramble:
        return False
    if action.seat == action.target or max(action.seat, action.target) >= len(board.hands):
        return False
    race = state.race or state  # a scramble may have been stopped for a step of chance
    if isinstance(race, states.Scrambling):
        return action.target in race.points.targets and is_late(race, action.target)
    # With no scramble on, it is late if the last call was for discards and they have been made.
    return board.call == "shikashi" and not isinstance(state, states.Sealing)


SYNTAX: RecordSyntax[Options, State] = RecordSyntax(
    reader=BakabakashikaReader,
    writer=BakabakashikaWriter,
    unseen_step=unseen_step,
    players_in=players_in,
    is_seat_next=is_seat_next,
    is_harmless=is_harmless,
    deck=lambda options: deck(options.players),
)
