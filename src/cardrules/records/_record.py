"""One recorded game, and what can be wrong with a file of them."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from cardrules._core.actions import Action
from cardrules._core.checks import game_options, seat_names, within
from cardrules._core.errors import CardRulesError, UsageError, message_of, quoted
from cardrules._core.game import Game
from cardrules._core.language import Message, joined
from cardrules._core.phase import Step
from cardrules._core.refereeing import each_of
from cardrules._core.text import escaped
from cardrules._core.values import Options, Outcome, State
from cardrules._games import GAMES

FORMAT = 3
REMARKS = ("date", "event", "place", "note")
MAX_REMARK = 2000
MAX_BYTES = 8 * 2**20  #: The largest file: about 600,000 steps.


class RecordError(CardRulesError):
    """A record that cannot be read, or cannot be saved.

    `source` is the file's name, and `line` counts from 1, if one line is at fault. `cause` says
    what is wrong, and `clause` is the one that an illegal step breaks.
    """

    __module__ = "cardrules.records"

    source: str
    line: int | None
    cause: str
    clause: str | None

    def __init__(
        self, source: str, line: int | None, cause: str | Message, clause: str | None = None
    ) -> None:
        where = escaped(source) + (f":{line}" if line else "")
        super().__init__(joined(f"{where}: ", cause, f" [{clause}]" if clause else ""))
        self.source = source
        self.line = line
        self.cause = str(cause)
        self.clause = clause
        self.args = (source, line, self.cause, clause)  # so that it can be pickled and copied

    def __str__(self) -> str:
        return str(message_of(self))


class NotText(RecordError):
    """Bytes that are not in the encoding that they were read in."""

    __module__ = "cardrules.records"


def too_big(source: str) -> RecordError:
    """Make the error for a file of more than `MAX_BYTES`."""
    return RecordError(
        source,
        None,
        Message("A record may be {size} MiB at most.", size=MAX_BYTES // 2**20),
    )


class Comment(NamedTuple):
    """What someone wrote after a hash."""

    step: int  #: How many steps come before it.
    text: str
    inline: bool = False  #: Whether it shares that step's line.


@frozen
class Record:
    """One game, whole or in part. It holds every secret."""

    options: Options
    steps: tuple[Action, ...] = ()  #: Chance's too.
    names: tuple[str, ...] = ()  #: One for each seat, or empty.
    date: str | None = field(default=None, kw_only=True)  #: When it was played, as any text.
    event: str | None = field(default=None, kw_only=True)  #: The occasion.
    place: str | None = field(default=None, kw_only=True)  #: Where it was played.
    note: str | None = field(default=None, kw_only=True)  #: Anything else.
    #: In the order of the file. Records that differ only in these are equal.
    comments: tuple[Comment, ...] = field(default=(), kw_only=True, eq=False)

    def __attrs_post_init__(self) -> None:
        game_options(self.options)
        if not isinstance(self.steps, tuple | list):
            raise UsageError(f"Expected a tuple or list of actions, not {quoted(self.steps)}.")
        object.__setattr__(self, "steps", tuple(self.steps))
        object.__setattr__(self, "names", seat_names(self.names, self.options.players))
        object.__setattr__(self, "comments", each_of(_comment)(self.comments))
        for key, text in remarks(self).items():
            check_remark(key, text)

    @property
    def game(self) -> Game:
        """The game that was played."""
        return GAMES[self.options.game]

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` if the record stops before the end."""
        return self.game.outcome(self.last_state())

    def __str__(self) -> str:
        from cardrules.records import dumps  # which is built on this module

        return dumps(self)

    def replay(self) -> Iterator[Step[State]]:
        """Play the game again, one step at a time."""
        game = self.game
        state = game.start(self.options)
        for action in self.steps:
            step = game.step(state, action)
            state = step.state
            yield step

    def last_state(self) -> State:
        """Replay the game, and give the state in which the record stops."""
        last = deque(self.replay(), maxlen=1)
        return last[0].state if last else self.game.start(self.options)


def _comment(comment: object) -> Comment:
    """Refuse anything but a well-formed `Comment`."""
    if not (isinstance(comment, Comment) and isinstance(comment.text, str)):
        raise UsageError(f"Expected a Comment, not {quoted(comment)}.")
    within("step", comment.step, 0)
    return comment


def comments_by_step(record: Record) -> dict[int, list[str]]:
    """Group the comments by how many steps come before them, made safe to print."""
    found: dict[int, list[str]] = {}
    for comment in record.comments:
        found.setdefault(comment.step, []).append(escaped(comment.text.replace("\t", " ")))
    return found


def remarks(record: Record) -> dict[str, str]:
    """Give the date, event, place and note, by key, leaving out those that are not set."""
    return {key: text for key in REMARKS if (text := getattr(record, key)) is not None}


def check_remark(key: str, text: object) -> None:
    """Refuse a remark that is not text, or is too long."""
    if not isinstance(text, str) or len(text) > MAX_REMARK:
        raise UsageError(
            Message(
                "{key} is text of up to {most} characters, not {text}.",
                key=key,
                most=MAX_REMARK,
                text=quoted(text),
            )
        )


def with_remarks(record: Record, texts: Mapping[str, Any]) -> Record:
    """Give the record with these remarks set, by key."""
    return evolve(record, **texts)
