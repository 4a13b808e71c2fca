"""The `Table` class, and the functions by which other packages reach what it keeps private."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar, cast, final, overload

from attrs import NOTHING, evolve

from cardrules._core.actions import (
    Action,
    ChanceAction,
    Forfeit,
    PlayerAction,
    Position,
)
from cardrules._core.checks import SEAT, expect, seat_names, within
from cardrules._core.errors import IllegalAction, SnapshotError, UsageError, message_of
from cardrules._core.game import AnyTypes, Game, GameTypes, Log, Package
from cardrules._core.language import Voice, with_names
from cardrules._core.randomness import generator
from cardrules._core.values import Event, Options, Outcome, Standing, State, Turn, View
from cardrules._games import find_game
from cardrules._table import restoring, snapshots
from cardrules._table.answers import answered, read, sender_of
from cardrules._table.history import (
    HistoryNode,
    actions_in,
    backwards,
    changes_after,
    games,
    latest_move,
    opened,
    stepped,
)
from cardrules._table.logs import LONGEST_UNCACHED, log_since, whole_log
from cardrules._table.rolling import Key, new_key, read_chance, set_up, settled
from cardrules._table.seating import next_header, standings
from cardrules._table.snapshot_lines import MAX_LINE, TABLE, TOO_LONG, lines_of
from cardrules.records._record import Record
from cardrules.records._writing import as_match

if TYPE_CHECKING:  # with a default, so that a bare `Table` still means any game's
    from random import Random

    import typing_extensions

    T_co = typing_extensions.TypeVar("T_co", bound=AnyTypes, default=AnyTypes, covariant=True)
else:
    T_co = TypeVar("T_co", covariant=True)
OptionsT = TypeVar("OptionsT", bound=Options)
V = TypeVar("V", bound=View)
A = TypeVar("A", bound=PlayerAction)
E = TypeVar("E", bound=Event)
Q = TypeVar("Q", bound=str)


@final
class Table(Generic[T_co]):
    """A match of any game, as an immutable value: each move gives a new table.

    Give the game's options as an `Options` value, or by name. A `seed` makes chance the same in
    every process, and without one chance cannot be guessed. `chance` fixes some steps of the
    set-up, such as `["* first 2"]`. With `rolls=False` the table rolls nothing, and waits for
    `play_chance`. A `position`, or its text, stands in for the set-up. It also sets `players`,
    unless you do, and so do `names`. `print(table)` shows what an onlooker sees.

    Only `view`, `events`, `log`, `legal_actions`, `turn` and `outcome` are for showing to
    players. A snapshot or a pickle holds every secret, and future chance too.

    Given a game's package, a type checker knows the table's options, views, actions and events.
    Annotate such a table as in `Table[babakobuta.Types]`.
    """

    __slots__ = ("_key", "_node")
    _key: Key
    _node: HistoryNode

    @overload
    def __init__(
        self,
        game: Package[T_co],
        options: Options | None = None,
        *,
        seed: int | str | bytes | None = None,
        names: Sequence[str] = (),
        chance: Iterable[ChanceAction | str] = (),
        rolls: bool = True,
        position: Position | str | None = None,
        **named_options: object,
    ) -> None: ...

    @overload
    def __init__(
        self,
        game: Game | ModuleType | str,
        options: Options | None = None,
        *,
        seed: int | str | bytes | None = None,
        names: Sequence[str] = (),
        chance: Iterable[ChanceAction | str] = (),
        rolls: bool = True,
        position: Position | str | None = None,
        **named_options: object,
    ) -> None: ...

    def __init__(
        self,
        game: object,
        options: Options | None = None,
        *,
        seed: int | str | bytes | None = None,
        names: Sequence[str] = (),
        chance: Iterable[ChanceAction | str] = (),
        rolls: bool = True,
        position: Position | str | None = None,
        **named_options: object,
    ) -> None:
        game = find_game(game)
        if options is not None and named_options:
            raise UsageError("Give the options as one value or by name, not both ways.")
        arranged = None if position is None else game.rules.read_position(position)
        names = seat_names(names)
        if options is None:
            if names and not arranged and "players" in game.rules.option_names:
                named_options.setdefault("players", len(names))
            options = game.options_for(arranged, **named_options)
        options = game.start(options).options  # refuses another game's options
        node = opened(None, Record(options, (), names))
        key = new_key(seed, rolls)
        if arranged:
            node = stepped(node, arranged, follows=True)
        _fill(self, key, set_up(node, key, chance))

    @classmethod
    def from_records(
        cls,
        records: Record | Iterable[Record],
        *,
        seed: int | str | bytes | None = None,
        rolls: bool = True,
    ) -> Self:
        """Take up a recorded game or match where it stops. Records have no held answers and no
        future chance, so use `restore` to go on as if nothing had happened.
        """
        match = as_match(records)
        key = new_key(seed, rolls)
        node = None
        for record in match:
            node = opened(node, evolve(record, steps=()))
            for action in record.steps:
                # These would have happened by themselves, so `undo` takes them for no move.
                follows = isinstance(action, Position) or (
                    rolls and isinstance(action, ChanceAction)
                )
                node = stepped(node, action, follows=follows)
        assert node is not None
        return _fill(object.__new__(cls), key, settled(node, key))

    @classmethod
    def restore(cls, text: str) -> Self:
        """Read a table back from its `snapshot`, or from appended ones.

        A part that was written twice counts once. A line that is cut short, altered, or over 32 MiB
        raises `SnapshotError`.
        """
        expect(text, str, "a snapshot's text")
        return cast(Self, table_of(restoring.read(lines_of(text, [TABLE]))))

    # What anyone may be told.

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._node.opening.game

    @property
    def options(self: "Table[GameTypes[OptionsT, Any, Any, Any, Any]]") -> OptionsT:
        """This game's options, with any titles from the last one."""
        return cast(OptionsT, self._node.opening.header.options)

    @property
    def names(self) -> tuple[str, ...]:
        """One for each seat, or empty."""
        return self._node.opening.header.names

    @property
    def turn(self: "Table[GameTypes[Any, Any, Any, Any, Q]]") -> Turn[Q]:
        """Who may act now, and what is being asked."""
        return self._node.state.turns[self._node.state.seats]

    @property
    def outcome(self) -> Outcome | None:
        """How this game ended, or `None` while it goes on."""
        return self._node.state.outcome

    @property
    def moment(self) -> int:
        """How many steps the match has had. Send it with each view, and pass it back as `at`."""
        return self._node.moment

    @property
    def asked_at(self) -> int:
        """The `moment` at which the present question was put. Keep one deadline for each. A race
        that was stopped has its old one again when it goes on.
        """
        return self._node.asked

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Each player's results in the match so far, the leader first."""
        return standings(self._node)

    @property
    def previous(self) -> Self | None:
        """The table as the last game ended, or `None` in a match's first game."""
        end = self._node.opening.last_game
        return self._at(end) if end else None

    # What one seat may be told.

    def view(self: "Table[GameTypes[Any, V, Any, Any, Any]]", seat: int | None) -> V:
        """What that seat has before it. `None` is an onlooker."""
        view: V = self._node.opening.game.view(self._node.state, seat)
        return view

    def legal_actions(self: "Table[GameTypes[Any, Any, A, Any, Any]]", seat: int) -> tuple[A, ...]:
        """All that the seat may do now."""
        return cast("tuple[A, ...]", self._node.opening.game.legal_actions(self._node.state, seat))

    @overload
    def is_legal(self, action: Action | str, /) -> bool: ...

    @overload
    def is_legal(self, seat: int, action: Action | str) -> bool: ...

    def is_legal(self, seat: Any, action: Any = NOTHING) -> bool:
        """Say whether an action, or its text, is one of `legal_actions`. Call it as you would
        `play`. Text that is no step raises `NotationError`.
        """
        if action is NOTHING:
            seat, action = sender_of(self._node, seat), seat
        legal: tuple[Action, ...] = self.legal_actions(seat)
        return read(self._node.opening.game, action, seat) in legal

    def default_action(self: "Table[GameTypes[Any, Any, A, Any, Any]]", seat: int) -> A | None:
        """What to play for a seat whose time has run out: it declines if it may, and otherwise
        takes its first legal action, but never points. `None` if it is not being asked.
        """
        legal = self.legal_actions(seat)
        # The last verb is the one that declines, if any does, and is never `point`.
        return next((each for each in legal if each.verb == legal[-1].verb), None)

    def held(self: "Table[GameTypes[Any, Any, A, Any, Any]]", seat: int) -> A | None:
        """The seat's answer to a stopped race, to be played when it goes on, if it still can be."""
        seat = self._seat(seat)
        return next((cast(A, each) for each in self._node.held if each.seat == seat), None)

    def events(self: "Table[GameTypes[Any, Any, Any, E, Any]]", seat: int | None) -> tuple[E, ...]:
        """What the seat perceived of the latest move, and of all that followed by itself."""
        before = latest_move(self._node).previous
        since = before.moment if before else 0
        return tuple(event for events in self.log(seat, since) for event in events)

    def log(
        self: "Table[GameTypes[Any, Any, Any, E, Any]]", seat: int | None, since: int = 0
    ) -> tuple[tuple[E, ...], ...]:
        """The seat's events in this game, one tuple for each step after the moment `since`. For a
        client that may have missed the end of the last game, use `match_log`.
        """
        node = self._node
        viewer = seat if seat is None else self._seat(seat)
        since = max(within("since", since, 0), node.opening.moment)
        is_whole_game = since == node.opening.moment
        if is_whole_game and node.moment - since > LONGEST_UNCACHED:
            log = tuple(whole_log(node, viewer))  # the same events, from a cache
        else:
            log = log_since(node, viewer, since)
        return cast("tuple[tuple[E, ...], ...]", log)

    def match_log(
        self: "Table[GameTypes[Any, Any, Any, E, Any]]", seat: int | None, since: int = 0
    ) -> tuple[tuple[E, ...], ...]:
        """The seat's events for every step after `since`, in earlier games too, unlike `log`.

        Of those games, the seat gets what its player saw, or an onlooker's if that player was not
        there.
        """
        viewer = seat if seat is None else self._seat(seat)
        log = log_since(self._node, viewer, within("since", since, 0))
        return cast("tuple[tuple[E, ...], ...]", log)

    # What holds secrets.

    @property
    def state(self) -> State:
        """The state, for the pure layer's functions. It holds every secret."""
        return self._node.state

    @property
    def history(self) -> tuple[Action, ...]:
        """This game's steps, chance's too. They hold every secret."""
        return _steps(self._node)

    @property
    def records(self) -> tuple[Record, ...]:
        """The match so far, one record for each game. They hold every secret."""
        ends = reversed(list(games(self._node)))
        return tuple(evolve(end.opening.header, steps=_steps(end)) for end in ends)

    def snapshot(self, since: "Table | None" = None) -> str:
        """The whole table as text, secrets and future chance too. Any later release restores it.

        Given the table that you last stored, it gives only what is new, to append to that text.
        """
        expect(since, Table | None, "the table that was last stored")
        stored = since and (since._key, since._node)
        text = snapshots.written(self._key, self._node, stored)
        if len(text) > MAX_LINE:
            raise SnapshotError(f"{TOO_LONG} Append smaller parts, with `since`.")
        return text

    # Moves.

    @overload
    def play(self, action: Action | str, /, *, at: int | None = None) -> Self: ...

    @overload
    def play(self, seat: int, action: Action | str, *, at: int | None = None) -> Self: ...

    def play(self, seat: Any, action: Any = NOTHING, *, at: int | None = None) -> Self:
        """Play an action or its text, as in `play("0 draw 2")` or `play(0, "draw 2")`.

        Give the seat for anything that a client sent: an action for another seat is then refused.
        Text needs no seat at all while only one may act.

        `at` is the `moment` of the view that the sender was answering. With it, an answer that was
        meant for an earlier question is refused. An answer to a stopped race is held.
        """
        if action is NOTHING:
            seat, action = sender_of(self._node, seat), seat
        try:
            node = answered(self._node, seat, action, at)
        except IllegalAction as refusal:  # the rules know only seats, so add the players' names
            raise IllegalAction(
                refusal.clause, with_names(message_of(refusal), self.names)
            ) from None
        return self._at(settled(node, self._key))

    def play_chance(self, action: Action | str) -> Self:
        """Say what chance gave, at a table made with `rolls=False`. Never offer this to clients."""
        node = stepped(self._node, read_chance(self._node, action), follows=False)
        return self._at(settled(node, self._key))

    def time_out(self) -> Self:
        """Play `default_action` for every seat that has yet to answer the present question.

        Each is a move of its own, so `match_log` has all their events and `events` only the last.
        """
        table: Table = self
        while table.asked_at == self.asked_at and table.turn.seats:
            seat = table.turn.seats[0]
            table = table.play(seat, cast(Action, table.default_action(seat)))
        return self._at(table._node)

    def forfeit(self, seat: int) -> Self:
        """End this game at once, with that seat last."""
        return self._at(stepped(self._node, Forfeit(self._seat(seat)), follows=False))

    def undo(self) -> Self:
        """The table before the latest move. The same move meets the same chance again if this table
        rolled it. Chance that came from a record, or from you, is rolled afresh.
        """
        previous = latest_move(self._node).previous
        if previous is None:
            raise UsageError("There is no move to undo.")
        return self._at(previous)

    def next_game(
        self,
        /,
        *,
        chance: Iterable[ChanceAction | str] = (),
        names: Sequence[str] | None = None,
        position: Position | str | None = None,
        **options: object,
    ) -> Self:
        """Begin the match's next game, with the titles and rewards that this one gave.

        Give `names` to seat other players, or any option to change it. A title follows its
        player's name, or else its seat. There are none if one of their holders has left. A
        `position` stands in for the set-up.
        """
        rules = self._node.opening.game.rules
        arranged = None if position is None else rules.read_position(position)
        node = opened(self._node, next_header(self._node, names, options))
        if arranged:
            node = stepped(node, arranged, follows=True)
        return self._at(set_up(node, self._key, chance))

    def _at(self, node: HistoryNode) -> Self:
        """Make a table with the same key and another history."""
        return _fill(object.__new__(type(self)), self._key, node)

    def _seat(self, seat: int) -> int:
        """Check that this game has such a seat."""
        return within(SEAT, seat, 0, self._node.opening.header.options.players - 1)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Table is immutable: each move gives a new one.")

    def __getstate__(self) -> str:
        return snapshots.written(self._key, self._node, None)

    def __setstate__(self, state: str) -> None:
        table = table_of(restoring.read(lines_of(state, [TABLE], longest=None)))
        _fill(self, table._key, table._node)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return digest_of(self) == digest_of(other)

    def __hash__(self) -> int:
        return hash((self.moment, self._node.opening.header.options))

    def __str__(self) -> str:
        return self._node.opening.game.layout.text(self.view(None), Voice(names=self.names))

    def _repr_svg_(self) -> str:
        return self._node.opening.game.layout.svg(self.view(None), Voice(names=self.names))

    def __repr__(self) -> str:
        waiting = f"asking '{asks}'" if (asks := self._node.state.asks) else "over"
        where = f"game {self._node.opening.number}, moment {self.moment}"
        return f"<Table of {self.game.name}: {where}, {waiting}>"


