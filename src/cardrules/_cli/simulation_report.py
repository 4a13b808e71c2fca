"""Laying out a simulation's report as text, in either language."""

from collections.abc import Iterator

from cardrules._core.json_writing import Json
from cardrules._core.language import Voice
from cardrules._core.text import escaped, pad, width


def report_lines(data: Json, say: Voice) -> Iterator[str]:
    """Lay out a report's JSON as lines of text."""
    yield say(
        "{game}, {players} players: {finished} games finished, {capped} stopped by the step cap",
        game=data["game"],
        players=len(data["seats"]),
        finished=f"{data['finished']:,}",
        capped=f"{data['capped']:,}",
    ) + (say(", then interrupted") if data["interrupted"] else "")
    if not data["finished"]:
        return
    if data["option_games"]:
        yield from _options(data["option_games"], say)
    yield from _scores(data, say)
    rounds = _interval(data["rounds"], "mean", say, ".1f")
    yield ""
    if data["rounds"]["unit"] == "days":
        yield say("Days in a game: {mean}", mean=rounds)
    else:
        yield say("Calls in a game: {mean}", mean=rounds)
    yield say("Steps in a game: {mean}", mean=_interval(data["length"], "mean", say, ".1f"))
    for title, key in (
        (say("Decided by:"), "ending_shares"),
        (say("Last move:"), "last_move_shares"),
    ):
        yield from _table(title, [(name, _share(each, say)) for name, each in data[key].items()])
    if "clauses" in data:
        rows = [
            (clause, f"{_share(each, say)}, {each['times']:,}")
            for clause, each in data["clauses"].items()
        ]
        yield from _table(say("Games in which each clause took effect, and times in all:"), rows)


def _options(games: dict[str, int], say: Voice) -> Iterator[str]:
    never = say("0: these bots never came to it, so this run says nothing about it")
    rows = [(name, f"{count:,}" if count else never) for name, count in games.items()]
    return _table(say("Games in which each chosen option bore on play:"), rows)


def _scores(data: Json, say: Voice) -> Iterator[str]:
    rows = []
    for bot in data["bots"]:
        score, rank = _interval(bot, "score", say), _interval(bot["rank"], "mean", say, ".2f")
        rows.append((bot["name"], say("{score}, mean rank {rank}", score=score, rank=rank)))
    for seat, each in enumerate(data["seats"]):
        rows.append((say("seat {number}", number=seat), _interval(each, "score", say)))
    rows.append((say("first player"), _interval(data["first_player"], "score", say)))
    title = say("Scores, with 95% intervals. Beating every other seat is 1, and a draw is a half.")
    return _table(title, rows)


def _interval(estimate: dict[str, float], key: str, say: Voice, form: str = ".3f") -> str:
    """Format the estimate that is under this key, and its interval."""
    mean, low, high = (format(estimate[each], form) for each in (key, "low", "high"))
    return say("{mean} ({low} to {high})", mean=mean, low=low, high=high)


def _share(estimate: dict[str, float], say: Voice) -> str:
    return _interval(estimate, "share", say, ".1%")


def _table(title: str, rows: list[tuple[str, str]]) -> Iterator[str]:
    yield f"\n{title}"
    widest = max(width(escaped(name)) for name, _ in rows)
    for name, text in rows:
        yield f"  {pad(escaped(name), widest)}  {text}"
