"""The list of games. Each loads when it is first asked for."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from cardrules._core.card_game import AnyGame, CardGame
from cardrules._core.checks import one_of
from cardrules._core.game import Game
from cardrules._core.language import Message


def _babakobuta() -> AnyGame:
    from cardrules.babakobuta._game import GAME

    return GAME


def _bakabakashika() -> AnyGame:
    from cardrules.bakabakashika._game import GAME

    return GAME


_LOADERS: dict[str, Callable[[], AnyGame]] = {
    "babakobuta": cache(_babakobuta),
    "bakabakashika": cache(_bakabakashika),
}


def find_game(game: object) -> AnyGame:
    """Find a game from its name, its value in `GAMES` or its package."""
    if isinstance(game, str) and game in _LOADERS:
        return _LOADERS[game]()
    if isinstance(game, CardGame):
        return game
    name = getattr(game, "__name__", game)  # a package's, or else a bad value to be refused
    name = name.removeprefix("cardrules.") if isinstance(name, str) else name
    return _LOADERS[one_of(Message("game"), name, _LOADERS)]()


class _Games(Mapping[str, Game]):
    """The type of `GAMES`: a read-only mapping that imports each game on first use."""

    def __getitem__(self, name: str) -> Game:
        return _LOADERS[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(_LOADERS)

    def __len__(self) -> int:
        return len(_LOADERS)

    def __repr__(self) -> str:
        return f"<cardrules.GAMES: {', '.join(self)}>"

    def __reduce__(self) -> str:
        return "GAMES"


GAMES: Mapping[str, Game] = _Games()
