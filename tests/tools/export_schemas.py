"""Write the JSON Schemas that the docs publish: python -m tests.tools.export_schemas"""

import json
from pathlib import Path

from cardrules import GAMES, json_schema

PUBLISHED = Path(__file__).parents[2] / "docs" / "schemas"

if __name__ == "__main__":
    for name in GAMES:
        text = json.dumps(json_schema(name), indent=1, ensure_ascii=False)
        (PUBLISHED / f"{name}.json").write_text(text + "\n", encoding="utf-8")
