"""The text of a game's clauses and laws, from the data that the spec generates."""

import re
from typing import Any, TypedDict


class Clause(TypedDict):
    id: str
    title: str
    statement: str
    heading: str | None
    ours: bool
    rulings: list[dict[str, str]]
    examples: list[dict[str, Any]]


class Section(TypedDict):
    title: str
    introduction: str
    clauses: list[Clause]


class Rulebook:
    def __init__(self, data: dict[str, Any]) -> None:
        self.sections: list[Section] = data["sections"]
        self.clauses = {each["id"]: each for part in self.sections for each in part["clauses"]}
        self.laws: dict[str, dict[str, str]] = {each["id"]: each for each in data["laws"]}
        self.step_pattern: str = data["step pattern"]
        self.japanese: dict[str, str] = data["ja"]

    def prose(self, text: str, lang: str) -> str:
        """One of its texts in this language, without markup."""
        return re.sub("[*`]", "", self.japanese.get(text, text) if lang == "ja" else text)
