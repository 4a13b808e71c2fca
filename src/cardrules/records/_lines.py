"""A file's lines, sorted into games: each one's header, steps and comments."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from attrs import Factory, define

from cardrules._core.errors import UsageError, quoted, suggestion
from cardrules._core.language import Message
from cardrules._core.notation import plain
from cardrules._games import GAMES, find_game
from cardrules.records._record import REMARKS, NotText, RecordError
from cardrules.records._writing import HASHES
from cardrules.records.games._syntax import PASS

MAX_LINE = 20_000  # leaving its comment aside; eight long names, all in escapes, fit
KEYS = ("game", "format", "seat", "names", "result", *REMARKS)
COLON = re.compile("[:：]")
_MAX_KEYS = 100
_MAX_TITLE_LINES = 9
_SEARCHED_FOR_A_VERB = 500  # characters, at the start of a line
_LINE = re.compile("([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|\\Z)", re.DOTALL)
_HASH = re.compile(f"[{HASHES}]")
#: Among names, a hash is part of one if it is quoted, or as in "Player #2" and "C#".
_NAMES = re.compile(
    rf"""(?:"(?:[^"\\]|\\.)*+"|“[^“”]*+”|[^{HASHES}]|[{HASHES}](?=\d)|(?<=\S)[{HASHES}](?!\s+[^\s,、]))*+"""
)


class NumberedLine(NamedTuple):
    """A line of a file, or a piece of one, with the line's number from 1."""

    number: int
    text: str


@define
class GameLines:
    """One game's lines, sorted by kind. The header has each key's value."""

    header: dict[str, NumberedLine] = Factory(dict)
    steps: list[NumberedLine] = Factory(list)
    comments: list[NumberedLine] = Factory(list)
    #: Lines after its last step that are no steps, and stand above the next game's header.
    next_title: list[NumberedLine] = Factory(list)


def decoded(data: bytes, encoding: str | None, source: str) -> str:
    """Turn a file's bytes into text, or say on which line they are not text."""
    try:
        text = data.decode(encoding or "utf-8-sig")
        # UTF-16 with no byte-order mark may decode as UTF-8, but is then full of NULs.
        fault_at = text.find("\0")
        if fault_at < 0:
            return text
    except UnicodeError as error:
        fault_at = getattr(error, "start", 0)
    except (LookupError, ValueError):
        unknown = Message("Unknown encoding {encoding}.", encoding=quoted(encoding))
        raise UsageError(unknown) from None
    raise NotText(
        source,
        data.count(b"\n", 0, fault_at) + 1,
        Message(
            "This is not text in {encoding}. Save it as UTF-8, or name its encoding, such as "
            "shift_jis, cp1252 or utf-16: with --encoding, or encoding= in Python.",
            encoding=encoding or "UTF-8",
        ),
    )


def games_in(text: str, source: str) -> Iterator[GameLines]:
    """Yield each game's lines. A second `game:` line begins the next game.

    A *stray* line looks like neither a step nor a header line, and is held back. If a new header
    follows, it was that game's title, and becomes a comment. Otherwise it is added after all.
    """
    game = GameLines()
    stray: list[NumberedLine] = []
    for number, match in enumerate(_LINE.finditer(text), 1):
        content, comment = _without_comment(match[1])
        if len(content) > MAX_LINE:
            reason = Message(
                "This line is too long. The limit is {max_line} characters.", max_line=MAX_LINE
            )
            raise RecordError(source, number, reason)
        if plain(content).strip():
            line = NumberedLine(number, content)
            key = _key_of(content)
            if key == "game" and "game" in game.header:
                game.next_title = [*stray]
                yield game
                game = GameLines()
            has_a_key = key in _all_keys()
            if has_a_key and not game.header:
                game.comments += stray
                stray.clear()
            if not has_a_key and _may_be_a_title(line, key, game) and len(stray) < _MAX_TITLE_LINES:
                stray.append(line)
            else:
                for each in (*stray, line):
                    _add(game, each, source)
                stray.clear()
        if comment is not None:
            game.comments.append(NumberedLine(number, comment))
    for line in stray:
        _add(game, line, source)
    yield game


def _without_comment(line: str) -> tuple[str, str | None]:
    """Split a line into what it says, and its comment if it has one."""
    found = _HASH.search(line)
    if found is None:
        return line.strip(), None
    end = found.start()  # of what the line says
    key = _key_of(line[: min(end, MAX_LINE)])
    if key in REMARKS:  # a hash is part of its text, as in "Open #3"
        end = len(line)
    elif key == "names" and (names := _NAMES.match(line, 0, MAX_LINE + 1)):
        end = names.end()  # a name may hold a hash too
    comment = line[end + 1 :].strip() if end < len(line) else None
    return line[:end].strip(), comment


def _key_of(content: str) -> str | None:
    """Give a header line's key, or `None` for a step, which may have a colon after its seat."""
    before, *after = COLON.split(content, 1)
    if not after:
        return None
    key = re.sub(r"[\s-]+", "_", plain(before).strip())
    is_a_step = key not in _all_keys() and _has_a_verb(content)
    return None if is_a_step else key


def _may_be_a_title(line: NumberedLine, key: str | None, game: GameLines) -> bool:
    """Say whether a line looks like neither a mistyped step nor a mistyped header line.

    `key` is what stands before its colon, if it has one. `game` has the lines above it.
    """
    is_in_a_header = bool(game.header) and not game.steps
    words = plain(line.text).split()
    if is_in_a_header or _has_a_verb(line.text) or words[0] == "*":
        return False
    if game.steps and key is None and words[0].isdigit():  # a seat, and then a mistyped verb
        return False
    return not (key and _is_nearly_a_key(key))


def _is_nearly_a_key(key: str) -> bool:
    return bool(suggestion(key, _all_keys())) and not re.search(r"\d", key)


def _has_a_verb(content: str) -> bool:
    """Say whether any word but the first is a verb of either game."""
    words = re.split(r"[\s:,、]+", plain(content[:_SEARCHED_FOR_A_VERB]))
    return not _verbs().isdisjoint(words[1:])


@cache
def _all_keys() -> list[str]:
    """List the keys that a header may have, in either game."""
    return [*KEYS, *(name for game in map(find_game, GAMES) for name in game.rules.option_names)]


@cache
def _verbs() -> set[str]:
    """Give the verbs of both games, in every spelling."""
    notations = [find_game(name).rules.notation for name in GAMES]
    verbs = {PASS, *(step.verb for notation in notations for step in notation.steps)}
    return verbs | {
        word for each in notations for word, ours in each.japanese.items() if ours in verbs
    }


def _add(game: GameLines, line: NumberedLine, source: str) -> None:
    """Add a line to a game's steps or its header, or refuse a key that is out of place."""
    key = _key_of(line.text)
    if key is None:
        game.steps.append(line)
        return
    if key in game.header:
        reason = Message(
            "{key} was given already, on line {line}.",
            key=quoted(key),
            line=game.header[key].number,
        )
    elif game.steps and key in _all_keys() and key != "result":
        reason = Message("{key} belongs in the header, above the first step.", key=quoted(key))
    elif len(game.header) < _MAX_KEYS:
        game.header[key] = NumberedLine(line.number, COLON.split(line.text, 1)[1])
        return
    else:
        return  # drop it: with so many keys, an unknown one will be refused later
    raise RecordError(source, line.number, reason)
