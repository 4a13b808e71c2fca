"""A whole table as text, in parts that can be appended.

Each part is one line of JSON. It keeps the first `keep` changes that the lines above it hold, and
adds its own. `check` is a digest of the key and of every change up to there. A part that drops
changes on purpose, as after an undo, names in `after` the digest of the table that it replaces.
"""

import json
from itertools import takewhile

from cardrules._core.json_writing import to_json
from cardrules._core.values import option_values
from cardrules._table.history import HistoryNode, backwards
from cardrules._table.rolling import Key
from cardrules._table.snapshot_lines import FORMAT, TABLE, chained, compact
from cardrules.records._record import remarks


def change_of(node: HistoryNode) -> list[object]:
    """Write one change as a snapshot holds it."""
    if node.action:
        return ["followed" if node.follows else "played", to_json(node.action)]
    if node.held:
        return ["held", str(node.held[-1])]
    header = node.opening.header
    options = option_values(header.options)
    return ["opened", header.options.game, options, list(header.names), remarks(header)]


def digest(key: Key, node: HistoryNode) -> str:
    """Give the digest of a table. Equal tables, and only those, have equal digests.

    Each node's is worked out once.
    """
    for each in reversed([*takewhile(lambda each: not each.digest, backwards(node))]):
        before = each.previous and each.previous.digest
        each.digest = chained(before or json.dumps(key), change_of(each))
    return str(node.digest)


def written(key: Key, node: HistoryNode, since: tuple[Key, HistoryNode] | None) -> str:
    """Write a table as one part: the whole of it, or only how it differs from `since`."""
    check = digest(key, node)
    changes = []
    ours: HistoryNode | None = node
    theirs = since[1] if since and digest(*since) else None
    while ours and not (theirs and theirs.digest == ours.digest):
        if theirs and theirs.depth > ours.depth:
            theirs = theirs.previous
        else:
            changes.append(change_of(ours))
            ours = ours.previous
    part: dict[str, object] = {TABLE: FORMAT, "keep": ours.depth if ours else 0}
    if since and not (ours and ours.digest == digest(*since)):
        part["after"] = digest(*since)
    if ours is None:
        part["key"] = key
    part |= {"changes": changes[::-1], "check": check}
    return compact(part) + "\n"