TableT = TypeVar("TableT", bound=Table)


def _fill(table: TableT, key: Key, node: HistoryNode) -> TableT:
    """Set a new table's two fields, which `Table.__setattr__` would refuse."""
    object.__setattr__(table, "_key", key)
    object.__setattr__(table, "_node", node)
    return table


def table_of(restored: restoring.Restored) -> Table:
    """Make the table that a snapshot held."""
    key, node, _ = restored
    if node is None:
        raise SnapshotError("The snapshot is cut short: it ends before its table.")
    return _fill(object.__new__(Table), key, settled(node, key))


def digest_of(table: Table) -> str:
    """Give the digest by which a room's or a party's snapshot names this table."""
    return snapshots.digest(table._key, table._node)


def _steps(node: HistoryNode) -> tuple[Action, ...]:
    """Give the steps of the game that this change is in, up to the change."""
    return actions_in(takewhile(lambda each: each.opening is node.opening, backwards(node)))


def log_for_a_bot(table: Table, seat: int) -> Log:
    """Give the same as `Table.log`, without the cost of making it a tuple."""
    return whole_log(table._node, seat)


def with_legal_move(table: TableT, move: PlayerAction) -> TableT:
    """Play one of a seat's legal actions, without the checks that a client's message needs."""
    node = settled(stepped(table._node, move, follows=False), table._key)
    return _fill(object.__new__(type(table)), table._key, node)


def answers_so_far(table: Table) -> list[Action]:
    """List the steps that have answered the present question."""
    now = table._node
    steps = [node.action for node in changes_after(now, now.asked) if node.action]
    return [action for action in steps if now.state.is_answered_by(action)]


def history_of(table: Table) -> HistoryNode:
    """Give the latest change at a table, from which the earlier ones can be followed back."""
    return table._node


def game_number(table: Table) -> int:
    """Say which game of its match a table is in, from 1."""
    return table._node.opening.number


def rolls_chance(table: Table) -> bool:
    """Say whether a table rolls its own chance."""
    return table._key is not None


def generator_for(table: Table, *purpose: object) -> "Random":
    """Make a generator that follows from the table's secret key, and so outlasts a restore."""
    return generator(table._key, *purpose)
