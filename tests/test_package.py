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
