import subprocess
import sys

import cardrules


def test_nothing_but_attrs_is_loaded_from_outside_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); from cardrules import *; import cardrules._cli;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    foreign = {name for name in loaded if name[0] != "_"} - sys.stdlib_module_names
    assert foreign == {"attr", "attrs", "cardrules"}


def test_each_games_package_offers_the_whole_protocol(game):
    package = getattr(cardrules, game.name)
    functions = {name for name in vars(cardrules.Game) if name[0] != "_"} - {"name", "options"}
    assert functions | {"Options", "State", "View"} <= set(package.__all__)
    assert all(getattr(package, name) == getattr(game, name) for name in functions)


USERS_PROGRAM = """
from collections.abc import Sequence
from random import Random

from cardrules import GAMES, Event, Game, PlayerAction, Table, babakobuta, bots, simulation

class Piggy:
    def choose(
        self, view: babakobuta.View, log: Sequence[tuple[Event, ...]],
        legal: Sequence[PlayerAction], rng: Random,
    ) -> PlayerAction:
        return legal[view.day % len(legal)]

game: Game = GAMES["babakobuta"]
table = Table(game)
pigs: tuple[int, ...] = babakobuta.view(table.state, 0).pigs
guess = bots.Beliefs(table.options, 0).sample_state(Random())
secret: bool = babakobuta.apply(guess, table.history[0]).options.secret_switch
simulation.simulate(game, [Piggy], 1)
wrong: str = babakobuta.turn(table.state).seats  # type: ignore[assignment]
"""


def test_a_users_program_checks_under_mypy_strict(tmp_path):
    (tmp_path / "mine.py").write_text(USERS_PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
