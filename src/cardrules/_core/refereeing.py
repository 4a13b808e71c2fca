"""What the referee's steps have in common in every game: positions, and forfeits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from cardrules._core.actions import Forfeit, Parts
from cardrules._core.checks import one_of
from cardrules._core.errors import IllegalAction, UsageError, quoted
from cardrules._core.language import Message
from cardrules._core.values import Outcome

T = TypeVar("T")
#: In a position, it follows a card that faces its holder, as in `wood-in`.
INWARD_MARK = "-in"


def named_parts(
    parts: Parts, sizes: Mapping[str, int | None], required: Iterable[str]
) -> dict[str, list[int | str]]:
    """Check the parts of a position, and give each one's words by its name, as in `hand 0`.

    `sizes` has every known part, with its number of words, or `None` if any number will do.
    """
    named: dict[str, list[int | str]] = {}
    for first, *words in filter(None, parts):
        name = f"hand {words.pop(0)}" if first == "hand" and words else first
        name = one_of(Message("part of a position"), name, sizes)
        if name in named:
            raise UsageError(Message("This position has '{name}' twice.", name=name))
        # Another part's name among the words means that two parts have run together.
        if stray := sizes.keys() & set(words) or {"hand"} & set(words):
            raise UsageError(Message("A comma is missing before '{part}'.", part=min(stray)))
        if sizes[name] is not None and len(words) != sizes[name]:
            raise UsageError(
                Message(
                    "'{name}' takes {wanted} word(s), not {count}.",
                    name=name,
                    wanted=sizes[name],
                    count=len(words),
                )
            )
        named[name] = words
    if missing := [name for name in required if name not in named]:
        raise UsageError(Message("This position has no '{part}'.", part=missing[0]))
    return named


def each_of(check: Callable[..., T]) -> Callable[[Sequence[object]], tuple[T, ...]]:
    """Make a check for a tuple or list, from the check for one of its items."""

    def check_all(items: Sequence[object]) -> tuple[T, ...]:
        if not isinstance(items, tuple | list):
            raise UsageError(f"Expected a tuple or list, not {quoted(items)}.")
        return tuple(map(check, items))

    return check_all


def unlawful(reason: Message) -> IllegalAction:
    """Make the refusal of a position under `position.lawful`."""
    return IllegalAction("position.lawful", reason)


def check_conserved(
    law: str, cards: Iterable[T], deck: Iterable[T], plural: Mapping[T, Message]
) -> None:
    """Refuse a position under `law` unless its cards are exactly those of the deck.

    `plural` has what the refusal calls several of each card.
    """
    have, want = Counter(cards), Counter(deck)
    # Report a surplus before a shortage, since the extra card is the one to change.
    for card in sorted(want, key=lambda card: want[card] - have[card]):
        if have[card] != want[card]:
            raise IllegalAction(
                law,
                Message(
                    "The deck has {want} {cards}, and this has {have}.",
                    want=want[card],
                    cards=plural[card],
                    have=have[card],
                ),
            )


def forfeited(action: Forfeit, players: int, out: tuple[int, ...] = ()) -> Outcome:
    """end.forfeit"""
    # The seats that are `out` keep their order, the loser is last, and the rest tie in between.
    if action.loser >= players:
        raise IllegalAction(
            "end.forfeit", Message("This game has no seat {seat}.", seat=action.loser)
        )
    ahead = [seat for seat in out if seat != action.loser]
    seats = range(players)
    ranks = [ahead.index(seat) if seat in ahead else len(ahead) for seat in seats]
    ranks[action.loser] = players - 1
    return Outcome(tuple(ranks), tuple(seat for seat in seats if ranks[seat] == 0), "end.forfeit")
