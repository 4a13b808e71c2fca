"""Compiles the Japanese when the package is built, so that no compiled file is committed."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import astuple
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages import Catalog, mofile, pofile
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
MESSAGES = Path("locale", "ja", "LC_MESSAGES")
PACKAGE = ROOT / "src" / "cardrules"
SCRIPT = Path("web", "static", "table", "japanese.js")
OF_A_SCRIPT = "script"  # the context of a message that stands in JavaScript
_ID = re.compile(r" ?`[a-z.-]+`$")


class CompileJapanese(BuildHookInterface[Any]):
    """Adds the compiled catalogues to a wheel. An editable install gets them in the source tree."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            compile_into(PACKAGE)
            return
        scratch = Path(self._scratch.name)
        for path in compile_into(scratch):
            build_data["force_include"][str(scratch / path)] = f"cardrules/{path.as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def compile_into(package: Path) -> list[Path]:
    """Write the Japanese of the library, its scripts and the spec, and list the files."""
    messages = _read(PACKAGE / MESSAGES / "cardrules.po")
    scripts = {each.id: each.string for each in messages if each.context == OF_A_SCRIPT}
    files = {
        MESSAGES / "cardrules.mo": _compiled(messages),
        MESSAGES / "rulebook.mo": _compiled(_rulebook()),
        SCRIPT: f"export default {json.dumps(scripts, ensure_ascii=False, indent=2)};\n".encode(),
    }
    for path, data in files.items():
        (package / path).parent.mkdir(parents=True, exist_ok=True)
        (package / path).write_bytes(data)
    return list(files)


def _compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file)


def _rulebook() -> Catalog:
    """Take the spec's texts from the site's catalogue, where a clause's title ends with its id."""
    site = _read(ROOT / "docs" / MESSAGES / "cardrules.po")
    done = (each for each in site if each.id and each.string and not each.fuzzy)
    pairs = [(str(each.id), str(each.string)) for each in done]
    japanese = {_ID.sub("", english): _ID.sub("", text) for english, text in pairs} | dict(pairs)
    date = site.creation_date  # so that two builds give the same bytes
    catalogue = Catalog("ja", creation_date=date, revision_date=date, fuzzy=False)
    for english in _texts_of_the_spec():
        if english in japanese:
            catalogue.add(english, japanese[english])
    return catalogue


def _texts_of_the_spec() -> Iterator[str]:
    sys.path.insert(0, str(ROOT / "spec"))
    from cardrules_spec import RULEBOOKS

    for book in RULEBOOKS.values():
        for section in book.sections:
            yield from (section.title, section.introduction)
        for clause in book.clauses.values():
            yield from (clause.title, clause.statement)
            yield from (text for ruling in clause.rulings for text in astuple(ruling))
            yield from (example.story for example in clause.examples)
        yield from (step.meaning for step in book.grammar.steps)
        for law in book.laws:
            yield from (law.statement, law.established)
