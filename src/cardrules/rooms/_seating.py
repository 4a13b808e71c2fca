"""Who sits where in a party's next game, and under which names."""

from collections.abc import Collection
from typing import Any, NamedTuple

from attrs import frozen

from cardrules._core.language import Voice
from cardrules._core.values import titles
from cardrules._games import find_game
from cardrules._table import Table
from cardrules.rooms._guests import MOST_GUESTS, Guest, as_read
from cardrules.rooms._menu import BOT_NAMES


class Settings(NamedTuple):
    """What was chosen when the party was opened."""

    game: str
    options: dict[str, Any]  # `players` is the least: the table grows if more friends sit down
    difficulty: str
    seconds: float | None
    lang: str  # of the bots' names
    reused: bool = False  # as a café's table is, by one group after another


@frozen
class Seating:
    """The plan for a party's next game."""

    settings: Settings
    guests: tuple[Guest, ...]
    waiting: tuple[Guest, ...]  # those of them who want a seat, and have not been gone for long
    present: Collection[str | None]
    table: Table | None  # the last game

    @property
    def most(self) -> int:
        """The most players that the game allows."""
        return int(find_game(self.settings.game).rules.every_option[-1].players)

    @property
    def seats(self) -> int:
        """How many seats the next game has."""
        fewest: int = find_game(self.settings.game).options(**self.settings.options).players
        return max(fewest, len(self.people()))

    def people(self) -> list[str]:
        """List the guests who get a seat, by name."""
        return [each.name for each in sorted(self.waiting, key=self._claim)[: self.most]]

    def names(self) -> list[str]:
        """Name each seat's player, bots too. Those who stay keep their order round the table."""
        people = self.people()
        before = self.table.names if self.table else ()
        taken = [as_read(each.name) for each in self.guests]
        usual = [*map(Voice(self.settings.lang), BOT_NAMES)]
        # Enough are left even if every guest has taken a bot's name.
        numbered = [f"{usual[0]} {n}" for n in range(2, MOST_GUESTS + 3)]
        bot_names = dict.fromkeys([*before, *usual, *numbered])
        bots = [name for name in bot_names if as_read(name) not in taken]
        # A bot that has earned a title stays if it can, or else everyone's would lapse.
        titled = [name for name in self._titled() if name in bots][: self.most - len(people)]
        names = people + titled
        names += [name for name in bots if name not in titled][: max(0, self.seats - len(names))]
        return [name for name in dict.fromkeys([*before, *names]) if name in names]

    def _claim(self, guest: Guest) -> tuple[bool, int, int]:
        """Give a guest's sort key for a seat: first those who are here, then those who have waited
        longest, then those who did best.
        """
        table = self.table
        rank = 0
        if table and table.outcome and guest.name in table.names:
            rank = table.outcome.ranks[table.names.index(guest.name)]
        return guest.key not in self.present, guest.played, rank

    def _titled(self) -> list[str]:
        """Name the last game's genius and fool."""
        if self.table is None:
            return []
        seats = titles(self.table.game.next_game(self.table.state)).values()
        return [self.table.names[seat] for seat in seats if seat is not None]
