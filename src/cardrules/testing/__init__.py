"""The conformance suite, which tests any engine against the rules.

`cardrules conform` runs it on an engine in any language. For one in Python, this package also has
Hypothesis strategies and a state machine. Only those need the extra `conformance`.

`_suite` chooses the fixed cases (`_cases`) and the random games that suit an engine. Each is played
on the engine, through `_client`, and on the library, until `_comparing` finds a difference.
`_shrinking` shortens that, and `_report` tells of it.
"""

from typing import TYPE_CHECKING

__all__ = ["Engine", "histories", "machine", "options", "positions", "states"]

if TYPE_CHECKING:
    from cardrules.testing._server import Engine
    from cardrules.testing._strategies import histories, machine, options, positions, states
else:

    def __getattr__(name: str) -> object:
        """Load a public name when it is first used, since most of them need Hypothesis."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "Engine":
            from cardrules.testing import _server as home
        else:
            from cardrules.testing import _strategies as home
        return getattr(home, name)

    def __dir__() -> list[str]:
        return list(__all__)
