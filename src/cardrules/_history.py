"""A table's past, as a chain that later tables share. Nothing here recurses along it."""

from collections.abc import Iterator
from typing import Any, Literal

from attrs import define, evolve

from cardrules._core.actions import Action, PlayerAction, question
from cardrules._core.rules import Rules
from cardrules._core.step import Step
from cardrules._core.values import Options, State, TurnKind

Held = tuple[PlayerAction, ...]
AnyRules = Rules[Any, Any, Any]


@define(eq=False)
class Opening:
    """The start of one game of a match."""

    options: Options
    names: tuple[str, ...]
    number: int  # from 1
    moment: int


@define(eq=False, repr=False)
class Link:
    """One change at a table: a game opens, a step is played, or an answer is held."""

    previous: "Link | None"
    opening: Opening
    state: State
    step: Step[State] | None
    held: Held
    follows: bool  # it happened by itself, so it is undone together with its cause
    moment: int  # the steps so far, in the whole match
    asked: int  # the moment at which the present question was put
    race_asked: int  # the same for the race, which may be stopped


def opened(game: AnyRules, previous: Link | None, options: Options, names: tuple[str, ...]) -> Link:
    number, moment = (previous.opening.number + 1, previous.moment) if previous else (1, 0)
    opening, state = Opening(options, names, number, moment), game.start(options)
    return Link(previous, opening, state, None, (), False, moment, moment, moment)


def stepped(game: AnyRules, link: Link, action: Action, *, follows: bool) -> Link:
    step, moment = game.step(link.state, action), link.moment + 1
    before, after = game._phase(link.state), game._phase(step.state)
    shared = after.kind in (TurnKind.SEALED, TurnKind.RACE)
    asked = link.race_asked if shared and (before.race or before).asks == after.asks else moment
    race_asked = asked if shared else link.race_asked
    race = after.race or after  # an answer lapses once its seat has played, or has gone out
    held = tuple(
        each for each in link.held if each.seat in race.seats and question(each) == race.asks
    )
    return Link(link, link.opening, after, step, held, follows, moment, asked, race_asked)


def holding(link: Link, answer: PlayerAction) -> Link:
    return evolve(link, previous=link, step=None, held=(*link.held, answer), follows=False)


def backwards(link: Link | None) -> Iterator[Link]:
    while link is not None:
        yield link
        link = link.previous


#: A link in a form that pickles flat: how it came about, and with what.
Entry = tuple[Literal["opened", "played", "followed", "held"], Any]


def flattened(last: Link) -> list[Entry]:
    entries: list[Entry] = []
    for link in backwards(last):
        if link.step:
            entries.append(("followed" if link.follows else "played", link.step._action))
        elif link.held:
            entries.append(("held", link.held[-1]))
        else:
            entries.append(("opened", (link.opening.options, link.opening.names)))
    return entries[::-1]


def rebuilt(game: AnyRules, entries: list[Entry]) -> Link:
    link = opened(game, None, *entries[0][1])
    for how, what in entries[1:]:
        if how == "opened":
            link = opened(game, link, *what)
        elif how == "held":
            link = holding(link, what)
        else:
            link = stepped(game, link, what, follows=how == "followed")
    return link
