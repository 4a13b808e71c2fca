"""The bots' names and difficulties, and making a bot from a name or a factory."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from cardrules._core.checks import one_of
from cardrules._core.errors import UsageError, quoted
from cardrules._core.language import Message
from cardrules.bots._bots import Bot, GreedyBot, RandomBot, SearchBot
from cardrules.bots.games._tactics import Failings

#: How well each difficulty plays. How quickly each reacts is `REACTION` in `rooms/_timing.py`.
DIFFICULTIES: dict[str, Callable[[], Bot]] = {
    "easy": partial(
        GreedyBot, Failings(wrong_side=0.3, red_for_deer=0.3, forgetting=0.6, impatience=0.5)
    ),
    "normal": partial(
        GreedyBot, Failings(wrong_side=0.1, red_for_deer=0.1, forgetting=0.15, impatience=0.3)
    ),
    "hard": partial(SearchBot, Failings(wrong_side=0.02, red_for_deer=0.02, impatience=0.1)),
}
BOTS: dict[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
    **DIFFICULTIES,
}


def create(name: str) -> Bot:
    """Make a bot: `random`, `greedy` or `search`; `easy`, `normal` or `hard`, which have human
    failings; or your own, as `module:Class`. That imports the module, so take no such name from
    someone you do not trust.
    """
    is_import_path = isinstance(name, str) and (":" in name or "." in name)
    if not is_import_path:
        return BOTS[one_of(Message("bot"), name, BOTS)]()
    try:
        bot: Bot = resolve_name(name)()
    except Exception as error:
        raise UsageError(f"Cannot make the bot {quoted(name)}: {error!r}") from error
    if not callable(getattr(bot, "choose", None)):
        raise UsageError(f"The bot {quoted(name)} has no method choose(view, log, legal, rng).")
    return bot


#: A name for `create`, or something that makes a bot.
BotSource = str | Callable[[], Bot]


def check_bot_source(source: BotSource) -> None:
    """Raise `UsageError` unless this is a bot's name, or something that can be called."""
    if isinstance(source, str):
        create(source)
    elif not callable(source):
        raise UsageError(f"Each game needs new bots: give a name or a class, not {quoted(source)}.")


def new_bot(source: BotSource) -> Bot:
    """Make a bot from its name or its factory."""
    return create(source) if isinstance(source, str) else source()
