"""The clauses' text and worked examples, from the data that the spec generates."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from cardrules._core.game import Game

Data = dict[str, Any]


def rulebook(game: Game) -> Data:
    return _read(game.name)


@cache
def _read(name: str) -> Data:
    text = (files(f"cardrules.{name}") / "_clauses.json").read_text(encoding="utf-8")
    data: Data = json.loads(text)
    return data


def clauses_of(game: Game) -> dict[str, Data]:
    """By id, in the rulebook's order."""
    return {each["id"]: each for part in rulebook(game)["sections"] for each in part["clauses"]}
