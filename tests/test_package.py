import pickle
import subprocess
import sys
from importlib.metadata import version
from math import prod
from random import Random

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


def test_every_part_of_every_game_loads_and_fits(game):
    rules, options = game.rules, game.steering.options[0]
    phases = {phase for phase, _ in rules._transitions}
    assert phases == {*rules._choices, *rules._bags}
    package = getattr(cardrules, game.name)
    assert {*rules.notation.steps} == {getattr(package.actions, n) for n in package.actions.__all__}
    public = [getattr(package.events, name) for name in package.events.__all__]
    assert {*game.event_types} == {each for each in public if issubclass(each, cardrules.Event)}
    questions = {phase.asks for phase in rules._choices}
    assert {*game.words.prompts} == questions >= {*game.steering.questions}
    assert [*game.words.options] == rules.option_names
    assert set(map(game.blame.asking, phases)) <= set(game.rulebook.clauses)
    assert game.rulebook.laws
    table = cardrules.Table(game, options, seed=0)
    view = table.view(0)
    assert game.pictures.text(view) == str(view)
    assert game.tactics.knowledge(options, 0).history(Random(0)) == []
    size = sum(prod(part.shape) for part in game.tensors.layout(options))
    assert len(b"".join(game.tensors.encode(view))) == size


def test_games_and_their_functions_can_be_sent_to_another_process(game):
    assert pickle.loads(pickle.dumps([game, game.apply, game.view])) == [
        game,
        game.apply,
        game.view,
    ]


def test_the_version_and_the_help_load_no_game():
    code = (
        "import sys, cardrules._cli; cardrules._cli.parser().format_help();"
        "print(cardrules.__version__, *(f'cardrules.{g}' in sys.modules for g in cardrules.GAMES))"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert said == [version("cardrules"), *["False"] * len(cardrules.GAMES)]


#: Each `type: ignore` marks an error that mypy must find, or `--strict` calls it unused.
MISWIRED = """
from cardrules._core.wiring import choose, on, roll
from cardrules.babakobuta import actions
from cardrules.babakobuta._rules import day, effects, legal, states

on(states.Drawing, actions.Draw, day.draw)
on(states.Drawing, actions.Draw, effects.peek)  # type: ignore[arg-type]
on(states.Peeking, actions.NoPeek, effects.peek)  # type: ignore[arg-type]
on(states.FirstSetting, actions.Set, day.set_as_second)  # type: ignore[arg-type]
choose(states.Drawing, legal.peeks)  # type: ignore[arg-type]
roll(states.Dealing, day.blind_bag)  # type: ignore[arg-type]
"""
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


def test_mypy_passes_a_users_program_and_fails_a_miswired_table(tmp_path):
    (tmp_path / "miswired.py").write_text(MISWIRED)
    (tmp_path / "mine.py").write_text(USERS_PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "mine.py", "miswired.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
