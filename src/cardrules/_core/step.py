"""A step, and what each seat perceived of it."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from attrs import field, frozen

from cardrules._core.actions import Action
from cardrules._core.checks import SEAT, within
from cardrules._core.phase import Phase
from cardrules._core.values import Ended, Event, State

S_co = TypeVar("S_co", bound=State, covariant=True)


@frozen
class Step(Generic[S_co]):
    """The state that a step led to, and what each seat made of it."""

    _before: State
    _action: Action
    state: S_co
    _perceive: Callable[..., Iterable[Event]] = field(repr=False)

    def events(self, seat: int | None) -> tuple[Event, ...]:
        """What that seat perceived, with all that followed by itself. `None` is an onlooker."""
        after = self.state
        assert isinstance(after, Phase)
        # Every game has seats 0 and 1, so those are spared the slower check.
        if seat is not None and not (type(seat) is int and 0 <= seat < 2):
            seat = within(SEAT, seat, 0, after.options.players - 1)
        events = tuple(self._perceive(self._before, self._action, after, seat))
        return events if after.outcome is None else (*events, Ended(after.outcome))
