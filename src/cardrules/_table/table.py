"""The public face of a match."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile
from types import ModuleType
from typing import NoReturn, final

from cardrules._core.actions import Action, ChanceAction, PlayerAction, Position
from cardrules._core.checks import seat_names, within
from cardrules._core.errors import UsageError
from cardrules._core.game import Game
from cardrules._core.values import Event, Options, Outcome, State, Turn, View
from cardrules._games import find_game
from cardrules._table import history
from cardrules._table.answers import answered
from cardrules._table.history import Entry, Link, actions_in, backwards, cause, opened, stepped
from cardrules._table.rolling import Key, new_key, read_chance, set_up, settled
from cardrules.records._record import Record, check_follows
from cardrules.records._writing import as_match


@final
class Table:
    """A match of any game, as an immutable value: each move gives a new table.

    Give the game's options as an `Options` value, or by name. A `seed` makes chance the same in
    every process, and without one chance cannot be guessed. `chance` fixes some steps of the
    set-up, such as `["* first 2"]`. With `rolls=False` the table rolls nothing, and waits for
    `play_chance`. A `position`, or its text, stands in for the set-up. It also sets `players`,
    unless you do.

    Only `view`, `events`, `log`, `legal_actions`, `turn` and `outcome` are for showing to
    players. A pickled table holds every secret, and future chance too.
    """

    __slots__ = ("_key", "_link")
    _key: Key
    _link: Link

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
    ) -> None:
        game = find_game(game)
        if options is not None and named_options:
            raise UsageError("Give the options as one value or by name, not both ways.")
        first = None if position is None else game.rules.read_position(position)
        options = game.options_for(first, **named_options) if options is None else options
        options = game.start(options).options
        link, key = opened(None, options, seat_names(names, options.players)), new_key(seed, rolls)
        link = stepped(link, first, follows=True) if first else link
        _fill(self, key, set_up(link, key, chance))

    @classmethod
    def from_records(
        cls,
        records: Record | Iterable[Record],
        *,
        seed: int | str | bytes | None = None,
        rolls: bool = True,
    ) -> "Table":
        """Take up a recorded game or match where it stops."""
        match, key, link = as_match(records), new_key(seed, rolls), None
        for record in match:
            if link is not None:
                check_follows(link.state, record.options)
            link = opened(link, record.options, record.names)
            for action in record.steps:
                follows = isinstance(action, (ChanceAction, Position) if rolls else Position)
                link = stepped(link, action, follows=follows)
        assert link is not None
        return _fill(object.__new__(cls), key, settled(link, key))

    # What anyone may be told.

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._link.opening.game

    @property
    def options(self) -> Options:
        """This game's options, with any titles from the last one."""
        return self._link.opening.options

    @property
    def names(self) -> tuple[str, ...]:
        """None, or one for each seat."""
        return self._link.opening.names

    @property
    def turn(self) -> Turn:
        """Who may act now, and what is being asked."""
        return self.game.turn(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """How this game ended, or `None` while it goes on."""
        return self.game.outcome(self.state)

    @property
    def moment(self) -> int:
        """How many steps the match has had. Send it with each view, and pass it back as `at`."""
        return self._link.moment

    @property
    def asked_at(self) -> int:
        """The `moment` at which the present question was put. It changes only with the question."""
        return self._link.asked

    # What one seat may be told.

    def view(self, seat: int | None) -> View:
        """What that seat has before it. `None` is an onlooker."""
        return self.game.view(self.state, seat)

    def legal_actions(self, seat: int) -> tuple[PlayerAction, ...]:
        """All that the seat may do now."""
        return self.game.legal_actions(self.state, seat)

    def default_action(self, seat: int) -> PlayerAction | None:
        """What to play for a seat whose time has run out: it declines if it may, and otherwise
        takes its first legal action, but never points. `None` if it is not being asked.
        """
        legal = self.legal_actions(seat)
        return next((each for each in legal if each.verb == legal[-1].verb), None)

    def held(self, seat: int) -> PlayerAction | None:
        """The seat's answer to a stopped race, to be played when it goes on, if it still can be."""
        self._check_seat(seat)
        return next((each for each in self._link.held if each.seat == seat), None)

    def events(self, seat: int | None) -> tuple[Event, ...]:
        """What the seat perceived of the latest move, and of all that followed by itself."""
        before = cause(self._link).previous
        since = before.moment if before else 0
        return tuple(event for events in self.log(seat, since) for event in events)

    def log(self, seat: int | None, since: int = 0) -> tuple[tuple[Event, ...], ...]:
        """The seat's events in this game, one tuple for each step after the moment `since`."""
        if seat is not None:
            self._check_seat(seat)
        since = max(within("since", since, 0), self._link.opening.moment)
        links = takewhile(lambda link: link.moment > since, backwards(self._link))
        return tuple(link.step.events(seat) for link in links if link.step)[::-1]

    # What holds secrets.

    @property
    def state(self) -> State:
        """The state, for the pure layer's functions. It holds every secret."""
        return self._link.state

    @property
    def history(self) -> tuple[Action, ...]:
        """This game's steps, chance's too. They hold every secret."""
        opening = self._link.opening
        return actions_in(takewhile(lambda link: link.opening is opening, backwards(self._link)))

    @property
    def records(self) -> tuple[Record, ...]:
        """The match so far, one record for each game. They hold every secret."""
        games = groupby(backwards(self._link), lambda link: link.opening)
        return tuple(Record(each.options, actions_in(links), each.names) for each, links in games)[
            ::-1
        ]

    # Moves.

    def play(self, seat: int, action: Action | str, *, at: int | None = None) -> "Table":
        """Play an action, or its text, for the seat that sent it. Text may leave the seat out.

        `at` is the `moment` of the view that the sender was answering. With it, an answer that was
        meant for an earlier question is refused. An answer to a stopped race is held.
        """
        return self._at(settled(answered(self._link, seat, action, at), self._key))

    def play_chance(self, action: Action | str) -> "Table":
        """Say what chance gave, at a table made with `rolls=False`. Never offer this to clients."""
        link = stepped(self._link, read_chance(self._link, action), follows=False)
        return self._at(settled(link, self._key))

    def undo(self) -> "Table":
        """The table before the latest move. The same move would meet the same chance again."""
        previous = cause(self._link).previous
        if previous is None:
            raise UsageError("There is no move to undo.")
        return self._at(previous)

    def next_game(self, *, chance: Iterable[ChanceAction | str] = ()) -> "Table":
        """Begin the match's next game, with the titles and rewards that this one gave."""
        link = opened(self._link, self.game.next_game(self.state), self.names)
        return self._at(set_up(link, self._key, chance))

    def _at(self, link: Link) -> "Table":
        return _fill(object.__new__(Table), self._key, link)

    def _check_seat(self, seat: int) -> None:
        within("seat", seat, 0, self.options.players - 1)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Table is immutable: each move gives a new one.")

    def __getstate__(self) -> tuple[Key, list[Entry]]:
        return self._key, history.flattened(self._link)

    def __setstate__(self, state: tuple[Key, list[Entry]]) -> None:
        _fill(self, state[0], history.rebuilt(state[1]))

    def __copy__(self) -> "Table":
        return self

    def __deepcopy__(self, memo: object) -> "Table":
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return self.moment == other.moment and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.moment, self.options))

    def __repr__(self) -> str:
        waiting = f"asking '{self.turn.asks}'" if self.turn.asks else "over"
        where = f"game {self._link.opening.number}, moment {self.moment}"
        return f"<Table of {self.game.name}: {where}, {waiting}>"


def _fill(table: Table, key: Key, link: Link) -> Table:
    object.__setattr__(table, "_key", key)
    object.__setattr__(table, "_link", link)
    return table
