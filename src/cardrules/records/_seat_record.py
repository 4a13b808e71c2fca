"""One game as one seat saw it."""

from functools import cached_property
from random import Random
from typing import Self

from attrs import evolve, frozen

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.checks import SEAT, expect, within
from cardrules._core.values import Event, Options, Outcome, State, View
from cardrules._games import find_game
from cardrules.records._record import Record


@frozen(slots=False)
class SeatRecord:
    """One game, whole or in part, as one seat saw it. It holds no secret from that seat."""

    header: Record  #: The options, names, remarks and comments, with no steps.
    seat: int
    log: tuple[tuple[Event, ...], ...]  #: The seat's events, a tuple for each step.

    @classmethod
    def of(cls, record: Record, seat: int) -> Self:
        """Make a record of what that seat saw of a game.

        The `note` and comments may tell more, so they are left out.
        """
        expect(record, Record, "a Record")
        seat = within(SEAT, seat, 0, record.options.players - 1)
        header = evolve(record, steps=(), note=None, comments=())
        return cls(header, seat, tuple(step.events(seat) for step in record.replay()))

    def __str__(self) -> str:
        from cardrules.records import dumps  # which is built on this module

        return dumps(self)

    @property
    def options(self) -> Options:
        """The game's options."""
        return self.header.options

    @property
    def view(self) -> View:
        """What the seat has before it where the record stops."""
        return self.header.game.view(self._state, self.seat)

    @property
    def legal_actions(self) -> tuple[PlayerAction, ...]:
        """All that the seat may do where the record stops."""
        return self.header.game.legal_actions(self._state, self.seat)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` if the record stops before the end."""
        return self.header.game.outcome(self._state)

    def sample(self, rng: Random) -> Record:
        """Draw a whole game that looks like this to the seat, at chance's odds."""
        steps = find_game(self.header.game).resample(self.options, self.seat, self.log, rng)
        return evolve(self.header, steps=steps)

    @cached_property
    def _playable(self) -> Record:
        return self.sample(Random(0))

    @cached_property
    def _state(self) -> State:
        return self._playable.last_state()


def playable(record: Record | SeatRecord) -> Record:
    """Give a whole game to replay: the record itself, or a sample for a seat's record.

    Of a sample, only what that seat saw may be shown.
    """
    return record._playable if isinstance(record, SeatRecord) else record  # noqa: SLF001


def with_playable(record: SeatRecord, steps: tuple[Action, ...]) -> SeatRecord:
    """Give a seat's record the sample that was drawn to check it, to save drawing it again."""
    object.__setattr__(record, "_playable", evolve(record.header, steps=steps))
    return record
