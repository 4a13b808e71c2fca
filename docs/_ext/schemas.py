"""Writes each game's JSON Schema into `docs/schemas`, from where the site offers it."""

import json
from pathlib import Path

from cardrules import GAMES, json_schema


def write(app):
    folder = Path(app.srcdir, "schemas")
    folder.mkdir(exist_ok=True)
    for name in GAMES:
        text = json.dumps(json_schema(name), indent=1, ensure_ascii=False)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")


def setup(app):
    app.connect("builder-inited", write)
    return {"parallel_read_safe": True}
