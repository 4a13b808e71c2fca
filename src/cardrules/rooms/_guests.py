"""A party's guests, and the names that they may take."""

import re
from collections.abc import Iterable
from unicodedata import category

from attrs import field, frozen

from cardrules._core.checks import MAX_NAME
from cardrules._core.errors import UsageError
from cardrules._core.language import LANGUAGES, Message, Voice
from cardrules._core.text import is_active
from cardrules.records._names import spelling

MOST_GUESTS = 40
KEPT = 600.0  # seconds for which a guest who has gone, or fallen silent, keeps their place
_LONGEST_NAME = 20
# Unicode's Default_Ignorable_Code_Point, and the blank Braille cell. They show nothing by
# themselves, but emoji and several scripts need some of them between other characters.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


@frozen
class Guest:
    """Someone who has given a name at a party."""

    key: str  #: Their browser made it up, and nobody else knows it.
    name: str
    sits: bool = True  #: Whether they want a seat in the next game.
    played: int = 0  #: The number of their last game.
    seen: float = field(default=0, eq=False)  #: When they last did anything, or ended a visit.


@frozen
class Claim:
    """A request to go on as a guest who is here already, from another browser."""

    number: int  #: Everyone sees it, so that nobody allows a stranger's in place of a friend's.
    key: str  #: Of the new browser.
    name: str  #: Of that guest.
    is_allowed: bool = False


def as_read(name: str) -> str:
    """Reduce a name to what a reader sees of it, in no particular case."""
    return spelling(_INVISIBLE.sub("", name))


def free_name(name: str, taken: Iterable[str]) -> str:
    """Tidy the name that a guest has typed. Refuse one that cannot be read, or told from others."""
    name = " ".join(name.split())
    shown = _INVISIBLE.sub("", name)
    # Anything will do but Unicode's combining marks (M), spaces (Z) and format characters (Cf).
    has_a_letter = any(category(char)[0] not in "MZ" and category(char) != "Cf" for char in shown)
    is_too_long = len(shown) > _LONGEST_NAME or len(name) > MAX_NAME
    if is_too_long or not has_a_letter or any(map(is_active, name)):
        raise UsageError(Message("A name has 1 to {most} letters.", most=_LONGEST_NAME))
    if as_read(name) in (as_read(Voice(lang)("you")) for lang in LANGUAGES):
        raise UsageError(Message("The table calls each player that. Please choose another name."))
    if as_read(name) in map(as_read, taken):
        raise UsageError(Message("Someone here has that name. Please choose another."))
    return name
