"""Bakabakashika's numbering of actions, and tensors of what a seat sees and remembers."""

from itertools import combinations

from cardrules.adapters.games._tensors import MultiHot, OneHotRows, Part, Tensors
from cardrules.bakabakashika._beliefs.knowledge import SeatKnowledge
from cardrules.bakabakashika._cards import HAND_SIZE, MAX_SLOTS, Card, Word
from cardrules.bakabakashika._options import Options
from cardrules.bakabakashika._rules.views import View
from cardrules.bots.games._tactics import PATIENCE

_SEATS, _POSITIONS = tuple(range(8)), tuple(range(HAND_SIZE))
_FACES, _WORDS = tuple(Card), tuple(Word)
_QUESTIONS = ("call", "flip", "discard", "point", "retort", "recall", "take", "declare", "scramble")

ACTIONS = (
    *(f"call {word}" for word in Word),
    *(f"{verb} {position}" for verb in ("flip", "discard") for position in _POSITIONS),
    *(f"point {seat}" for seat in _SEATS),
    *("no-point", "retort", "no-retort"),
    *(f"recall {one} {other}" for one, other in combinations(_SEATS, 2)),
    *(f"take {slot}" for slot in range(MAX_SLOTS)),
    *("declare", "no-declare"),
)


def layout(options: Options) -> list[Part]:
    """Describe the parts of a view's tensor, in the order in which `encode` gives them."""
    n = options.players
    return [
        Part("seat", (n,), "The viewer."),
        Part("options", (4,), "bomb, one_winner_per_call, scramble, caller_may_misdeclare."),
        Part("titles", (2, n), "The last game's genius, then its fool."),
        Part("asks", (len(_QUESTIONS),), f"The question: {', '.join(_QUESTIONS)}."),
        Part("asked", (n,), "The seats that have yet to answer it."),
        Part("caller", (n,), "The caller."),
        Part("call", (2,), "The latest call: umashi, shikashi."),
        Part("faces", (n, HAND_SIZE, 3), "By seat and position, the face seen: blue, deer, red."),
        Part("field", (MAX_SLOTS,), "The slots that hold a card."),
        Part("out", (n, n), "By rank: the seat that is out there."),
        Part("owing", (n,), "The seats that owe a deer shuffle."),
        Part("sealed", (HAND_SIZE,), "The position that the viewer has sealed."),
        Part("targets", (n,), "The seats that may be pointed at."),
        Part("late", (n,), "The targets at which a point would be late."),
        Part("pointer", (n,), "The seat that has pointed wrongly."),
        Part("waiting", (n,), "The seats that have yet to answer a stopped race."),
    ]


_ASKS, _CALL, _POSITION, _FACE = map(MultiHot, (_QUESTIONS, _WORDS, _POSITIONS, _FACES))
_HAND = OneHotRows(_FACES, HAND_SIZE)
#: By the number of players: an encoder for a set of seats, and one for the seats in rank order.
_BY_PLAYERS = [(MultiHot(range(n)), OneHotRows(range(n), n)) for n in range(len(_SEATS) + 1)]


def encode(view: View) -> list[bytes]:
    """Encode a view, as runs of bytes in the order of `layout`."""
    us = view.seat
    options = view.options
    seats, ranks = _BY_PLAYERS[options.players]
    flags = (
        options.bomb,
        options.one_winner_per_call,
        options.scramble,
        options.caller_may_misdeclare,
    )
    field = bytearray(MAX_SLOTS)
    for card in view.field:
        field[card.slot] = 1
    return [
        seats[us],
        bytes(flags),
        seats[options.genius] + seats[options.fool],
        _ASKS[view.turn.asks],
        seats[view.turn.seats],
        seats[view.caller],
        _CALL[view.call],
        *[_HAND[hand.inward if at == us else hand.outward] for at, hand in enumerate(view.hands)],
        bytes(field),
        ranks[view.out],
        seats[view.owing],
        _POSITION[view.sealed],
        seats[view.targets],
        seats[view.late],
        seats[view.pointer],
        seats[view.waiting],
    ]


def secrets(view: View) -> list[bytes]:
    """Encode what only the all-seeing view holds: inward faces, the field and sealed choices."""
    cards = {each.slot: each.card for each in view.field}
    return [
        *[_HAND[hand.inward] for hand in view.hands],
        *[_FACE[cards.get(slot)] for slot in range(MAX_SLOTS)],
        *[_POSITION[position] for position in view.sealed],
    ]


def memory(knowledge: SeatKnowledge) -> list[tuple[Part, list[float]]]:
    """Give each part of the memory tensor, with its values."""
    odds = knowledge.odds()
    seats = range(len(knowledge.hands))
    held = [(seat, at) for seat in seats for at in range(HAND_SIZE)]
    seen = [knowledge.witnesses.known_to_holder(seat) for seat in seats]

    def odds_at(places: list[str]) -> list[float]:
        return [odds.get(place, {}).get(card, 0) for place in places for card in Card]

    return [
        (
            Part("backs", (len(seats), HAND_SIZE, 3), "By seat and position: blue, deer, red."),
            odds_at([f"hands.{seat}.{at}" for seat, at in held]),
        ),
        (
            Part("field_backs", (MAX_SLOTS, 3), "By slot: blue, deer, red."),
            odds_at([f"field.{slot}" for slot in range(MAX_SLOTS)]),
        ),
        (
            Part("holder_has_seen", (len(seats), HAND_SIZE), "By seat and position."),
            [at in seen[seat] and at < len(knowledge.hands[seat]) for seat, at in held],
        ),
        (
            Part("trades", (PATIENCE + 1,), f"Calls of shikashi running: 0 to {PATIENCE} or more."),
            [count == min(knowledge.trades, PATIENCE) for count in range(PATIENCE + 1)],
        ),
    ]


TENSORS = Tensors(ACTIONS, layout, encode, memory, secrets)
