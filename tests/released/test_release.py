"""What commit 672ba8c gave, every later one gives.

That commit's code made the files in `672ba8c/`. Never make them again, nor change what the other
modules here do: a failure is a broken promise to users.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from tests.released import games, surface

PINNED = Path(__file__).parent / "672ba8c"


def digests(group):
    return {
        aspect: sha256("\n".join(lines).encode()).hexdigest()[:16]
        for aspect, lines in games.transcripts(group).items()
    }


@pytest.mark.parametrize("kind", surface.KINDS)
def test_nothing_public_is_lost(kind):
    released = (PINNED / f"{kind}.txt").read_text(encoding="utf-8").splitlines()
    assert released
    assert sorted(set(released) - set(surface.KINDS[kind]())) == []


@pytest.mark.parametrize("group", games.GROUPS)
def test_seeded_tables_give_the_same(group):
    released, now = json.loads((PINNED / "games.json").read_text())[group], digests(group)
    assert now == released, "\n".join(
        f"see: python -m tests.released {group} {aspect}"
        for aspect in released
        if now[aspect] != released[aspect]
    )
