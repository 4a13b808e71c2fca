"""A whole table as text, in parts that can be appended.

Each part is one line of JSON. It keeps the first `keep` changes that the lines above it hold, and
adds its own. `check` is a digest of the key and of every change up to there.
"""

import json
from functools import reduce
from hashlib import sha256
from itertools import accumulate, takewhile
from typing import Any

from cardrules._core.checks import expect, within
from cardrules._core.errors import CardRulesError, SnapshotError, UsageError
from cardrules._core.values import old_defaults, option_values
from cardrules._games import find_game
from cardrules._table.answers import answered
from cardrules._table.history import Link, backwards, opened, stepped
from cardrules._table.rolling import Key
from cardrules.records._record import Record, remarks

FORMAT = 2
MAX_SIZE = 32 * 2**20  # characters, which are all ASCII


def limited(text: str) -> str:
    if len(text) > MAX_SIZE:
        raise SnapshotError(f"A snapshot may be {MAX_SIZE // 2**20} MiB at most.")
    return text


def change_of(link: Link) -> list[object]:
    if link.action:
        return ["followed" if link.follows else "played", str(link.action)]
    if link.held:
        return ["held", str(link.held[-1])]
    header = link.opening.header
    options = option_values(header.options)
    return ["opened", header.options.game, options, list(header.names), remarks(header)]


def _changed(link: Link | None, change: list[Any]) -> Link:
    match change:
        case ["opened", str(name), dict(values), list(names), dict(texts)]:
            game = find_game(name)
            options = game.options(**{**old_defaults(game.options()), **values})
            return opened(link, Record(options, (), tuple(names), **texts))
        case ["played" | "followed" as how, str(step)] if link:
            return stepped(link, link.opening.game.parse(step), follows=how == "followed")
        case ["held", str(step)] if link:
            return answered(link, int(step.split()[0]), step, None)
    raise UsageError("One of its changes is of no known form.")


def _digest(before: str, change: object) -> str:
    return sha256(f"{before} {json.dumps(change, sort_keys=True)}".encode()).hexdigest()[:32]


def digest(key: Key, link: Link) -> str:
    """Equal tables, and only those, have equal digests. Each link's is worked out once."""
    for each in reversed([*takewhile(lambda each: not each.digest, backwards(link))]):
        before = each.previous and each.previous.digest
        each.digest = _digest(before or json.dumps(key), change_of(each))
    return str(link.digest)


def written(key: Key, link: Link, since: tuple[Key, Link] | None) -> str:
    check = digest(key, link)
    changes = []
    ours: Link | None = link
    theirs = since[1] if since and digest(*since) else None
    while ours and not (theirs and theirs.digest == ours.digest):
        if theirs and theirs.depth > ours.depth:
            theirs = theirs.previous
        else:
            changes.append(change_of(ours))
            ours = ours.previous
    part = {"cardrules-snapshot": FORMAT, "keep": ours.depth if ours else 0}
    rest = {**({} if ours else {"key": key}), "changes": changes[::-1], "check": check}
    return json.dumps(part | rest, separators=(",", ":")) + "\n"


def read(text: str) -> tuple[Key, Link]:
    key = None
    links = list[Link]()
    old_checks = list[str]()
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        try:
            key = _read_part(line, key, links, old_checks) if line.strip() else key
        except (CardRulesError, ValueError, TypeError, LookupError) as error:
            why = error if isinstance(error, CardRulesError) else "It has been altered."
            above = " The lines above it restore the table as it was then." if number > 1 else ""
            raise SnapshotError(f"Line {number} of the snapshot: {why}{above}") from None
    if not links:
        raise SnapshotError("The snapshot is empty.")
    return key, links[-1]


def _read_part(line: str, key: Key, links: list[Link], old_checks: list[str]) -> Key:
    try:
        part = json.loads(line)
        version = part["cardrules-snapshot"]
    except (ValueError, RecursionError, TypeError, KeyError):
        ours = '{"cardrules-snapshot"'.startswith(line.strip()[:21])
        raise UsageError("It is cut short, or altered." if ours else "It is no snapshot.") from None
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise UsageError("Its format is not 1 or 2. If it is newer, please upgrade cardrules.")
    keep = within("keep", part["keep"], 0)
    if keep > len(links):
        raise UsageError("It continues lines that are missing.")
    del links[keep:]
    key = key if keep else part["key"]
    expect(key, str | None, "a key")
    before = json.dumps(key)
    if keep:
        # Format 1 left some options out, so its digests follow from its text, not from the table.
        before = old_checks[keep - 1] if version == 1 else digest(key, links[-1])
    # Before anything is played, so that an altered step is called that, and not illegal.
    if reduce(_digest, part["changes"], before) != part["check"]:
        raise UsageError("It has been altered, or does not follow from the lines above it.")
    if version == 1:
        old_checks[keep:] = list(accumulate(part["changes"], _digest, initial=before))[1:]
    for change in part["changes"]:
        links.append(_changed(links[-1] if links else None, change))
    return key
