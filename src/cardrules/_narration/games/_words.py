"""What a game hands over so that it can be told in English and in Japanese."""

from collections.abc import Callable, Mapping

from attrs import frozen

from cardrules._core.actions import Action
from cardrules._core.language import Message, Voice
from cardrules._core.values import Event


@frozen
class Words:
    credit: Message
    #: Enough of the rules to follow a game.
    primer: Message
    options: Mapping[str, Message]
    #: What a seat is being asked, by the turn's `asks`.
    prompts: Mapping[str, Message]
    card: Callable[[str, Voice], str]
    event: Callable[[Event, Voice], str]
    action: Callable[[Action, Voice], str]
    #: The events after which a story does well to show the table.
    pauses_at: tuple[type, ...]
    #: Whether a story reads better without this event.
    is_minor: Callable[[Event], bool]
