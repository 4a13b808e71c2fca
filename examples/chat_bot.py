"""A chat bot whose turns may take hours: python examples/chat_bot.py

It keeps nothing in memory. Each event reads the room from storage, changes it, and stores what is
new. Your chat service gives the four functions of `Chat`. Here they play in the terminal.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from cardrules import CardRulesError, Table
from cardrules.rooms import Room

A_DAY = 86400
WORDS: dict[str, object] = {"next": {"next": True}, "back": {"away": False}}


class Chat(NamedTuple):
    """One conversation. Handle its events one at a time."""

    load: Callable[[], str]
    append: Callable[[str], object]
    # To a seat in private: text, buttons, and the moment to hand back with the answer.
    send: Callable[[int, str, list[str], int], object]
    wake_at: Callable[[float], object]  # call `on_timer` then. An extra call does no harm


def start(chat: Chat, people: list[str], now: float) -> None:
    """Begin a game of Bakabakashika between these people and one bot."""
    table = Table("bakabakashika", players=len(people) + 1, names=[*people, "Maple"])
    publish(chat, None, Room(table, now, {len(people): "normal"}, A_DAY, bots_wait=True))


def on_message(chat: Chat, seat: int, text: str, at: int, now: float) -> None:
    """Play what someone has typed or pressed: a move's label, or one of the `WORDS`.

    `at` came with the chat message that they answered. Keep it in each button's payload.
    """
    on_timer(chat, now)  # in case the timer is late
    room = Room.restore(chat.load())
    message = WORDS.get(text) or {"step": text, "at": at}
    try:
        publish(chat, room, room.receive(seat, message, now))
    except CardRulesError as error:
        chat.send(seat, room.refusal(error, seat)["error"], [], at)


def on_timer(chat: Chat, now: float) -> None:
    """Let the bot move, or a question run out."""
    room = Room.restore(chat.load())
    publish(chat, room, room.tick(now))


def publish(chat: Chat, before: Room | None, room: Room) -> None:
    """Store a change, and only then tell each person what they saw of it."""
    chat.append(room.snapshot(since=before))
    for seat in range(room.table.options.players - 1):
        if before and not room.has_news(seat, before):
            continue
        news = room.news(seat, before.table.moment if before else 0, lang="en", board=True)
        lines = news["story"] + ([news["board"], news["prompt"]] if news["moves"] else [])
        buttons = ["back"] if news["seats"][seat]["away"] else [m["label"] for m in news["moves"]]
        if room.table.outcome:
            buttons = ["next"]
        if lines:
            chat.send(seat, "\n".join(lines), buttons, news["moment"])
    if room.due is not None:
        chat.wake_at(room.due)


def main() -> None:
    """Play one person against the bot, with a list for storage."""
    parts: list[str] = []
    alarms: list[float] = []
    moments: list[int] = []

    def send(seat: int, text: str, buttons: list[str], at: int) -> None:
        moments.append(at)
        print(text, *(f"  [{label}]" for label in buttons), sep="\n")

    chat = Chat(lambda: "".join(parts), parts.append, send, alarms.append)
    start(chat, ["Ann"], time.time())
    while True:
        while alarms and (wait := alarms.pop() - time.time()) < 10:
            time.sleep(max(0, wait))
            on_timer(chat, time.time())
        try:
            text = input("> ")
        except EOFError:
            return
        on_message(chat, 0, text, moments[-1], time.time())


if __name__ == "__main__":
    main()
