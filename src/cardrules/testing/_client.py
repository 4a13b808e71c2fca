"""Our side of the protocol. It checks the form of each reply, and never its truth."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules._core.json_writing import Json, to_json
from cardrules._core.values import Options
from cardrules._games import GAMES, find_game
from cardrules.testing._facts import same
from cardrules.testing._observation import LEVELS, SIGHT
from cardrules.testing._process import EngineError, EngineProcess
from cardrules.testing._server import PROTOCOL


@frozen
class Claim:
    """What an engine says that it implements of one game."""

    level: int
    options: Sequence[Options]
    steps: Sequence[str]  # the verbs of the referee's steps that it takes

    @cached_property
    def option_set(self) -> frozenset[Options]:
        """The same as `options`, to look one up in."""
        return frozenset(self.options)


def options_within(game: str, limits: object) -> list[Options]:
    """List the sets of options for a game that keep within `limits`.

    That maps some options' names to their allowed values, as in `{"players": [2, 3]}`.
    """
    found = find_game(game)
    names = found.rules.option_names
    if not isinstance(limits, dict) or not all(isinstance(v, list) for v in limits.values()):
        raise UsageError("'options' must map an option's name to a list of the values it has.")
    if unknown := limits.keys() - set(names):
        name = unknown.pop()
        raise UsageError(f"{game} has no option {quoted(name)}.{suggestion(name, names)}")
    options = [
        each
        for each in found.rules.every_option
        if all(any(same(getattr(each, name), v) for v in limits[name]) for name in limits)
    ]
    if not options:
        raise UsageError(f"No game of {game} can be played with the listed options.")
    return options


def _claim_in(entry: object, game: str) -> Claim:
    """Read a game's entry in an engine's answer to `hello`."""
    claim = entry if isinstance(entry, dict) else {}
    if not any(same(claim.get("level"), level) for level in LEVELS):
        raise EngineError(f"The engine must give {game} a 'level' of 1, 2 or 3.")
    try:
        options = options_within(game, claim.get("options", {}))
    except UsageError as error:
        raise EngineError(f"In the engine's answer to 'hello': {error}") from None
    if not isinstance(steps := claim.get("steps", []), list):
        raise EngineError(f"The engine's 'steps' for {game} is not an array.")
    known = find_game(game).rules.notation.referees
    return Claim(int(claim["level"]), options, [verb for verb in known if verb in steps])


def is_observation(reply: Json) -> bool:
    """Say whether a checked reply is an observation, and so no refusal or exception."""
    return "turn" in reply


class EngineClient:
    """The suite's connection to an engine. `transport` sends a request and gives the reply.

    A reply that breaks the protocol raises `EngineError`.
    """

    def __init__(self, transport: Callable[[Json], object]) -> None:
        self.transport = transport
        self.asked = 0  # the requests so far, which is also the id of the last
        self.level = SIGHT
        # The game under way, to report with a crash.
        self.options: Options | None = None
        self.steps: list[Action] = []

    def hello(self) -> tuple[str, dict[str, Claim]]:
        """Ask for the engine's name, and for its claim on each game."""
        reply = self._ask({"op": "hello", "protocol": PROTOCOL})
        if not same(reply.get("protocol"), PROTOCOL):
            theirs = quoted(reply.get("protocol"))
            raise EngineError(f"The engine speaks protocol {theirs}, and we speak {PROTOCOL}.")
        games = reply.get("games")
        if not isinstance(games, dict) or not games.keys() & GAMES.keys():
            raise EngineError(f"The engine's 'games' has none of {', '.join(GAMES)} as a key.")
        claims = {name: _claim_in(games[name], name) for name in GAMES if name in games}
        return str(reply.get("name", "the engine"))[:80], claims

    def start(self, options: Options, steps: Iterable[Action], level: int) -> Json:
        """Begin a game with these steps played, and give the observation or the refusal."""
        self.options = options
        self.steps = list(steps)
        self.level = level
        game = {"game": options.game, "options": to_json(options), "steps": to_json(self.steps)}
        return self._observed(self._ask({"op": "start", **game, "level": level}))

    def step(self, action: Action, meanwhile: Callable[[], object] | None = None) -> Json:
        """Send one step, and give the observation or the refusal.

        `meanwhile` is work of our own, to be done while a process of the engine's does its part.
        """
        self.steps.append(action)
        reply = self._observed(self._ask({"op": "step", "step": str(action)}, meanwhile))
        if "refused" in reply:
            self.steps.pop()
        return reply

    def _ask(self, request: Json, meanwhile: Callable[[], object] | None = None) -> Json:
        """Send a request, and check that the reply answers it."""
        self.asked += 1
        request = {"id": self.asked, **request}
        if isinstance(self.transport, EngineProcess):
            self.transport.send(request)
            if meanwhile:
                meanwhile()
            reply = self.transport.reply()
        else:
            reply = self.transport(request)
        if not isinstance(reply, dict):
            raise EngineError(f"The engine answered with {quoted(reply)}, not a JSON object.")
        if reply == request:
            raise EngineError("The engine echoed our request instead of answering it.")
        if not same(reply.get("id"), self.asked):
            raise EngineError(
                f"The engine answered request {self.asked} with the id {quoted(reply.get('id'))}. "
                "It must write one line for each request, and nothing else."
            )
        if "error" in reply:
            raise EngineError(f"The engine reported an error: {str(reply['error'])[:500]}")
        return reply

    def _observed(self, reply: Json) -> Json:
        """Check the form of an observation, and keep the parts that this level compares."""
        if reply.get("refused") is not None:
            return {"refused": reply["refused"]}
        wanted = ["turn", "legal", "chance", "outcome"]
        if self.level >= SIGHT:
            wanted += ["views", "events"]
        if missing := [part for part in wanted if part not in reply]:
            raise EngineError(f"The engine's observation has no {', '.join(map(repr, missing))}.")
        legal = reply["legal"]
        if not isinstance(legal, list) or not all(isinstance(step, str) for step in legal):
            raise EngineError("The engine's 'legal' is not an array of strings.")
        return {part: reply[part] for part in wanted}
