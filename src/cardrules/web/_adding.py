"""Rooms that a host opens itself."""

import re
from collections.abc import Mapping
from types import ModuleType

from cardrules._core.errors import UsageError, quoted
from cardrules._core.game import Game
from cardrules._games import find_game
from cardrules.rooms import Room
from cardrules.web._hosted import Hosted, snapshot_of
from cardrules.web._requests import new_paths, opened
from cardrules.web._sqlite import checkpoint
from cardrules.web._store import Store


def add_room(store: Store, room: Room) -> dict[str, int | None]:
    """Store a room of your own making, for an app to host. It gives each seat by its new path.

    Call it before the app starts. The room is kept even if nobody plays in it.
    """
    paths = new_paths(room)
    _keep(store, paths, room)
    return paths


def add_party(
    store: Store,
    name: str,
    game: Game | ModuleType | str,
    options: Mapping[str, object] | None = None,
    *,
    difficulty: str = "normal",
    seconds: float | None = 30,
    lang: str = "en",
) -> str:
    """Store a lasting table at `/name`, and give that path. One that exists stays as it is.

    Its guests give their names, and bots fill the empty seats; `lang` is for their names. Once a
    group has left its seats, or been gone for ten minutes, the next may start afresh. Anyone who
    knows the name can join. Call it before the app starts.
    """
    if not re.fullmatch("(?!new$|table$|rules$)[A-Za-z0-9_-]{1,64}", str(name)):
        raise UsageError(
            f"A party's name is up to 64 letters, digits and dashes, and not new, table or rules: "
            f"{quoted(name)}."
        )
    request = {"game": find_game(game).name, "options": dict(options or {}), "party": True}
    party, _ = opened(
        request | {"difficulty": difficulty, "seconds": seconds, "lang": lang}, reused=True
    )
    path = f"/{name}"
    if store.find(path) is None:
        _keep(store, {path: None}, party)
    return path


def _keep(store: Store, paths: Mapping[str, int | None], room: Hosted) -> None:
    """Store a room, and mark it as played so that it is never dropped."""
    number = store.create({"paths": paths}, snapshot_of(room))
    store.append([(number, "")])  # any append counts as play
    checkpoint(store)
