"""What a test does as a server's client."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

from tests.support.command import COMMAND


def hear(client, wanted=lambda news: True):
    while not wanted(news := json.loads(client.recv(60))):
        pass
    return news


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never came true")


def to_move(server, paths):
    """The client that is asked, and its first legal move."""
    for client in [server.connect(paths[seat]) for seat in (0, 1)]:
        if (news := hear(client))["legal"]:
            return client, {"step": news["legal"][0], "at": news["moment"]}
    raise AssertionError("nobody is asked")


def is_played(client, move):
    client.send(json.dumps(move))
    return "error" not in hear(client, lambda news: news.get("moment") != move["at"])


def say(client, **message):
    client.send(json.dumps(message))


def as_guest(path, name):
    return f"{path}?guest={name:_<43}"


@contextmanager
def served(db, *arguments, **more):
    """`cardrules serve` on loopback, and its address. That is empty if it would not start."""
    command = [*COMMAND, "serve", "--db", db, "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **more) as process:
        try:
            yield process, re.sub("^http", "ws", process.stdout.readline().strip())
        finally:
            process.kill()
