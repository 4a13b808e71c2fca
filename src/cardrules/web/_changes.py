"""Sending the table element only what has changed since its last news.

Most of a table is as it was after any one move. The element's `changes.js` puts the news together.
"""

from typing import Any

_ABSENT = object()


def changes(old: Any, new: Any) -> object:
    """Describe how to turn some JSON data into other data, which differs from it.

    `[value]` replaces it, and `[]` removes it. An object gives the changes to some of its keys or,
    for an array that keeps its length, to some of its indexes.
    """
    kind = type(new)
    if kind is dict and type(old) is dict:
        found: dict[str, object] = {}
        for key, value in new.items():
            was = old.get(key, _ABSENT)
            if was != value:
                found[key] = changes(was, value)
        if old.keys() != new.keys():
            found.update((key, []) for key in old if key not in new)
        return found
    if kind is list and type(old) is list and len(old) == len(new):
        return {str(at): changes(was, new[at]) for at, was in enumerate(old) if was != new[at]}
    return [new]
