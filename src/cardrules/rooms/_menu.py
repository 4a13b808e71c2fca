"""What there is to choose before a game, as the table element's menu shows it."""

from cardrules._core.card_game import AnyGame
from cardrules._core.json_writing import Json
from cardrules._core.language import Message, Voice
from cardrules._games import GAMES, find_game
from cardrules._narration.games import words_of
from cardrules.rooms.games import stage_of

#: What the computer's players are called.
BOT_NAMES = (
    Message("Maple"),
    Message("Pine"),
    Message("Plum"),
    Message("Iris"),
    Message("Willow"),
    Message("Peony"),
    Message("Clover"),
)


def menu(lang: str) -> list[Json]:
    """Describe each game, with the options that a person may choose for it."""
    return [_entry(game, Voice(lang)) for game in map(find_game, GAMES)]


def _entry(game: AnyGame, say: Voice) -> Json:
    """Describe one game for the menu. Each option has its default, and the values it may take."""
    words = words_of(game)
    usual = game.options()
    options = [
        {
            "name": name,
            "label": say(words.options[name]),
            "explanation": say(explanation),
            "usual": getattr(usual, name),
            "values": sorted({getattr(each, name) for each in game.rules.every_option}),
        }
        for name, explanation in stage_of(game).explanations.items()
    ]
    return {
        "name": game.name,
        "title": say(game.title),
        "credit": say(words.credit),
        "primer": say(words.primer),
        "options": options,
        "races": stage_of(game).real_time,
    }
