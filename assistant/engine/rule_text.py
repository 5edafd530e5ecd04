"""The words of a game's rules, and where each clause comes from."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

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
    standing: RuleSource
    text: str


@dataclass(frozen=True, slots=True)
class RuleTable:
    """A cell whose standing is not the table's says so itself. Every row is as long as `head`."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    standing: RuleSource


@dataclass(frozen=True, slots=True)
class RuleText:
    id: str
    title: str
    clauses: tuple[Clause, ...]
    tables: tuple[RuleTable, ...] = ()

    @property
    def standings(self) -> tuple[RuleSource, ...]:
        """Each standing once, in the order in which the clauses first have it."""
        return tuple(dict.fromkeys(clause.standing for clause in self.clauses))


def load_game_data(module: str, name: str) -> dict[str, Any]:
    """Reads `data/NAME.toml` from the package of the game that `module` belongs to."""
    package = ".".join(module.split(".")[:3])
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def parse_rule_texts(
    entries: Mapping[str, Any], tables: Mapping[str, tuple[RuleTable, ...]] | None = None
) -> dict[str, RuleText]:
    """By rule. Each entry has a `title`, and `clauses` that are pairs of a standing and a text."""
    return {
        rule: RuleText(
            rule,
            entry["title"],
            tuple(Clause(source, mark_lengths(text)) for source, text in entry["clauses"]),
            (tables or {}).get(rule, ()),
        )
        for rule, entry in entries.items()
    }
