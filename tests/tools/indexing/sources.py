"""What the search of the rules is made from."""

import json
import re
import tomllib
from hashlib import sha256
from pathlib import Path

from cardrules._cli.search import Answer
from cardrules._core.language import prose
from cardrules_spec import RULEBOOKS

DOCS = Path(__file__).parents[3] / "docs"


def toml(name):
    return tomllib.loads((DOCS / "questions" / f"{name}.toml").read_text("utf-8"))


def questions(game):
    """Read a game's sample questions, keyed by the `Answer` to them."""
    keys = ((key.partition(" "), asked) for key, asked in toml(game).items())
    return {Answer(game, clause, int(ruling or 0)): asked for (clause, _, ruling), asked in keys}


def glossary(game):
    """Each term in either language, with its clause."""
    text = re.sub("<!--.*?-->", "", (DOCS / game / "glossary.md").read_text("utf-8"))
    for row in re.findall(r"^\| (.*?) \| (.*?) \|.*:([\w.-]+)` \|$", text, re.MULTILINE):
        for term in re.split("[,、]", f"{row[0]},{row[1]}"):
            yield term.strip(), row[2]


def in_both(*parts):
    """Give these pieces of prose in English and in Japanese."""
    return [prose(part, lang) for part in parts for lang in ("en", "ja")]


def texts():
    """For each answer, what is asked of it and what it says, in both languages."""
    found = {}
    for name, book in RULEBOOKS.items():
        asked, terms = questions(name), [*glossary(name)]
        for clause in book.clauses.values():
            said = [in_both(clause.statement)]
            said += [in_both(each.gap, each.choice) for each in clause.rulings]
            for ruling, sentences in enumerate(said):
                answer = Answer(name, clause.id, ruling)
                own = asked.pop(answer, {})
                titles = [] if ruling else in_both(clause.title)
                names = [] if ruling else [term for term, home in terms if home == clause.id]
                found[answer] = {
                    "asked": [*own.get("en", ()), *own.get("ja", ())],
                    "titles": titles,
                    "names": names,
                    "said": sentences,
                }
        assert not asked, f"There is no such clause or ruling: {[*asked]}"
    return found


def digest():
    """Hash the sources, so that a test can tell when the index is stale."""
    return sha256(json.dumps([[*texts().items()], toml("words")]).encode()).hexdigest()[:16]
