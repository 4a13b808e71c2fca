"""Store what users of a release may have stored: python tests/tools/pin_release.py COMMIT

Run it once for each release, with that release's `src` first on PYTHONPATH. It writes
`tests/stored/COMMIT/`, where `expected.json` says how that release read each file and played on.
"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

from attrs import asdict

from cardrules import GAMES, Table, records
from cardrules._play_page.page import Page
from cardrules.rooms import Room
from cardrules.rooms._party import Party
from cardrules.rooms._party_snapshots import restored_party
from cardrules.rooms._seating import Settings
from cardrules.web._hosted import snapshot_of

SEED = 7
SETTINGS = {
    "pigs": ("babakobuta", {}),
    "pigs-secret": ("babakobuta", {"swap_steals_dream": True, "secret_switch": True}),
    "pigs-costly": ("babakobuta", {"dream_always_costs": True}),
    "deer": ("bakabakashika", {}),
    "deer-bomb": ("bakabakashika", {"players": 3, "bomb": True, "one_winner_per_call": True}),
    "deer-in-order": ("bakabakashika", {"players": 3, "scramble": False}),
    "deer-misdeclare": ("bakabakashika", {"players": 2, "caller_may_misdeclare": True}),
}


def played_on(table):
    """By a rule that depends on no generator and no bot, so that any release can repeat it."""
    for _ in range(40):
        if table.outcome:
            table = table.next_game()
        seat = table.turn.seats[0]
        legal = table.legal_actions(seat)
        table = table.play(seat, legal[table.moment % len(legal)])
    return table


def described(table):
    return [
        {
            "options": asdict(record.options),
            "names": list(record.names),
            "steps": "; ".join(map(str, record.steps)),
        }
        for record in table.records
    ]


def opened(path):
    if path.suffix == ".room":
        return Room.restore(path.read_text("ascii"), 0).table
    if path.suffix == ".party":
        return restored_party(path.read_text("ascii"), 0).table
    if path.suffix == ".jsonl":
        return Table.restore(path.read_text("ascii"))
    text = path.read_text("utf-8")
    if path.suffix == ".json":
        text = json.loads(text)["record"]
    return Table.from_records(records.loads(text), seed=SEED)


def match_in_progress(game, options):
    """Each table of one whole game and the start of the next."""
    rng = Random(SEED)
    players = GAMES[game].options(**options).players
    names = ["花子", 'Smith, "J" #2', "Zoë", "D"][:players]
    tables = [Table(game, seed=SEED, names=names, **options)]
    while len(tables[-1].history) < 12 or len(tables[-1].records) < 2:
        table = tables[-1]
        if table.outcome:
            tables.append(table.next_game())
        else:
            seat = rng.choice(table.turn.seats)
            tables.append(table.play(seat, rng.choice(table.legal_actions(seat))))
    return tables


def store_snapshots(tables, path):
    stored = [*tables[::5], tables[-1], tables[-1].undo()]
    parts = (each.snapshot(since) for since, each in zip([None, *stored], stored, strict=False))
    path.with_name(f"{path.name}-whole.jsonl").write_text(tables[-1].snapshot(), "ascii")
    path.with_name(f"{path.name}-appended.jsonl").write_text("".join(parts), "ascii")


def store_hosted(hosted, who, path):
    """A room's or a party's parts, as a server appends them, while its bots and clock play."""
    text = snapshot_of(hosted)
    changes = [lambda each: each.receive(who, {"away": True}, 0)]
    if isinstance(hosted, Party):
        changes[:0] = [
            lambda each: each.arrive(who, 0).receive(who, {"sit": "花子"}, 0),
            lambda each: each.receive(who, {"start": True}, 0),
        ]
    for change in [*changes, *[lambda each: each.tick(each.due or 0)] * 8]:
        hosted, stored = change(hosted), hosted
        text += snapshot_of(hosted, stored)
    path.write_text(text, "ascii")


def store_terminal_save(game, options, path):
    flags = []
    for name, value in options.items():
        flags.append(("--no-" if value is False else "--") + name.replace("_", "-"))
        if not isinstance(value, bool):
            flags.append(str(value))
    command = ["play", game, "--seed", str(SEED), "--seat", "1", "--difficulty", "easy"]
    subprocess.run(
        [sys.executable, "-m", "cardrules", *command, *flags, "--save", path],
        input=b"shikashi\n0\n0 1\n1\nn\n0\nquit\n",
        stdout=subprocess.DEVNULL,
        check=True,
    )


def store_page_save(game, options, table, path):
    """What the page's script puts in `localStorage`, once it has taken up this table."""
    settings = {"options": options, "difficulty": "hard", "timed": options.get("scramble", True)}
    request = {"op": "resume", "record": records.dumps(table.records), **settings}
    saved = json.loads(Page("en")(json.dumps(request)))["saved"]
    path.write_text(json.dumps(settings | saved), "utf-8")


def main(commit):
    folder = Path(__file__).parents[1] / "stored" / commit
    folder.mkdir()
    for name, (game, options) in SETTINGS.items():
        tables = match_in_progress(game, options)
        records.save(tables[-1].records, folder / f"{name}-record.txt")
        records.save(tables[0].records, folder / f"{name}-just-dealt.txt")
        store_terminal_save(game, options, folder / f"{name}-terminal.txt")
        store_page_save(game, options, tables[-1], folder / f"{name}-page.json")
        store_snapshots(tables, folder / name)
        store_hosted(Room(tables[-1], 0, {1: "easy"}, 30), 0, folder / f"{name}.room")
        party = Party(Settings(game, options, "easy", 30, "ja"))
        store_hosted(party, "k" * 43, folder / f"{name}.party")
    expected = {path.name: described(played_on(opened(path))) for path in sorted(folder.iterdir())}
    text = json.dumps(expected, indent=1, ensure_ascii=False)
    (folder / "expected.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
