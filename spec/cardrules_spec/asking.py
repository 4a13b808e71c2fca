"""How a game pauses for a player or for chance, and tells each seat what it perceives."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any, Protocol, TypeVar

from cardrules_spec.at_work import tells_of_an_event

T = TypeVar("T")
Json = dict[str, Any]
Viewer = int | None  # None is the onlooker


@dataclass(frozen=True)
class Action:
    """One line of a record. Chance has no seat."""

    seat: int | None
    verb: str
    words: tuple[Any, ...]

    @classmethod
    @lru_cache(2**12)
    def read(cls, text: str) -> "Action":
        """Split a step's text into its seat, verb and words, without checking them."""
        who, verb, *words = text.replace(",", " ,").split()
        seat = None if who == "*" else int(who)
        return cls(seat, verb, tuple(int(word) if word.isdigit() else word for word in words))

    @property
    def answers(self) -> str:
        """The question that it answers. `no-point` answers the same one as `point`."""
        return self.verb.removeprefix("no-")

    @property
    def declines(self) -> bool:
        """Whether it turns down what was offered."""
        return self.verb != self.answers


def parts_of(position: Action) -> dict[str, list[Any]]:
    """Give the words of each part of a position, by its name, such as `field` or `hand 0`."""
    parts = {}
    for is_comma, run in groupby(position.words, lambda word: word == ","):
        if not is_comma:
            name, *words = run
            parts[f"hand {words.pop(0)}" if name == "hand" else name] = words
    return parts


class Refused(Exception):
    """A step breaks a clause. `str` gives that clause's id."""


@dataclass
class Question:
    """What the game is waiting for. `check` refuses an answer before anything moves."""

    kind: str
    asks: str | None
    seats: list[int] = field(default_factory=list)
    check: Callable[[Action], None] = lambda action: None
    bag: Sequence[Any] = ()
    count: int = 0
    replace: bool = False
    whose: int | None = None  # the hand that a chance step names before its items
    verbs: tuple[str, ...] = ()  # its answers, if they are not just `asks` and `no-asks`
    clause: str | None = None  # the one that puts it

    def turn(self) -> Json:
        """Give the question as a turn, in JSON."""
        return {"kind": self.kind, "seats": sorted(self.seats), "asks": self.asks}

    def is_answered_by(self, action: Action) -> bool:
        """Say whether an action is of the kind that is asked for."""
        return action.verb in self.verbs if self.verbs else action.answers == self.asks

    def judge(self, action: Action) -> None:
        """Raise `Refused` for a bad answer. Where a seat has only one thing to do, it may always
        decline.
        """
        if self.verbs or not action.declines:
            self.check(action)

    def items(self, action: Action) -> list[Any]:
        """Give what a chance step drew, less the hand that it names."""
        return list(action.words if self.whose is None else action.words[1:])


Play = Generator[Question, Action, T]


@dataclass(kw_only=True)
class Room:
    """What any game's table has."""

    seats: list[int]
    out: list[int] = field(default_factory=list)  # the best rank first
    played: int = 0  # steps
    race: Question | None = None  # a race that has begun and not finished
    outcome: Json | None = None
    heard: dict[Viewer, list[Json]] = field(default_factory=dict)

    def drop_choices(self) -> None:
        """Forget whatever was half done, since the game ends here."""

    def tell(self, kind: str, /, **details: Any) -> None:
        """Tell everyone of an event. A detail that depends on who looks is a function."""
        for viewer in [*self.seats, None]:
            seen = {
                key: value(viewer) if callable(value) else value for key, value in details.items()
            }
            self.heard.setdefault(viewer, []).append({"type": kind, **seen})
        tells_of_an_event()


def ask(
    seat: int, asks: str, check: Callable[[Action], None] = lambda action: None
) -> Play[Action]:
    """Pause until one seat answers, and give its answer."""
    return (yield Question("single", asks, [seat], check))


def offer(
    room: Room, seat: int, asks: str, check: Callable[[Action], None] = lambda action: None
) -> Play[Action | None]:
    """Ask something that the seat may decline."""
    action = yield from ask(seat, asks, check)
    return None if declined(room, action) else action


def declined(room: Room, action: Action) -> bool:
    """Say whether an answer declines, and if so tell everyone."""
    if action.declines:
        room.tell("declined", seat=action.seat, question=action.answers)
    return action.declines


def race(
    room: Room,
    seats: list[int],
    asks: str,
    check: Callable[[Action], None],
    act: Callable[[int, Action], Play[None]],
) -> Play[None]:
    """Ask each seat once, in any order. Each answer takes effect as it comes."""
    room.race = question = Question("race", asks, list(seats), check)
    while question.seats:
        action = yield question
        assert action.seat is not None
        question.seats.remove(action.seat)
        yield from act(action.seat, action)
    room.race = None


def by_chance(
    asks: str, bag: Sequence[T], count: int, *, replace: bool = False, whose: int | None = None
) -> Play[list[T]]:
    """Pause until chance draws so many items from a bag, and give them."""
    question = Question("chance", asks, bag=bag, count=count, replace=replace, whose=whose)
    return question.items((yield question))


class Named(Protocol):
    """A card of either game."""

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def shuffled(asks: str, cards: Sequence[N], whose: int | None = None) -> Play[list[N]]:
    """Give the same physical cards, in the order that chance chooses."""
    names = yield from by_chance(asks, [card.name for card in cards], len(cards), whose=whose)
    pile = list(cards)
    return [take_named(pile, name) for name in names]


def take_named(pile: list[N], name: str) -> N:
    """Take the first card with this name out of a pile."""
    return pile.pop([card.name for card in pile].index(name))


def finish(room: Room, ranks: list[int], reason: str) -> Play[None]:
    """End the game. Nothing answers the last question, so play never comes back from here."""
    winners = [seat for seat in room.seats if ranks[seat] == 0] if any(ranks) else []
    room.outcome = {"ranks": ranks, "winners": winners, "reason": reason}
    room.race = None
    room.tell("ended", outcome=room.outcome)
    yield Question("over", None)
