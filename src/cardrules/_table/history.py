"""A table's past, as a chain that later tables share. Nothing here recurses along it."""

from collections.abc import Iterable, Iterator

from attrs import Factory, define, evolve

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.phase import Phase
from cardrules._core.step import Step
from cardrules._core.values import Event, State, TurnKind
from cardrules._games import find_game
from cardrules._interfaces.whole_game import AnyGame
from cardrules.records._matches import check_follows
from cardrules.records._record import Record

_SHARED = (TurnKind.SEALED, TurnKind.RACE, TurnKind.SCRAMBLE)


@define(eq=False, repr=False)
class Opening:
    """The start of one game of a match."""

    game: AnyGame
    header: Record  # with no steps
    number: int  # from 1
    moment: int
    last_game: "Link | None"  # at its end
    #: By viewer, the latest line of play whose log was asked for.
    logs: dict[int | None, tuple[list["Link"], list[tuple[Event, ...]]]] = Factory(dict)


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
    depth: int  # the changes so far
    digest: str | None = None  # of them all, once a snapshot has needed it


def opened(previous: Link | None, header: Record) -> Link:
    number = 1
    moment = 0
    depth = 1
    if previous:
        check_follows(previous.opening.header, previous.state, header)
        number = previous.opening.number + 1
        moment = previous.moment
        depth = previous.depth + 1
    opening = Opening(find_game(header.options.game), header, number, moment, previous)
    state = opening.game.start(header.options)
    return Link(previous, opening, state, None, None, (), False, moment, moment, moment, depth)


def stepped(link: Link, action: Action, *, follows: bool) -> Link:
    game = link.opening.game
    moment = link.moment + 1
    step = game.step(link.state, action)
    before, after = link.state, step.state
    asked = moment
    race_asked = link.race_asked
    if after.kind in _SHARED:
        if (before.race or before).asks != after.asks:  # a new race, and not the old one going on
            race_asked = moment
        asked = race_asked
    held = link.held
    if held:  # an answer lapses once it has been played, or can no longer be
        race = after.race or after
        held = tuple(a for a in held if a != action and a in game.legal_actions(race, a.seat))
    depth = link.depth + 1
    return Link(
        link, link.opening, after, action, step, held, follows, moment, asked, race_asked, depth
    )


def holding(link: Link, answer: PlayerAction) -> Link:
    held = (*link.held, answer)
    return evolve(
        link,
        previous=link,
        action=None,
        step=None,
        held=held,
        follows=False,
        depth=link.depth + 1,
        digest=None,
    )


def backwards(link: Link | None) -> Iterator[Link]:
    while link is not None:
        yield link
        link = link.previous


def cause(link: Link) -> Link:
    """The latest change that did not happen by itself."""
    return next(each for each in backwards(link) if not each.follows)


def actions_in(newest_first: Iterable[Link]) -> tuple[Action, ...]:
    return tuple(link.action for link in newest_first if link.action)[::-1]


def games(link: Link | None) -> Iterator[Link]:
    """Where each game of the match stands, the latest first."""
    while link is not None:
        yield link
        link = link.opening.last_game
