"""One recorded game, and what can be wrong with a file of them."""

from collections import deque
from collections.abc import Iterator

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.checks import game_options, seat_names
from cardrules._core.errors import CardRulesError, UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.step import Step
from cardrules._core.text import inert
from cardrules._core.values import Options, State, titles
from cardrules._games import GAMES

FORMAT = 2  # the newest
MAX_BYTES = 8 * 2**20  #: The largest file: about 600,000 steps.


class RecordError(CardRulesError):
    """A record that cannot be read, or cannot be saved."""

    source: str  #: The file's name.
    line: int | None  #: From 1, if one line is at fault.
    cause: str
    clause: str | None  #: The clause that an illegal step breaks.

    def __init__(
        self, source: str, line: int | None, cause: str, clause: str | None = None
    ) -> None:
        super().__init__(source, line, cause, clause)
        self.source, self.line, self.cause, self.clause = source, line, cause, clause

    def __str__(self) -> str:
        where = inert(self.source) + (f":{self.line}" if self.line else "")
        return f"{where}: {self.cause}" + (f" [{self.clause}]" if self.clause else "")


def too_big(source: str) -> RecordError:
    return RecordError(source, None, f"A record may be {MAX_BYTES // 2**20} MiB at most.")


@frozen
class Record:
    """One game, whole or in part. It holds every secret."""

    options: Options
    steps: tuple[Action, ...] = ()  #: Chance's too.
    names: tuple[str, ...] = ()  #: None, or one for each seat.

    def __attrs_post_init__(self) -> None:
        game_options(self.options)
        if not isinstance(self.steps, tuple | list):
            raise UsageError(f"Expected a tuple or list of actions, not {quoted(self.steps)}.")
        object.__setattr__(self, "steps", tuple(self.steps))
        object.__setattr__(self, "names", seat_names(self.names, self.options.players))

    @property
    def game(self) -> Game:
        """The game that was played."""
        return GAMES[self.options.game]

    def replay(self) -> Iterator[Step[State]]:
        """Play it again, one step at a time."""
        game = self.game
        state = game.start(self.options)
        for action in self.steps:
            step = game.step(state, action)
            state = step.state
            yield step

    def last_state(self) -> State:
        """Where it stops."""
        last = deque(self.replay(), maxlen=1)
        return last[0].state if last else self.game.start(self.options)


def check_follows(last: State, options: Options) -> None:
    """Whether a game with these options can come next in a match."""
    game = GAMES[last.options.game]
    if options.game != game.name:
        raise UsageError(f"A match keeps to one game, and this one is of {game.name}.")
    if game.outcome(last) is None:
        raise UsageError("The game before this one is not over.")
    for title, seat in titles(game.next_game(last)).items():
        if titles(options)[title] not in (None, seat):
            raise UsageError(f"The last game's {title} was seat {seat}.")
