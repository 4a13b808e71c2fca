"""A digest of the spec's behaviour: all that its `Referee` answers over some frozen games.

`frozen_games/GAME.jsonl` has one game to a line: its options, its steps, and some steps to try at
its end. They are copies of worked examples, tours and conformance failures. Nothing regenerates
them, and nothing here uses the library, so only a change in the spec's answers moves the digest.
"""

import json
from hashlib import sha256
from pathlib import Path

FROZEN_GAMES = Path(__file__).parent / "frozen_games"


def frozen_games(name):
    """Read each frozen game of this name, as its options, its steps and the steps to try."""
    for line in (FROZEN_GAMES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        options, steps, tried = json.loads(line)
        yield options, steps.split("; ") if steps else [], tried


def near_misses(step, players):
    """List steps that are one change away from this one. Some may be legal, or malformed."""
    who, *words = step.split()
    near = [[other, *words] for other in ("*", *map(str, range(players + 1)))]
    near += [[who, *words[:-1]], [who, *words, words[-1]]]
    if words[-1].isdigit():
        near += [[who, *words[:-1], str(number)] for number in range(9)]
    return [" ".join(each) for each in near]


def refusal(referee, step):
    """Give the clause that refuses a step, or "malformed", or `None` if it may be played."""
    try:
        return referee.refusal(step)
    except ValueError:  # not `Malformed` by name, since each copy of the spec has its own
        return "malformed"


def observation(referee, players):
    """Give all that a referee shows at present, less the order of legal steps and of a bag."""
    viewers = [*range(players), None]
    chance = referee.chance()
    return {
        "turn": referee.turn(),
        "legal": sorted(step for seat in range(players) for step in referee.legal(seat)),
        "chance": chance and chance | {"bag": sorted(chance["bag"])},
        "views": [referee.view(viewer) for viewer in viewers],
        "revealed": referee.reveal(),
        "events": [referee.events(viewer) for viewer in viewers],
        "outcome": referee.outcome(),
    }


def answers(new_referee, games):
    """Play the games, and yield what the referee answers along the way."""
    seen = set()  # many games begin alike, and each beginning is questioned only once
    for options, steps, tried in games:
        referee = new_referee(**options)
        players = len(referee.reveal()["hands"])
        for number, step in enumerate(steps):
            beginning = (*options.items(), *steps[: number + 1])
            is_new = beginning not in seen
            seen.add(beginning)
            if is_new:
                yield [refusal(referee, each) for each in near_misses(step, players)]
            if refusal(referee, step):
                yield f"{step} is refused"
                break
            referee.play(step)
            if is_new:
                yield observation(referee, players)
                yield [refusal(referee, each) for each in near_misses(step, players)]
        yield [refusal(referee, each) for each in tried]


def digest(new_referee, name):
    """Digest a referee's answers over one game's frozen games. `new_referee` takes the options."""
    running = sha256()
    for answer in answers(new_referee, frozen_games(name)):
        running.update(json.dumps(answer, sort_keys=True).encode())
    return running.hexdigest()[:16]
