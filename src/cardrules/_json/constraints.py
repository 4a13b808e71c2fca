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
    """Give the greatest length of the field `name`, at each depth of the arrays in its `hint`.

    `(8, 5)` is up to 8 rows of up to 5, and a field that is no array gives `()`.
    """
    depth = 0
    while is_array(hint):
        hint = get_args(hint)[0]
        depth += 1
    one_for_each_seat = (max(_player_counts(game)),) * depth
    return game.longest.get(name, one_for_each_seat)[:depth]


def on_options(game: AnyGame) -> Json:
    """Make the schema that allows only the options that a game can have.

    Flags are free. The numbers depend on one another, so their combinations are listed.
    """
    defaults = option_values(game.options())
    numbers = [name for name, value in defaults.items() if not isinstance(value, bool)]
    if not numbers:
        return {}
    *others, last = numbers
    # By the values of the other numbers, those that the last may have, in a dict as an ordered set.
    allowed: dict[tuple[object, ...], dict[object, None]] = defaultdict(dict)
    for options in game.rules.every_option:
        values = tuple(getattr(options, name) for name in others)
        allowed[values][getattr(options, last)] = None
    cases = []
    for values, last_values in allowed.items():
        fixed = {name: {"const": value} for name, value in zip(others, values, strict=True)}
        cases.append({"properties": {**fixed, last: {"enum": list(last_values)}}})
    return {"anyOf": cases}


def on_views(game: AnyGame) -> Json:
    """Make the schema by which a view must suit its number of players.

    Each seat that it names must exist, and each field by seat must have one item for each.
    """
    by_seat, of_seats = sized_fields(game.view_type)
    cases = []
    for players in _player_counts(game):
        one_each = {"minItems": players, "maxItems": players}
        # This suits one seat or an array of them: JSON Schema ignores a keyword for another type.
        seats = {"maximum": players - 1, "items": {"maximum": players - 1}}
        properties = {
            "options": {"properties": {"players": {"const": players}}},
            "turn": {"properties": {"seats": seats}},
            "outcome": {"properties": {"ranks": one_each | seats, "winners": seats}},
            **dict.fromkeys(by_seat, one_each),
            **dict.fromkeys(of_seats, seats),
        }
        cases.append({"properties": properties})
    return {"anyOf": cases}
