"""Making the room that a client asks for at `/new`.

A client may never choose a seed, a position or a bot to import.
"""

import secrets

from cardrules._core.checks import one_of, within
from cardrules._core.errors import UsageError
from cardrules._core.language import LANGUAGES, Message
from cardrules._games import GAMES
from cardrules._table import Table
from cardrules.bots._names import BOTS
from cardrules.rooms import Room
from cardrules.rooms._party import Party
from cardrules.rooms._room import people_of
from cardrules.rooms._seating import Settings
from cardrules.web._hosted import now
from cardrules.web._store import Plan

_KEYS = ["game", "options", "names", "bots", "difficulty", "seconds", "party", "lang"]


def opened(request: object, *, reused: bool = False) -> tuple[Room | Party, Plan]:
    """Make the room or the party that a request describes, with its plan.

    `reused` makes a party a lasting table, which one group after another may have.
    """
    if not isinstance(request, dict):
        raise UsageError('Send an object, such as {"game": "babakobuta"}.')
    for key in request:
        one_of(Message("key"), key, _KEYS)
    game = GAMES[one_of(Message("game"), request.get("game"), GAMES)]
    options = request.get("options", {})
    bots = request.get("bots", [])
    seconds = request.get("seconds", 30)
    if not isinstance(options, dict) or not isinstance(bots, list):
        raise UsageError("options is an object, and bots a list of seats.")
    if seconds is not None and not (type(seconds) in (int, float) and 0.1 <= seconds <= 86400):
        raise UsageError("seconds runs from 0.1 to a day, or is null.")
    table = Table(game, game.options(**options), names=request.get("names", ()))
    difficulty = one_of(Message("bot"), request.get("difficulty", "normal"), BOTS)
    if request.get("party"):
        if bots or table.names:
            raise UsageError("A party's guests give their own names, and bots fill the rest.")
        lang = one_of("language", request.get("lang", "en"), LANGUAGES)
        party = Party(Settings(game.name, options, difficulty, seconds, lang, reused))
        return party, {"paths": {_new_path(): None}}
    seats = sorted({within("bots", seat, 0, table.options.players - 1) for seat in bots})
    room = Room(table, now(), dict.fromkeys(seats, difficulty), seconds)
    return room, {"paths": new_paths(room), "bots": seats, "seconds": seconds}


def new_paths(room: Room) -> dict[str, int | None]:
    """Make a secret path for each person's seat, and one for onlookers."""
    return {_new_path(): seat for seat in seats_with_paths(room)}


def seats_with_paths(room: Room) -> list[int | None]:
    """List the seats that have a person, and then `None` for onlookers."""
    bots = people_of(room).bots
    return [*(seat for seat in range(room.table.options.players) if seat not in bots), None]


def _new_path() -> str:
    return f"/{secrets.token_urlsafe()}"
