"""Everything that the library raises."""

from collections.abc import Iterable


class _Both(str):
    japanese: str


def both(english: str, japanese: str) -> str:
    """A message that a player may meet. It is the English, and knows its Japanese."""
    message = _Both(english)
    message.japanese = japanese
    return message


def japanese(message: object) -> str:
    """Of a message or an error; or the English, if there is no other."""
    if isinstance(message, CardRulesError):
        message = reason_of(message)
    return message.japanese if isinstance(message, _Both) else str(message)


def reason_of(error: Exception) -> str:
    """Like `str`, but it keeps the Japanese."""
    first = error.args[0] if len(error.args) == 1 else None
    return first if isinstance(first, _Both) else error.__str__()


def joined(*messages: str) -> str:
    return both("".join(messages), "".join(map(japanese, messages)))


class CardRulesError(Exception):
    """The base of all our errors."""


class UsageError(CardRulesError, ValueError):
    """A bad argument, such as an unknown option or a seat that does not exist."""


class NotationError(CardRulesError, ValueError):
    """Text that is no step of this game."""


class IllegalAction(CardRulesError):
    """A step that may not be played. Its text gives away no secret."""

    clause: str  #: The id of the clause that the step breaks.
    reason: str  #: Why, in an English sentence.

    def __init__(self, clause: str, reason: str) -> None:
        super().__init__(clause, reason)
        self.clause = clause
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} [{self.clause}]"


class SnapshotError(CardRulesError, ValueError):
    """Text that cannot be restored as a table. It says which line is at fault, and why."""


def quoted(value: object) -> str:
    """Bad input, made short and printable enough for a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:39] + "…")
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    # Only the type: a state or an action would spill its secrets.
    return f"a value of type {type(value).__name__}"


def suggestion(word: object, known: Iterable[str]) -> str:
    """The close of a message about a word that may be misspelt."""
    from difflib import get_close_matches

    close = get_close_matches(word[:40], list(known), n=1) if isinstance(word, str) else []
    return (
        both(f" Did you mean {close[0]!r}?", f"{close[0]!r} の間違いではありませんか？")
        if close
        else ""
    )
