"""A table's past, as a chain that later tables share. Nothing here recurses along it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from attrs import Factory, define, evolve

from cardrules._core.actions import Action, PlayerAction
from cardrules._core.card_game import AnyGame
from cardrules._core.phase import Phase, Step
from cardrules._core.values import Event, State, TurnKind
from cardrules._games import find_game
from cardrules.records._matches import check_follows
from cardrules.records._record import Record

#: The kinds of turn in which several seats answer one question.
_SHARED_TURNS = (TurnKind.SEALED, TurnKind.RACE, TurnKind.SCRAMBLE)


@define(eq=False, repr=False)
class Opening:
    """The start of one game of a match."""

    game: AnyGame
    header: Record  # with no steps
    number: int  # from 1
    moment: int
    last_game: "HistoryNode | None"  # at its end
    #: By viewer, the steps whose log was last asked for, and the viewer's events for each.
    logs: dict[int | None, tuple[list["HistoryNode"], list[tuple[Event, ...]]]] = Factory(dict)


@define(eq=False, repr=False)
class HistoryNode:
    """One change at a table: a game opens, a step is played, or an answer is held."""

    previous: "HistoryNode | None"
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


def opened(previous: HistoryNode | None, header: Record) -> HistoryNode:
    """Add the opening of a game to a match's history, or begin a history with it.

    `header` has the game's options and names, and no steps.
    """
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
    return HistoryNode(
        previous,
        opening,
        state,
        action=None,
        step=None,
        held=(),
        follows=False,
        moment=moment,
        asked=moment,
        race_asked=moment,
        depth=depth,
    )


def stepped(node: HistoryNode, action: Action, *, follows: bool) -> HistoryNode:
    """Add a step to a history. `follows` says that it happened by itself."""
    game = node.opening.game
    moment = node.moment + 1
    step = game.step(node.state, action)
    before, after = node.state, step.state
    asked = moment
    race_asked = node.race_asked
    if after.kind in _SHARED_TURNS:  # its question dates from when the turn began
        is_new_question = (before.race or before).asks != after.asks
        if is_new_question:
            race_asked = moment
        asked = race_asked
    held = node.held
    if held:  # an answer lapses once it has been played, or can no longer be
        race = after.race or after
        held = tuple(a for a in held if a != action and a in game.legal_actions(race, a.seat))
    depth = node.depth + 1
    return HistoryNode(
        node, node.opening, after, action, step, held, follows, moment, asked, race_asked, depth
    )


def holding(node: HistoryNode, answer: PlayerAction) -> HistoryNode:
    """Add an answer that is held until a stopped race goes on."""
    held = (*node.held, answer)
    return evolve(
        node,
        previous=node,
        action=None,
        step=None,
        held=held,
        follows=False,
        depth=node.depth + 1,
        digest=None,
    )


def backwards(node: HistoryNode | None) -> Iterator[HistoryNode]:
    """Yield this change and each one before it, the latest first."""
    while node is not None:
        yield node
        node = node.previous


def changes_after(node: HistoryNode, moment: int) -> list[HistoryNode]:
    """List the changes that are later than `moment`, up to this one, the earliest first."""
    return [*takewhile(lambda each: each.moment > moment, backwards(node))][::-1]


def latest_move(node: HistoryNode) -> HistoryNode:
    """Find the latest change that did not happen by itself."""
    return next(each for each in backwards(node) if not each.follows)


def actions_in(newest_first: Iterable[HistoryNode]) -> tuple[Action, ...]:
    """Give the steps among these changes, in the order in which they were played."""
    return tuple(node.action for node in newest_first if node.action)[::-1]


def games(node: HistoryNode | None) -> Iterator[HistoryNode]:
    """Yield the last change of each game of the match, the latest first."""
    while node is not None:
        yield node
        node = node.opening.last_game
