"""Drawing a report as charts, with Matplotlib."""

import os
from pathlib import Path

from cardrules._core.checks import expect, one_of
from cardrules._core.errors import require
from cardrules._core.json_writing import Json


def check_plottable(path: str | os.PathLike[str]) -> None:
    """Check that Matplotlib is installed, and that the path is of a kind of picture."""
    expect(path, str | os.PathLike, "a file's path")
    require("simulation", "matplotlib")
    one_of("kind of picture", Path(path).suffix.lower(), (".png", ".svg", ".pdf"))


def plot(data: Json, path: str | os.PathLike[str]) -> None:
    """Save three charts of a report's JSON: the scores, the games' lengths, and how they ended."""
    check_plottable(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 3.6), layout="constrained")
    figure.suptitle(f"{data['game']}: {data['finished']:,} finished games")
    scores, lengths, endings = figure.subplots(1, 3)

    rows = [(bot["name"], bot) for bot in data["bots"]] + [("first player", data["first_player"])]
    rows += [(f"seat {seat}", each) for seat, each in enumerate(data["seats"])]
    for y, (_, each) in enumerate(rows):
        if each["score"] is None:  # no game finished
            continue
        margins = [[each["score"] - each["low"]], [each["high"] - each["score"]]]
        scores.errorbar(each["score"], y, xerr=margins, fmt="o", color="C0", capsize=3)
    scores.set_yticks(range(len(rows)), [name for name, _ in rows], parse_math=False)
    scores.axvline(0.5, color="grey", linestyle=":")
    scores.set(title="Score, with 95% interval", ylim=(len(rows) - 0.5, -0.5))

    lengths.bar([n for n, _ in data["round_counts"]], [games for _, games in data["round_counts"]])
    lengths.set(title="Length", xlabel=data["rounds"]["unit"], ylabel="games")

    # If one clause decided every game, the last moves tell more.
    ways = data["endings"] if len(data["endings"]) > 1 else data["last_moves"]
    endings.bar([*ways, "capped"], [*ways.values(), data["capped"]])
    endings.set(title="How games end", ylabel="games")
    figure.savefig(path, dpi=130)
