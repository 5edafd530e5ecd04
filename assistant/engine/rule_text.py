"""Holds the text of a game's rules, with the source of each clause, such as published or house rule."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

from assistant.engine.game_info import GameInfo
from assistant.engine.text import mark_lengths

RuleSource = Literal["published", "hex", "sourced", "house"]
RULE_SOURCE_NAMES: dict[RuleSource, str] = {
    "published": "published",
    "hex": "hex game",
    "sourced": "other source",
    "house": "house rule",
}


@dataclass(frozen=True, slots=True)
class Clause:
    source: RuleSource
    text: str


@dataclass(frozen=True, slots=True)
class RuleTable:
    """A table shown in a rule's text, with its source. A cell that has another source says so itself."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    source: RuleSource


@dataclass(frozen=True, slots=True)
class RuleText:
    id: str
    title: str
    clauses: tuple[Clause, ...]
    tables: tuple[RuleTable, ...] = ()

    @property
    def sources(self) -> tuple[RuleSource, ...]:
        """Lists the sources of the clauses, each once, in order."""
        return tuple(dict.fromkeys(clause.source for clause in self.clauses))


def load_game_data(module: str, name: str) -> dict[str, Any]:
    """Reads `data/NAME.toml` from the package of the game that `module` belongs to."""
    package = ".".join(module.split(".")[:3])
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def parse_rule_texts(
    entries: Mapping[str, Any], tables: Mapping[str, tuple[RuleTable, ...]] | None = None
) -> dict[str, RuleText]:
    """Makes rule texts, by id, from entries with a `title` and `clauses` that pair a source with a text."""
    return {
        rule: RuleText(
            rule,
            entry["title"],
            tuple(Clause(source, mark_lengths(text)) for source, text in entry["clauses"]),
            (tables or {}).get(rule, ()),
        )
        for rule, entry in entries.items()
    }


def by_subject(info: GameInfo, texts: Mapping[str, RuleText]) -> dict[str, list[RuleText]]:
    """Groups a game's rules under the headings in its `data/rule_subjects.toml`, if it has that file."""
    has_file = (info.path / "data" / "rule_subjects.toml").exists()
    subjects = load_game_data(info.package, "rule_subjects") if has_file else {}
    left = dict(texts)
    groups = {subject: [left.pop(rule) for rule in rules.split()] for subject, rules in subjects.items()}
    return groups | {"Other rules" if groups else "All rules": list(left.values())} if left else groups
