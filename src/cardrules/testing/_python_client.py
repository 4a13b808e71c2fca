"""The suite's connection to an engine in Python, in the same process."""

import json
from collections.abc import Callable, Iterable

from cardrules._core.actions import Action
from cardrules._core.json_writing import Json
from cardrules._core.values import Options
from cardrules.testing._client import EngineClient
from cardrules.testing._server import Engine, EngineServer


class PythonClient(EngineClient):
    """Puts requests to one game's `Engine`. Whatever that raises is given as its answer.

    So an exception is a difference from the rules like any other, with a record that shows it.
    """

    def __init__(self, game: str, engine: Callable[..., Engine]) -> None:
        server = EngineServer("", {game: engine})
        # The trip through JSON copies what the engine gives, and makes lists of its tuples.
        super().__init__(lambda request: json.loads(json.dumps(server.answer(request))))
        self.error: Exception | None = None  # what the latest request raised

    def start(self, options: Options, steps: Iterable[Action], level: int) -> Json:
        return self._caught(super().start, options, steps, level)

    def step(self, action: Action, meanwhile: Callable[[], object] | None = None) -> Json:
        return self._caught(super().step, action)

    def _caught(self, request: Callable[..., Json], *arguments: object) -> Json:
        self.error = None
        try:
            return request(*arguments)
        except Exception as error:
            self.error = error
            return {"raised": f"{type(error).__name__}: {error}"}
