"""The engine's side of the protocol."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol

from cardrules._core.checks import expect, one_of, within
from cardrules._core.errors import CardRulesError, IllegalAction, UsageError
from cardrules._core.game import Game
from cardrules._core.json_writing import Json
from cardrules._core.language import Message
from cardrules._core.phase import Step
from cardrules._core.values import State
from cardrules._games import GAMES, find_game
from cardrules._table.answers import read
from cardrules.testing._observation import LEVELS, SIGHT, observe

PROTOCOL = 2

_encode = json.JSONEncoder(check_circular=False).encode


class Engine(Protocol):
    """One game being played by an implementation under test."""

    def play(self, step: str) -> str | None:
        """Play a step, given as its text. To refuse it, give the id of the clause it breaks."""

    def observe(self, level: int) -> dict[str, Any]:
        """Give the protocol's observation: `turn`, `legal`, `chance` and `outcome`, and at level 3
        `views` and `events`.
        """


class LibraryEngine:
    """Our own rules, as an `Engine`."""

    def __init__(self, game: Game, /, **options: object) -> None:
        self.game = find_game(game)
        self.state = game.start(game.options(**options))
        self.last: Step[State] | None = None

    def play(self, step: str) -> str | None:
        """Play a step, whose text has its seat. If it is refused, give the broken clause."""
        expect(step, str, "the text of a step")
        try:
            self.last = self.game.step(self.state, read(self.game, step, sender=None))
        except IllegalAction as refusal:
            return refusal.clause
        self.state = self.last.state
        return None

    def observe(self, level: int) -> Json:
        return observe(self.game, self.state, self.last, level)


class EngineServer:
    """Speaks the conformance protocol for engines in Python.

    `games` has, by each game's name, what makes an `Engine` from that game's options.
    """

    def __init__(
        self, name: str, games: Mapping[str, Callable[..., Engine]], level: int = SIGHT
    ) -> None:
        self.name = name
        self.games = games
        self.best_level = level
        self.engine: Engine | None = None
        self.level = level

    def answer(self, request: Json) -> Json:
        """Give the reply to one request."""
        return {"id": request.get("id"), **self._reply(request)}

    def _reply(self, request: Json) -> Json:
        """Carry out a request. A `start` that is refused leaves the last game as it was."""
        op = one_of("op", request.get("op"), ("hello", "start", "step"))
        if op == "hello":
            games = {
                name: {
                    "level": self.best_level,
                    "steps": [*find_game(name).rules.notation.referees],
                }
                for name in self.games
            }
            return {"protocol": PROTOCOL, "name": self.name, "games": games}
        if op == "start":
            options, steps = request.get("options", {}), request.get("steps", [])
            if not isinstance(options, dict) or not isinstance(steps, list):
                raise UsageError("'options' is an object, and 'steps' is an array.")
            level = within("level", request.get("level", SIGHT), LEVELS[0], LEVELS[-1])
            engine = self.games[one_of(Message("game"), request.get("game"), self.games)](**options)
        elif self.engine is None:
            raise UsageError("No game has been started.")
        else:
            engine = self.engine
            level = self.level
            steps = [request.get("step")]
        for step in steps:
            if clause := engine.play(step):
                return {"refused": clause}
        self.engine, self.level = engine, level
        return engine.observe(level)

    def serve(self, lines: Iterable[str]) -> Iterator[str]:
        """Answer each line of JSON with a line of JSON. A bad request gets an `error`."""
        for line in filter(str.strip, lines):
            try:
                request = json.loads(line)
            except (ValueError, RecursionError):
                request = None
            if not isinstance(request, dict):
                yield json.dumps({"id": None, "error": "A request is one JSON object on one line."})
                continue
            try:
                yield _encode(self.answer(request))
            except RecursionError:
                yield json.dumps({"id": None, "error": "This request is nested too deeply."})
            except CardRulesError as error:
                yield json.dumps({"id": request.get("id"), "error": str(error)})


def library_server() -> EngineServer:
    """Make the server for our own rules, which `cardrules engine` runs."""
    return EngineServer(
        "cardrules", {name: partial(LibraryEngine, game) for name, game in GAMES.items()}
    )
