"""Reading the values of a record's `key: value` lines."""

import json
import re

from cardrules._core.errors import UsageError, quoted
from cardrules._core.language import Message, Voice
from cardrules._core.notation import plain, word_or_number
from cardrules._games import GAMES, find_game
from cardrules.records._record import FORMAT
from cardrules.records._writing import COMMAS

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MOST_RANKS = 99  # far more than any game has seats
#: One name and any comma after it. The name is a JSON string, or in curly quotes, or bare.
_NAME = re.compile(
    rf'\s*(?:(?P<json>"(?:[^"\\]|\\.)*")\s*|[“„](?P<curly>[^“”]*)[“”]\s*(?=[{COMMAS}]|$)|(?P<bare>[^{COMMAS}"][^{COMMAS}]*))'
    rf"(?P<comma>[{COMMAS}]|$)"
)


def option_value(text: str) -> object:
    """Read an option's value: a flag, a number, none, or else a word for the game to refuse."""
    word = plain(text).strip()
    return None if word in ("none", "null") else _WORDS.get(word, word_or_number(word))


def game_name(text: str) -> str:
    """Read a game's name. Its Japanese title will do, with or without the exclamations."""
    name = plain(text).strip()
    if name.isascii():
        return name
    said = _sounds(name)
    for game in map(find_game, GAMES):
        if said == _sounds(Voice("ja")(game.title)):
            return game.name
    return name


def _sounds(title: str) -> str:
    """Reduce a title to its kana, all as hiragana."""
    kana = re.findall("[ぁ-ヶ]", title)
    to_katakana = ord("ァ") - ord("ぁ")  # Unicode has both scripts in the same order
    hiragana = "".join(chr(ord(each) - to_katakana) if each >= "ァ" else each for each in kana)
    return hiragana.rstrip("っ")  # a last small tsu only exclaims


def format_number(text: str) -> int:
    """Read the format's number, and refuse one that is newer than ours."""
    version = option_value(text)
    if type(version) is int and version > FORMAT:
        raise UsageError(
            Message(
                "This record is in format {version}, which is newer than this version of "
                "cardrules can read (format {format}). Please upgrade cardrules.",
                version=version,
                format=FORMAT,
            )
        )
    if type(version) is not int or version < 1:
        raise UsageError(
            Message("format must be a whole number from 1, not {text}.", text=quoted(text.strip()))
        )
    return version


def names(text: str) -> list[str]:
    """Read a list of names with commas between them, each bare or in quotes."""
    found = []
    at = 0
    more = True
    while more:
        match = _NAME.match(text, at)
        if match is None or (match["bare"] or "").lstrip().startswith('"'):
            raise UsageError(
                Message(
                    'Write names with commas between them. One that holds a comma or a " is '
                    "written in double quotes, as in JSON."
                )
            )
        try:
            if match["json"]:
                found.append(json.loads(match["json"]))
            else:
                found.append(match["curly"] or (match["bare"] or "").strip())
        except ValueError:
            raise UsageError(
                Message("The quoted name {name} is not valid JSON.", name=quoted(match["json"]))
            ) from None
        at = match.end()
        more = bool(match["comma"])
    return found


def ranks(text: str) -> tuple[int | str, ...]:
    """Read a result, which is each seat's rank."""
    found = tuple(map(word_or_number, plain(text).replace(",", " ").split()))
    if not found or len(found) > _MOST_RANKS or any(isinstance(rank, str) for rank in found):
        raise UsageError(
            Message(
                "result lists each seat's rank, as in '1 0'; not {text}.", text=quoted(text.strip())
            )
        )
    return found


def remark(text: str) -> str:
    """Read a remark: the text as it stands, unless it is a whole JSON string."""
    text = text.strip()
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        return text
