"""`Beliefs`: the public face of a game's knowledge, which tracks what one seat can know."""

from collections.abc import Sequence
from random import Random

from cardrules._core.actions import Action
from cardrules._core.checks import expect, game_options
from cardrules._core.errors import UsageError
from cardrules._core.game import Log
from cardrules._core.knowledge import CheckedKnowledge, Knowledge, Odds
from cardrules._core.values import Event, Options, State
from cardrules._games import find_game


class Beliefs:
    """All that one seat can know, kept up one step at a time. It never sees the true state.

    Samples follow chance's odds given the log, and assume nothing about how the others play.
    """

    def __init__(self, options: Options, seat: int, log: Log = ()) -> None:
        game = find_game(game_options(options).game)
        self._options = options
        self._tracker = CheckedKnowledge(game.rules, game.knowledge, options, seat, log)
        self._tracker.check()

    def observe(self, events: Sequence[Event]) -> None:
        """Take in the seat's events of the next step. If they cannot be, nothing is changed."""
        tracker = self._tracker
        tracker.observe(events)
        try:
            tracker.check()
        except UsageError:
            tracker.go_back(len(tracker.log) - 1)
            raise

    @property
    def exact(self) -> bool:
        """Whether the odds are exact. If not, they are estimates, which rule out no unseen card."""
        return self._tracker.knowledge.exact

    def sample_state(self, rng: Random) -> State:
        """Draw a state that the game may be in."""
        return self._tracker.state(rng)

    def sample_history(self, rng: Random) -> tuple[Action, ...]:
        """Draw steps from the start that would give this seat this log."""
        return self._tracker.history(rng)

    def odds(self) -> Odds:
        """For each card that the seat cannot see whole, the odds of what it is, by its place.

        Babakobuta's inward cards have no order, so `hands.SEAT.inward.N` is any one of them, and
        not the view's `inward[N]`.
        """
        return self._tracker.knowledge.odds()


def observe_real(beliefs: Beliefs, events: tuple[Event, ...]) -> None:
    """Take in events that the rules themselves gave, without the checks that a user's need."""
    beliefs._tracker.observe_typed(events)  # noqa: SLF001


def knowledge_in(beliefs: Beliefs) -> tuple[Options, Knowledge]:
    """The options and the game's own knowledge behind some beliefs, for the adapters."""
    expect(beliefs, Beliefs, "Beliefs")
    return beliefs._options, beliefs._tracker.knowledge  # noqa: SLF001
