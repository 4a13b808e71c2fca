"""The errors that the library raises, and helpers for wording them.

Each error's `__module__` is where users import it from, since that is what a traceback shows.
"""

from collections.abc import Iterable
from importlib.util import find_spec

from cardrules._core.language import Message, joined

_LONGEST_QUOTE = 40  # characters


class CardRulesError(Exception):
    """The base of all our errors."""

    __module__ = "cardrules"

    def __init__(self, message: str | Message = "") -> None:
        super().__init__(str(message))
        self._message = joined(message)


def message_of(error: CardRulesError) -> Message:
    """Give what an error says, ready to be told in any language."""
    return error._message


class UsageError(CardRulesError, ValueError):
    """A bad argument, such as an unknown option or a seat that does not exist."""

    __module__ = "cardrules"


class BadValue(UsageError):
    """A `UsageError` whose `name` is the argument or option at fault."""

    __module__ = "cardrules"

    def __init__(self, message: str | Message, name: object = None) -> None:
        super().__init__(message)
        self.name = name


class NotationError(CardRulesError, ValueError):
    """Text that is no step of this game."""

    __module__ = "cardrules"


class IllegalAction(CardRulesError):
    """A step that may not be played. Its text gives away no secret.

    `clause` is the id of the clause that the step breaks, and `reason` says why, in English.
    """

    __module__ = "cardrules"

    clause: str
    reason: str

    def __init__(self, clause: str, reason: str | Message) -> None:
        super().__init__(Message(reason) if isinstance(reason, str) else reason)
        self.clause = clause
        self.reason = self.args[0]  # the English text
        self.args = (clause, self.reason)  # pickle calls the class with these

    def __str__(self) -> str:
        return f"{self.reason} [{self.clause}]"


def cited(error: CardRulesError) -> Message:
    """Give an error's message, followed by the clause that it names, if any."""
    if isinstance(error, IllegalAction):
        return joined(error._message, f" [{error.clause}]")
    return error._message


class SnapshotError(CardRulesError, ValueError):
    """Text that cannot be restored as a table. It says which line is at fault, and why."""

    __module__ = "cardrules"


class MissingExtra(CardRulesError, ImportError):
    """A library that this part needs is not installed."""

    __module__ = "cardrules"


def require(extra: str, *modules: str) -> None:
    """Raise `MissingExtra` unless these modules, which that extra installs, can be imported."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise MissingExtra(
            f"This needs {' and '.join(missing)}, from the extra '{extra}'. "
            f'In a clone of cardrules, run: pip install ".[{extra}]"'
        )


def quoted(value: object) -> str:
    """Show bad input in a form that is short and printable enough for a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_QUOTE else value[: _LONGEST_QUOTE - 1] + "…")
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    # Only the type: a state or an action would spill its secrets.
    return f"a value of type {type(value).__name__}"


def suggestion(word: object, known: Iterable[str]) -> Message | str:
    """Make a "Did you mean" sentence for a word that may be misspelt, or else ""."""
    from difflib import get_close_matches

    if not isinstance(word, str):
        return ""
    close = get_close_matches(word[:_LONGEST_QUOTE], list(known), n=1)
    return Message(" Did you mean '{word}'?", word=close[0]) if close else ""
