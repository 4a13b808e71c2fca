import pickle
import shutil
import subprocess
import sys
from importlib.metadata import version
from math import prod
from pathlib import Path
from random import Random
from typing import get_args

import cardrules
from cardrules._narration.games import words_of
from cardrules.adapters.games import tensors_of
from cardrules_spec import RULEBOOKS

ROOT = Path(__file__).parent.parent


def test_only_what_is_required_is_loaded_from_outside_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); from cardrules import *; import cardrules._cli;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    foreign = {name for name in loaded if name[0] != "_"} - sys.stdlib_module_names
    assert foreign <= {
        "attr",
        "attrs",
        "cardrules",
        "cardrules_spec",
        "cattrs",
        "typing_extensions",
    }


def test_each_games_package_offers_the_whole_protocol(game):
    package = getattr(cardrules, game.name)
    functions = {name for name in vars(cardrules.Game) if name[0] != "_"} - {"name", "options"}
    assert functions | {"Options", "State", "View"} <= set(package.__all__)
    assert all(getattr(package, name) == getattr(game, name) for name in functions)


def classes_of(module, base):
    public = (getattr(module, name) for name in module.__all__)
    return {each for each in public if isinstance(each, type) and issubclass(each, base)}


def test_every_part_of_every_game_loads_and_fits(game):
    rules, options = game.rules, game.rules.every_option[0]
    phases = {phase for phase, _ in rules._transitions}
    assert phases == {*rules._choices, *rules._bags}
    package = getattr(cardrules, game.name)
    assert {*rules.notation.steps} == classes_of(package.actions, cardrules.Action)
    assert {*get_args(package.actions.AnyAction)} == {*rules.notation.players.values()}
    assert {*get_args(package.actions.Asks)} == {phase.asks for phase in phases}
    assert {*game.event_types} == classes_of(package.events, cardrules.Event)
    questions = {phase.asks for phase in rules._choices}
    assert {*words_of(game).prompts} == questions >= {*game.rules.questions}
    assert [*words_of(game).options] == rules.option_names
    assert {rules._asking_clauses[phase.asks] for phase in phases} <= set(
        RULEBOOKS[game.name].clauses
    )
    table = cardrules.Table(game, options, seed=0)
    view = table.view(0)
    assert game.layout.text(view) == str(view)
    assert game.knowledge(options, 0).history(Random(0)) == []
    size = sum(prod(part.shape) for part in tensors_of(game).layout(options))
    assert len(b"".join(tensors_of(game).encode(view))) == size


def test_games_and_their_functions_can_be_sent_to_another_process(game):
    assert pickle.loads(pickle.dumps([game, game.apply, game.view])) == [
        game,
        game.apply,
        game.view,
    ]


def test_the_version_and_the_help_load_no_game_and_only_some_commands_load_the_spec(tmp_path):
    code = (
        "import sys, cardrules._cli; cardrules._cli.parser().format_help();"
        "print(cardrules.__version__, *(f'cardrules.{g}' in sys.modules for g in cardrules.GAMES))"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert said == [version("cardrules"), *["False"] * len(cardrules.GAMES)]

    def loads_the_spec(*words):
        command = [sys.executable, "-X", "importtime", "-m", "cardrules", *words]
        done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=True)
        return b"cardrules_spec" in done.stderr

    assert not loads_the_spec("--help")
    assert not loads_the_spec("--version")
    assert not loads_the_spec("demo", "--seed", "1")
    assert not loads_the_spec("play", "babakobuta", "--seed", "1", "--save", "game.txt")
    for name in ("replay", "hint", "review"):
        assert not loads_the_spec(name, "game.txt", "--seat", "0")
    assert loads_the_spec("rules", "babakobuta")


def test_mypy_accepts_users_programs_and_finds_their_mistakes(tmp_path):
    """Each `type: ignore` in them marks an error that must be found, or it counts as unused."""
    programs = list((ROOT / "tests" / "typed").glob("*.py"))
    for path in programs:
        shutil.copy(path, tmp_path)
    command = [sys.executable, "-m", "mypy", "--strict", *(path.name for path in programs)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, len(programs)) == (0, 3), done.stdout
