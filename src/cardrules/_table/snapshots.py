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

    Each node's digest follows from the one before, or from the key, and is kept on the node.
    """
    lacking = list(takewhile(lambda each: not each.digest, backwards(node)))
    for each in reversed(lacking):
        before = each.previous and each.previous.digest
        each.digest = chained(before or json.dumps(key), change_of(each))
    return str(node.digest)


def written(key: Key, node: HistoryNode, since: tuple[Key, HistoryNode] | None) -> str:
    """Write a table as one part: the whole of it, or only how it differs from `since`.

    `since` is the key and the last node of the table that has been stored already.
    """
    check = digest(key, node)
    stored_digest = digest(*since) if since else None  # now every node of both has its digest

    # Walk both histories back until they meet. `kept` ends at the last change that they share.
    changes = []
    kept: HistoryNode | None = node
    stored = since[1] if since else None
    while kept and not (stored and stored.digest == kept.digest):
        if stored and stored.depth > kept.depth:
            stored = stored.previous
        else:
            changes.append(change_of(kept))
            kept = kept.previous

    part: dict[str, object] = {TABLE: FORMAT, "keep": kept.depth if kept else 0}
    keeps_all_stored = kept is not None and kept.digest == stored_digest
    if since and not keeps_all_stored:
        part["after"] = stored_digest
    if kept is None:
        part["key"] = key
    part |= {"changes": changes[::-1], "check": check}
    return compact(part) + "\n"
