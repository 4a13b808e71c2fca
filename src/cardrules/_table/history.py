"""A table's past, as a chain that later tables share. Nothing here recurses along it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from attrs import define, evolve

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.phase import Phase
from cardrules._core.step import Step
from cardrules._core.values import Options, State, TurnKind
from cardrules._games import find_game
from cardrules._parts.whole_game import AnyGame


@define(eq=False)
class Opening:
    """The start of one game of a match."""

    game: AnyGame
    options: Options
    names: tuple[str, ...]
    number: int  # from 1
    moment: int


@define(eq=False, repr=False)
class Link:
    """One change at a table: a game opens, a step is played, or an answer is held."""

    previous: "Link | None"
    opening: Opening
    state: Phase
    action: Action | None
    step: Step[State] | None
    held: tuple[PlayerAction, ...]
    follows: bool  # it happened by itself, so it is undone together with its cause
    moment: int  # the steps so far, in the whole match
    asked: int  # the moment at which the present question was put
    race_asked: int  # the same for the race, which may be stopped


def opened(previous: Link | None, options: Options, names: tuple[str, ...]) -> Link:
    number, moment = (previous.opening.number + 1, previous.moment) if previous else (1, 0)
    opening = Opening(find_game(options.game), options, names, number, moment)
    state = opening.game.start(options)
    return Link(previous, opening, state, None, None, (), False, moment, moment, moment)


def stepped(link: Link, action: Action, *, follows: bool) -> Link:
    step, moment = link.opening.game.step(link.state, action), link.moment + 1
    before, after = link.state, step.state
    shared = after.kind in (TurnKind.SEALED, TurnKind.RACE, TurnKind.SCRAMBLE)
    asked = link.race_asked if shared and (before.race or before).asks == after.asks else moment
    race_asked = asked if shared else link.race_asked
    race, legal = after.race or after, link.opening.game.legal_actions
    # An answer lapses once it has been played, or can no longer be.
    held = tuple(each for each in link.held if each != action and each in legal(race, each.seat))
    return Link(link, link.opening, after, action, step, held, follows, moment, asked, race_asked)


def holding(link: Link, answer: PlayerAction) -> Link:
    held = (*link.held, answer)
    return evolve(link, previous=link, action=None, step=None, held=held, follows=False)


def backwards(link: Link | None) -> Iterator[Link]:
    while link is not None:
        yield link
        link = link.previous


def cause(link: Link) -> Link:
    """The latest change that did not happen by itself."""
    return next(each for each in backwards(link) if not each.follows)


def actions_in(newest_first: Iterable[Link]) -> tuple[Action, ...]:
    return tuple(link.action for link in newest_first if link.action)[::-1]


#: A link in a form that pickles flat: how it came about, and with what.
Entry = (
    tuple[Literal["opened"], Options, tuple[str, ...]]
    | tuple[Literal["played"], Action, bool]
    | tuple[Literal["held"], PlayerAction]
)


def flattened(last: Link) -> list[Entry]:
    entries: list[Entry] = []
    for link in backwards(last):
        if link.action:
            entries.append(("played", link.action, link.follows))
        elif link.held:
            entries.append(("held", link.held[-1]))
        else:
            entries.append(("opened", link.opening.options, link.opening.names))
    return entries[::-1]


def rebuilt(entries: list[Entry]) -> Link:
    link = None
    for entry in entries:
        if entry[0] == "opened":
            link = opened(link, entry[1], entry[2])
        elif link and entry[0] == "played":
            link = stepped(link, entry[1], follows=entry[2])
        elif link and entry[0] == "held":
            link = holding(link, entry[1])
    assert link is not None
    return link
