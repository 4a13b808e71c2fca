"""Finding out whether an option made any difference to a game."""

from cardrules._core.errors import IllegalAction
from cardrules._core.values import Options, option_values
from cardrules.records import Record


def chosen_options(options: Options) -> list[str]:
    """Name each option that turns a rule on or off, and is not at its default."""
    defaults = option_values(type(options)())
    return [
        name
        for name, value in option_values(options).items()
        if isinstance(value, bool) and value != defaults[name]
    ]


def bore_on_play(name: str, record: Record) -> bool:
    """Say whether a game would have differed with this option at its default.

    It differs if one of its steps is refused, or leads to another turn or to other events.
    """
    game, options = record.game, record.options
    values = option_values(options)
    other = game.start(game.options(**values | {name: not values[name]}))
    for action, step in zip(record.steps, record.replay(), strict=True):
        try:
            other_step = game.step(other, action)
        except IllegalAction:
            return True
        other = other_step.state
        if game.turn(other) != game.turn(step.state):
            return True
        if any(other_step.events(seat) != step.events(seat) for seat in range(options.players)):
            return True
    return False
