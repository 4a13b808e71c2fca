"""A game being played."""

import secrets
from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile
from types import ModuleType
from typing import Any, NoReturn, final

from cardrules import _history
from cardrules._core.actions import Action, ChanceAction, PlayerAction, declines, question
from cardrules._core.checks import flag, seat_names, within
from cardrules._core.errors import IllegalAction, UsageError, quoted
from cardrules._core.game import Game
from cardrules._core.luck import generator, key_of
from cardrules._core.notation import MAX_LENGTH, plain
from cardrules._core.registry import rules_of
from cardrules._core.values import Event, Options, Outcome, State, Turn, TurnKind, View
from cardrules._history import AnyRules, Entry, Link, backwards
from cardrules.records._record import Record, check_follows
from cardrules.records._writing import as_match


@final
class Table:
    """A match of any game, as an immutable value: each move gives a new table.

    Give the game's options as an `Options` value, or by name. A `seed` makes chance the same in
    every process, and without one chance cannot be guessed. `chance` fixes some steps of the
    set-up, such as `["* first 2"]`. With `rolls=False` the table rolls nothing, and waits for
    `play_chance`.

    Only `view`, `events`, `log`, `legal_actions`, `turn` and `outcome` are for showing to
    players. A pickled table holds every secret, and future chance too.
    """

    __slots__ = ("_game", "_key", "_link")
    _game: AnyRules
    _key: str | None  # None if chance is left to the user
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
        **named_options: Any,
    ) -> None:
        rules = rules_of(game)
        if options is not None and named_options:
            raise UsageError("Give the options as one value or by name, not both ways.")
        options = rules.start(
            rules.options(**named_options) if options is None else options
        ).options
        link = _history.opened(rules, None, options, seat_names(names, options.players))
        self._fill(rules, _key(seed, rolls), link)
        self._fill(rules, self._key, self._set_up(link, chance))

    @classmethod
    def from_records(
        cls,
        records: Record | Iterable[Record],
        *,
        seed: int | str | bytes | None = None,
        rolls: bool = True,
    ) -> "Table":
        """Take up a recorded game or match where it stops."""
        match = as_match(records)
        rules, key, link = rules_of(match[0].game), _key(seed, rolls), None
        for record in match:
            if link is not None:
                check_follows(link.state, record.options)
            link = _history.opened(rules, link, record.options, record.names)
            for action in record.steps:
                follows = rolls and isinstance(action, ChanceAction)
                link = _history.stepped(rules, link, action, follows=follows)
        assert link is not None
        table = object.__new__(cls)._fill(rules, key, link)
        return table._at(table._settled(link))

    # What anyone may be told.

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._game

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
        return self._game.turn(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """How this game ended, or `None` while it goes on."""
        return self._game.outcome(self.state)

    @property
    def moment(self) -> int:
        """How many steps the match has had. Send it with each view, and pass it back as `at`."""
        return self._link.moment

    # What one seat may be told.

    def view(self, seat: int | None) -> View:
        """What that seat has before it. `None` is an onlooker."""
        view: View = self._game.view(self.state, seat)
        return view

    def legal_actions(self, seat: int) -> tuple[PlayerAction, ...]:
        """All that the seat may do now."""
        return self._game.legal_actions(self.state, seat)

    def default_action(self, seat: int) -> PlayerAction | None:
        """What to play for a seat whose time has run out: it declines if it may, and otherwise
        takes its first legal action. `None` if it is not being asked.
        """
        legal = self.legal_actions(seat)
        return next((each for each in legal if declines(each)), legal[0] if legal else None)

    def held(self, seat: int) -> PlayerAction | None:
        """The seat's answer to a stopped race, which will be played when the race goes on."""
        self._game._check_seat(self.state, seat)
        return next((each for each in self._link.held if each.seat == seat), None)

    def events(self, seat: int | None) -> tuple[Event, ...]:
        """What the seat perceived of the latest move, and of all that followed by itself."""
        cause = self._cause()
        since = cause.previous.moment if cause.previous else 0
        return tuple(event for events in self.log(seat, since) for event in events)

    def log(self, seat: int | None, since: int = 0) -> tuple[tuple[Event, ...], ...]:
        """The seat's events in this game, one tuple for each step after the moment `since`."""
        if seat is not None:
            self._game._check_seat(self.state, seat)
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
        return _steps(takewhile(lambda link: link.opening is opening, backwards(self._link)))

    @property
    def records(self) -> tuple[Record, ...]:
        """The match so far, one record for each game. They hold every secret."""
        games = groupby(backwards(self._link), lambda link: link.opening)
        return tuple(Record(each.options, _steps(links), each.names) for each, links in games)[::-1]

    # Moves.

    def play(self, seat: int, action: Action | str, *, at: int | None = None) -> "Table":
        """Play an action, or its text, for the seat that sent it. Text may leave the seat out.

        `at` is the `moment` of the view that the sender was answering. With it, an answer that was
        meant for an earlier question is refused. An answer to a stopped race is held.
        """
        game, link = self._game, self._link
        game._check_seat(link.state, seat)
        at = link.moment if at is None else within("at", at, 0, link.moment)
        action = self._read(action, seat)
        if action.seat != seat:
            whom = "chance" if isinstance(action, ChanceAction) else f"seat {action.seat}"
            raise IllegalAction("turn.not-yours", f"Seat {seat} may not act for {whom}.")
        phase = game._phase(link.state)
        to_the_race = phase.race is not None and question(action) == phase.race.asks
        if at < (link.race_asked if to_the_race else link.asked) and phase.outcome is None:
            raise IllegalAction("turn.wrong-step", "This answer was meant for an earlier question.")
        if not (to_the_race and phase.race and seat in phase.race.seats):
            link = _history.stepped(game, link, action, follows=False)
            return self._at(self._settled(link))
        if self.held(seat):
            raise IllegalAction("turn.not-yours", f"Seat {seat} has answered this race already.")
        game.apply(phase.race, action)  # a bad answer is refused now, while its sender listens
        assert isinstance(action, PlayerAction)
        return self._at(_history.holding(link, action))

    def play_chance(self, action: Action | str) -> "Table":
        """Say what chance gave, at a table made with `rolls=False`. Never offer this to clients."""
        action = self._read_chance(action)
        link = _history.stepped(self._game, self._link, action, follows=False)
        return self._at(self._settled(link))

    def undo(self) -> "Table":
        """The table before the latest move. The same move would meet the same chance again."""
        previous = self._cause().previous
        if previous is None:
            raise UsageError("There is no move to undo.")
        return self._at(previous)

    def next_game(self, *, chance: Iterable[ChanceAction | str] = ()) -> "Table":
        """Begin the match's next game, with the titles and rewards that this one gave."""
        options = self._game.next_game(self.state)
        link = _history.opened(self._game, self._link, options, self.names)
        return self._at(self._set_up(link, chance))

    def _read(self, action: Action | str, seat: object) -> Action:
        if isinstance(action, str):
            first = plain(action[:MAX_LENGTH]).lstrip()[:1]
            unsigned = first and first not in "*-0123456789"
            return self._game.parse(f"{seat} {action}" if unsigned else action)
        self._game._check_action(action)
        return action

    def _read_chance(self, action: Action | str) -> ChanceAction:
        action = self._read(action, "*")
        if not isinstance(action, ChanceAction):
            raise UsageError(f"Expected a chance step, not a seat's '{action.verb}'.")
        return action

    def _set_up(self, link: Link, chance: Iterable[ChanceAction | str]) -> Link:
        if isinstance(chance, str) or not isinstance(chance, Iterable):
            raise UsageError(f"chance must be a list of chance steps, not {quoted(chance)}.")
        given = [self._read_chance(step) for step in chance]
        link = self._settled(link, given)
        if given:
            raise UsageError(f"The set-up did not come to the chance step '{given[0].verb}'.")
        return link

    def _settled(self, link: Link, given: list[ChanceAction] | None = None) -> Link:
        """Play on for as long as nobody has to choose."""
        while action := self._automatic(link, given or []):
            link = _history.stepped(self._game, link, action, follows=True)
        return link

    def _automatic(self, link: Link, given: list[ChanceAction]) -> Action | None:
        phase = self._game._phase(link.state)
        if phase.kind is not TurnKind.CHANCE:
            return next((each for each in link.held if question(each) == phase.asks), None)
        draw = self._game.chance(phase)
        for action in given:
            if action.verb == phase.asks and draw._is_for(action):
                given.remove(action)
                return action
        if self._key is None:
            return None
        opening = link.opening
        return draw.sample(generator(self._key, opening.number, link.moment - opening.moment))

    def _cause(self) -> Link:
        return next(link for link in backwards(self._link) if not link.follows)

    def _at(self, link: Link) -> "Table":
        return object.__new__(Table)._fill(self._game, self._key, link)

    def _fill(self, game: AnyRules, key: str | None, link: Link) -> "Table":
        for name, value in zip(self.__slots__, (game, key, link), strict=True):
            object.__setattr__(self, name, value)
        return self

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Table is immutable: each move gives a new one.")

    def __getstate__(self) -> tuple[AnyRules, str | None, list[Entry]]:
        return self._game, self._key, _history.flattened(self._link)

    def __setstate__(self, state: tuple[AnyRules, str | None, list[Entry]]) -> None:
        game, key, entries = state
        self._fill(game, key, _history.rebuilt(game, entries))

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
        return f"<Table of {self._game.name}: {where}, {waiting}>"


def _key(seed: int | str | bytes | None, rolls: bool) -> str | None:
    if flag("rolls", rolls):
        return secrets.token_hex(32) if seed is None else key_of(seed)
    if seed is not None:
        raise UsageError("A table that rolls nothing has no use for a seed.")
    return None


def _steps(newest_first: Iterable[Link]) -> tuple[Action, ...]:
    return tuple(link.step._action for link in newest_first if link.step)[::-1]
