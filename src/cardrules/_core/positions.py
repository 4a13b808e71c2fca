"""What every game's positions have in common: their parts, and keeping to the deck."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from cardrules._core.actions import Parts
from cardrules._core.checks import one_of
from cardrules._core.errors import IllegalAction, UsageError, both, japanese, quoted

T = TypeVar("T")
INWARD_MARK = "-in"


def named_parts(
    parts: Parts, sizes: Mapping[str, int | None], required: Iterable[str]
) -> dict[str, list[int | str]]:
    """Each part's words by its name, as in `hand 0`. `sizes` has every part, and its length."""
    named: dict[str, list[int | str]] = {}
    for first, *words in filter(None, parts):
        name = f"hand {words.pop(0)}" if first == "hand" and words else first
        name = one_of("part of a position", name, sizes)
        if name in named:
            raise UsageError(
                both(f"This position has '{name}' twice.", f"局面に '{name}' が2回あります。")
            )
        if stray := sizes.keys() & set(words) or {"hand"} & set(words):
            raise UsageError(
                both(
                    f"A comma is missing before '{min(stray)}'.",
                    f"'{min(stray)}' の前にコンマがありません。",
                )
            )
        if sizes[name] not in (None, len(words)):
            raise UsageError(
                both(
                    f"'{name}' takes {sizes[name]} word(s), not {len(words)}.",
                    f"'{name}' のあとに書く語は{sizes[name]}つですが、{len(words)}つあります。",
                )
            )
        named[name] = words
    if missing := [name for name in required if name not in named]:
        raise UsageError(
            both(f"This position has no '{missing[0]}'.", f"局面に '{missing[0]}' がありません。")
        )
    return named


def each_of(check: Callable[..., T]) -> Callable[[Sequence[object]], tuple[T, ...]]:
    def check_all(items: Sequence[object]) -> tuple[T, ...]:
        if not isinstance(items, tuple | list):
            raise UsageError(f"Expected a tuple or list, not {quoted(items)}.")
        return tuple(map(check, items))

    return check_all


def check_conserved(
    law: str, cards: Iterable[T], deck: Iterable[T], plural: Mapping[T, str]
) -> None:
    have, want = Counter(cards), Counter(deck)
    # A card too many says more than the one that it has displaced.
    for card in sorted(want, key=lambda card: want[card] - have[card]):
        if have[card] != want[card]:
            raise IllegalAction(
                law,
                both(
                    f"The deck has {want[card]} {plural[card]}, and this has {have[card]}.",
                    f"{japanese(plural[card])}は{want[card]}枚のはずですが、{have[card]}枚あります。",
                ),
            )
