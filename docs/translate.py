"""Bring the Japanese catalogue up to date with the English: python docs/translate.py

New and changed sentences appear in it untranslated or fuzzy. Fill them in, and then run
`python -m tests.tools.translate`, since the library carries the clauses' Japanese too.
"""

import sys
import tempfile
from pathlib import Path

from babel.messages import pofile
from sphinx.cmd.build import build_main

DOCS = Path(__file__).parent
JAPANESE = DOCS / "locale" / "ja" / "LC_MESSAGES" / "cardrules.po"
sys.path[:0] = [str(DOCS / "_ext"), str(DOCS.parent)]


def main():
    from translations import needs_translating

    with tempfile.TemporaryDirectory() as out:
        build_main(["-Q", "-b", "gettext", str(DOCS), out])
        with Path(out, "cardrules.pot").open("rb") as file:
            english = pofile.read_po(file)
    for message in list(english):
        if not needs_translating(message.id):
            english.delete(message.id)
    with JAPANESE.open("rb") as file:
        japanese = pofile.read_po(file)
    japanese.update(english, update_creation_date=False)
    with JAPANESE.open("wb") as file:
        pofile.write_po(file, japanese, width=None, ignore_obsolete=True)
    print(sum(each.fuzzy or not each.string for each in japanese if each.id), "to translate")


if __name__ == "__main__":
    main()
