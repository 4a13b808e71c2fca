"""What a value must meet beyond its types, as JSON Schema. `from_json` refuses the same."""

from collections import defaultdict
from functools import cache
from typing import get_args

from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json, is_array
from cardrules._core.values import option_values, sized_fields


@cache
def _player_counts(game: AnyGame) -> list[int]:
    return sorted({options.players for options in game.rules.every_option})


def longest(game: AnyGame, name: str, hint: object) -> tuple[int, ...]:
    """Give the most items that a field can have, and then that each of those can."""
    depth = 0
    while is_array(hint):
        hint = get_args(hint)[0]
        depth += 1
    return game.longest.get(name, (max(_player_counts(game)),) * depth)[:depth]


def on_options(game: AnyGame) -> Json:
    """Make the schema that allows only the options that a game can have.

    Flags are free. The numbers depend on one another, so their combinations are listed.
    """
    usual = option_values(game.options())
    numbers = [name for name, value in usual.items() if not isinstance(value, bool)]
    if not numbers:
        return {}
    *others, last = numbers
    allowed: dict[tuple[object, ...], dict[object, None]] = defaultdict(dict)
    for options in game.rules.every_option:
        allowed[tuple(getattr(options, name) for name in others)][getattr(options, last)] = None
    cases = []
    for values, lasts in allowed.items():
        fixed = {name: {"const": value} for name, value in zip(others, values, strict=True)}
        cases.append({"properties": {**fixed, last: {"enum": list(lasts)}}})
    return {"anyOf": cases}


def on_views(game: AnyGame) -> Json:
    """Make the schema that holds a view's seats and rows to its number of players."""
    by_seat, of_seats = sized_fields(game.view_type)
    cases = []
    for players in _player_counts(game):
        row = {"minItems": players, "maxItems": players}
        # A keyword is ignored where it does not suit the type, so this takes a seat, or some.
        seats = {"maximum": players - 1, "items": {"maximum": players - 1}}
        properties = {
            "options": {"properties": {"players": {"const": players}}},
            "turn": {"properties": {"seats": seats}},
            "outcome": {"properties": {"ranks": row | seats, "winners": seats}},
            **dict.fromkeys(by_seat, row),
            **dict.fromkeys(of_seats, seats),
        }
        cases.append({"properties": properties})
    return {"anyOf": cases}
