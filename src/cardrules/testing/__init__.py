"""The conformance suite, which tests any engine against the rules.

`cardrules conform` runs it on an engine in any language. For one in Python, this package has the
fixed `cases`, a state `machine` of random games, and Hypothesis strategies. The machine and the
strategies need the extra `conformance`.
"""

# `_suite` lists the random games and the fixed cases (`_cases`), which `_fitting` suits to what an
# engine has. Each is played on the engine, through `_client`, and on the library, until
# `_comparing` finds a difference. `_faults` shortens that and finds its clause, for `_report`.

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Case",
    "Engine",
    "EngineError",
    "cases",
    "histories",
    "machine",
    "options",
    "positions",
    "states",
]

if TYPE_CHECKING:
    from cardrules.testing._machine import machine
    from cardrules.testing._process import EngineError
    from cardrules.testing._python_cases import Case, cases
    from cardrules.testing._server import Engine
    from cardrules.testing._strategies import histories, options, positions, states
else:
    _HOMES = {
        "Case": "_python_cases",
        "cases": "_python_cases",
        "Engine": "_server",
        "EngineError": "_process",
        "machine": "_machine",
    }

    def __getattr__(name: str) -> object:
        """Load a public name when it is first used, since most of them need Hypothesis."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, '_strategies')}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
