"""The games, each loaded when it is first asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from cardrules._core.checks import one_of
from cardrules._core.game import Game
from cardrules._core.rules import Rules

NAMES = ("babakobuta", "bakabakashika")


def rules_of(game: Game | str | object) -> Rules[Any, Any, Any]:
    """A game, from its name, its value or its package."""
    if isinstance(game, Rules):
        return game
    name = getattr(game, "__name__", game)
    if isinstance(name, str):
        name = name.removeprefix("cardrules.")
    rules: Rules[Any, Any, Any] = import_module(
        f"cardrules.{one_of('game', name, NAMES)}._rules"
    ).RULES
    return rules


def part_of(game: Game, part: str) -> Any:
    """What a game hands over beyond its rules: `words` is `WORDS` in its module `_words`."""
    return getattr(import_module(f"cardrules.{game.name}._{part}"), part.upper())


class _Games(Mapping[str, Game]):
    def __getitem__(self, name: str) -> Game:
        if name not in NAMES:
            raise KeyError(name)
        return rules_of(name)

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)

    def __repr__(self) -> str:
        return f"<cardrules.GAMES: {', '.join(NAMES)}>"

    def __reduce__(self) -> str:
        return "GAMES"


GAMES: Mapping[str, Game] = _Games()
