"""Telling things in English or Japanese.

The English stands in the code, and its Japanese in `locale/ja/LC_MESSAGES/cardrules.po`. No
language is global, since two clients of one process may want different ones.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from os.path import dirname, join
from typing import TYPE_CHECKING

from attrs import frozen

from cardrules._core.text import escaped

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = ("en", "ja")
DOMAIN = "cardrules"
LOCALE = join(dirname(dirname(__file__)), "locale")
_RUN_TOGETHER = "{parts}"


class Message:
    """Words whose language is chosen later, by a `Voice`. `str` gives the English.

    `context` tells apart two messages with the same English.
    """

    def __init__(self, english: str, /, *, context: str = "", **values: object) -> None:
        self.english = english
        self.context = context
        self.values = values

    def __str__(self) -> str:
        return Voice()(self)


@frozen
class Seat:
    """A seat in a message, to be called by its player's name."""

    number: int
    opens_sentence: bool = False
    names: tuple[str, ...] = ()  # for a voice that knows none


def with_names(message: Message, names: tuple[str, ...]) -> Message:
    """Copy a message so that it calls its seats by these names, even in a nameless voice."""

    def named(value: object) -> object:
        match value:
            case Message():
                return with_names(value, names)
            case Seat(number, opens_sentence):
                return Seat(number, opens_sentence, names)
            case tuple():
                return tuple(map(named, value))
        return value

    values = {name: named(value) for name, value in message.values.items()}
    return Message(message.english, context=message.context, **values)


def joined(*parts: object) -> Message:
    """Run messages and text together into one message, with nothing between them."""
    return Message(_RUN_TOGETHER, parts=parts)


def listed(items: Iterable[object]) -> Message:
    """Make a message that lists one or more items, as in "a, b and c".

    Each comma and the "and" is a message of its own, so that it can be translated.
    """
    first, *others = items
    so_far = joined(first)  # the first item alone, as a message
    if not others:
        return so_far
    *middle, last = others
    for item in middle:
        so_far = Message("{items}, {next}", items=so_far, next=item)
    return Message("{items} and {last}", items=so_far, last=last)


@cache
def _catalogue(lang: str, domain: str = DOMAIN) -> "NullTranslations":
    """Load a language's translations. English needs no file."""
    import gettext

    return gettext.translation(domain, LOCALE, [lang], fallback=lang == "en")


def prose(text: str, lang: str) -> str:
    """Translate one of the spec's texts, such as a clause's statement, and drop its markup."""
    parts = _catalogue(lang, "rulebook").gettext(text).split("`")
    # Every second part is code, in which an asterisk means chance and is no markup.
    return "".join(part if at % 2 else part.replace("*", "") for at, part in enumerate(parts))


@frozen
class Voice:
    """A callable that turns messages into text for one reader.

    It has the reader's language, the players' names, and the seat to call "you".
    """

    lang: str = "en"
    names: tuple[str, ...] = ()
    you: int | None = None

    def __call__(self, text: str | Message, /, **values: object) -> str:
        """Tell a message, or English with `{fields}` for these values, in this voice."""
        if isinstance(text, str):
            return self._filled(_catalogue(self.lang).gettext(text), values)
        if text.context:
            template = _catalogue(self.lang).pgettext(text.context, text.english)
            return self._filled(template, text.values)
        return self(text.english, **text.values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Tell the singular or the plural form of a text, as suits `count`."""
        template = _catalogue(self.lang).ngettext(one, many, count)
        return self._filled(template, values | {"count": count})

    def _filled(self, template: str, values: dict[str, object]) -> str:
        if not values:
            return template
        return template.format_map({name: self._value(each) for name, each in values.items()})

    def _value(self, value: object) -> str:
        """Put a field's value into words. A tuple holds the parts of a `joined` message."""
        match value:
            case Message():
                return self(value)
            case Seat(number, opens_sentence, names):
                say = Voice(self.lang, self.names or names, self.you)
                return say.subject(number) if opens_sentence else say.who(number)
            case tuple():
                return "".join(map(self._value, value))
        return str(value)

    def who(self, seat: int) -> str:
        """Name a seat: "you", its player's name, or "seat 2"."""
        if seat == self.you:
            return self("you")
        if seat < len(self.names):
            return escaped(self.names[seat])
        return self("seat {seat}", seat=seat)

    @lru_cache(2**12)  # noqa: B019 (a voice is a small value, and is asked again at every move)
    def subject(self, seat: int) -> str:
        """Name a seat at the start of a sentence. A player's name keeps its own case."""
        if seat != self.you and seat < len(self.names):
            return self.who(seat)
        return self.who(seat).capitalize()

    def whose(self, seat: int) -> str:
        """Name a seat as an owner: "your", or "Ann's"."""
        return self("your") if seat == self.you else self("{who}'s", who=self.who(seat))

    @lru_cache(2**12)  # noqa: B019
    def title(self, seat: int) -> str:
        """Name a seat with its number, which steps need: "Ann (seat 2)"."""
        if seat == self.you or seat < len(self.names):
            return self("{who} (seat {seat})", who=self.subject(seat), seat=seat)
        return self.subject(seat)

    def join(self, items: Iterable[object]) -> str:
        """List items in this voice, as in "a, b and c"."""
        return self(listed(items))
