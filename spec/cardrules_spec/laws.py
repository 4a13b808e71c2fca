"""What a law is made of, and the laws of every game.

A law is always true. Its predicate reads any implementation from outside, and is `about` one of:

- a "table": the all-seeing view, as JSON. One at which a forfeit has stopped play is exempt;
- a "step": the table before, the action, and the table after. A referee's step is exempt;
- a "moment": a game that can be questioned and played on;
- "future": a moment too, from which the law plays the game out;
- "twins": two moments, and a viewer who could not tell their games apart before the last step.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Literal, Protocol

from cardrules_spec.asking import Action, Json, Refused, Viewer

About = Literal["table", "step", "moment", "future", "twins"]


class Moment(Protocol):
    """A game, just after a step. Whatever is only an `object` is only ever compared."""

    before: Json
    action: Action
    table: Json
    state: object
    tried: list[str]  # steps worth trying now, legal or not
    rng: Random

    def legal(self, seat: int) -> list[str]: ...
    def refusal(self, step: str) -> object: ...
    def view(self, viewer: Viewer) -> object: ...
    def events(self, viewer: Viewer) -> object: ...
    def state_after(self, steps: list[str]) -> object: ...
    def played_on(self, step: str | None) -> "Moment": ...  # `None` has chance draw


@dataclass(frozen=True)
class Law:
    """Something that is always true of a game played by the clauses."""

    id: str  #: Such as `law.never-stuck`. The refusal of a position may name it.
    title: str  #: A few words to head it.
    statement: str  #: The law itself, in English with Markdown.
    about: About  #: What `holds` takes: a table, a step, a moment, or the moments of twin games.
    holds: Callable[..., bool]  #: The predicate that says whether the law is kept there.
    is_proved: bool = False  #: Whether it has been checked on the library with no sampling.

    @property
    def established(self) -> str:
        """How the law has been checked, in a sentence."""
        return _PROVED if self.is_proved else _TESTED[self.about]


_PROVED = "Proved by induction, over every state and every step."
_TESTED = {
    "table": "Tested in each class of state: on all cards for up to six players, and on cards "
    "drawn by lot for more.",
    "step": "Tested at each class of step: on all cards for up to six players, and on cards drawn "
    "by lot for more.",
    "moment": "Tested in each class of state, for each sort of step, on cards drawn by lot.",
    "future": "Tested by playing on from each class of state, on cards drawn by lot.",
    "twins": "Tested at each class of step: against every twin game for up to six players, and "
    "against twins drawn by lot for more.",
}


def law(
    law_id: str, title: str, statement: str, *, about: About
) -> Callable[[Callable[..., bool]], Law]:
    """Tie a law's text to the predicate that tests it."""
    return lambda holds: Law(law_id, title, statement, about, holds)


@law(
    "law.never-stuck",
    "Play is never stuck",
    "Until the game is over, chance or some seat is asked. A seat has a legal action exactly when "
    "it is asked.",
    about="moment",
)
def never_stuck(now: Moment) -> bool:
    turn, seats = now.table["turn"], range(len(now.table["hands"]))
    return (
        (turn["kind"] == "over") == (now.table["outcome"] is not None)
        and bool(turn["seats"]) == (turn["kind"] not in ("chance", "over"))
        and [seat for seat in seats if now.legal(seat)] == turn["seats"]
    )


@law(
    "law.legal-is-accepted",
    "Legal steps are accepted",
    "A seat's step is accepted exactly when it is one of that seat's legal actions.",
    about="moment",
)
def legal_is_accepted(now: Moment) -> bool:
    return all(
        (now.refusal(step) is None) == (step in now.legal(seat))
        for step in now.tried
        if (seat := Action.read(step).seat) is not None
    )


#: What lies before someone's eyes, by its place. A place with nothing to see may have `None`.
Sight = dict[object, object]


def look_different(one: Sight, other: Sight) -> bool:
    """Say whether some place that is in sight in two games has something different in each.

    A place that is in sight in only one of them does not count. If it did, a game could give a
    secret away by when it turns a card up, and the laws would take that for something seen.
    """
    both = [(one[place], other[place]) for place in one.keys() & other.keys()]
    return any(a is not None and b is not None and a != b for a, b in both)


def shown_alike(one: Moment, other: Moment, viewer: Viewer) -> bool:
    """Say whether a viewer has the same events, view, legal steps and refusals in two games."""
    own = [step for step in one.tried if step.startswith(f"{viewer} ")]
    return (
        one.events(viewer) == other.events(viewer)
        and one.view(viewer) == other.view(viewer)
        and (viewer is None or one.legal(viewer) == other.legal(viewer))
        and all(one.refusal(step) == other.refusal(step) for step in own)
    )


SECRECY = (
    "If two games have put the same things before someone's eyes, then that viewer is shown the "
    "same in both: the same events, views, legal actions and refusals."
)
NOTHING_MISSED = (
    "As soon as two games put different things before someone's eyes, that viewer's events "
    "differ. So a log holds all that a perfect memory would."
)


def check_laws(laws: Iterable[Law], table: Json) -> None:
    """Refuse a table under the first law that it breaks."""
    for each in laws:
        if each.about == "table" and not each.holds(table):
            raise Refused(each.id)
