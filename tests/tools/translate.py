"""Bring the library's Japanese up to date with its English: python -m tests.tools.translate

New and changed messages appear in the `.po` file untranslated or fuzzy. Fill them in, and run this
again to compile them for an editable install. Any other install compiles its own.
"""

import ast
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from hatch_build import OF_A_SCRIPT, PACKAGE, compile_into

ROOT = Path(__file__).parents[2]
PO = ROOT / "src" / "cardrules" / "locale" / "ja" / "LC_MESSAGES" / "cardrules.po"
SOURCES = ("src/cardrules/**/*.py", "docs/_ext/*.py")
SCRIPTS = ("src/cardrules/web/static/**/*.js", "docs/_static/**/*.js")
#: By the name that is called, which of its arguments are English.
ENGLISH_IN = {
    "Message": slice(1),
    "say": slice(1),
    "self": slice(1),
    "plural": slice(2),
    "IllegalAction": slice(1, 2),
}


def messages_in(source):
    """Each one's English, as a pair if it has a plural, and its context."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = ast.unparse(call.func).rpartition(".")[2]
        texts = call.args[ENGLISH_IN.get(name, slice(0))]
        assert not any(isinstance(text, ast.JoinedStr) for text in texts), ast.unparse(call)
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            english = tuple(text.value for text in texts)
            contexts = (each.value.value for each in call.keywords if each.arg == "context")
            yield english if len(english) > 1 else english[0], next(contexts, None)


def updated():
    english = Catalog()
    for path in (path for pattern in SOURCES for path in sorted(ROOT.glob(pattern))):
        for text, context in messages_in(path.read_text("utf-8")):
            english.add(text, context=context, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    for path in (path for pattern in SCRIPTS for path in sorted(ROOT.glob(pattern))):
        place = (path.relative_to(ROOT).as_posix(), 0)
        found = extract_from_file(
            "javascript", path, {"say": None}, options={"parse_template_string": True}
        )
        for _, text, *_ in found:
            english.add(text, context=OF_A_SCRIPT, locations=[place])
    with PO.open("rb") as file:
        japanese = pofile.read_po(file)
    japanese.update(english, update_creation_date=False)
    return japanese


def untranslated(catalogue):
    def has_words(message):
        return all(message.string) if message.pluralizable else bool(message.string)

    return [each.id for each in catalogue if each.id and (each.fuzzy or not has_words(each))]


if __name__ == "__main__":
    japanese = updated()
    with PO.open("wb") as file:
        pofile.write_po(file, japanese, width=None, ignore_obsolete=True, include_lineno=False)
    compile_into(PACKAGE)
    print(len(untranslated(japanese)), "to translate")
