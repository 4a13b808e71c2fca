"""Libraries that come with an extra."""

from importlib.util import find_spec

from cardrules._core.errors import CardRulesError


class MissingExtra(CardRulesError, ImportError):
    """A library that this part needs is not installed."""


def require(extra: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise MissingExtra(
            f"This needs {' and '.join(missing)}, from the extra '{extra}'. "
            f'In a clone of cardrules, run: pip install ".[{extra}]"'
        )
