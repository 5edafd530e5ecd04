"""The words of each rule, as read from data/, and where each clause comes from."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from assistant.games.ogre.rulebook import read_data

Standing = Literal["published", "hex", "house"]
STANDING_NAMES: dict[Standing, str] = {"published": "published", "hex": "hex game", "house": "house rule"}


@dataclass(frozen=True, slots=True)
class Clause:
    standing: Standing
    text: str


@dataclass(frozen=True, slots=True)
class RuleText:
    id: str
    title: str
    clauses: tuple[Clause, ...]

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Each standing once, in the order in which the clauses first have it."""
        return tuple(dict.fromkeys(clause.standing for clause in self.clauses))


@dataclass(frozen=True, slots=True)
class RuleTable:
    """A cell whose standing is not the table's says so itself. Every row is as long as `head`."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    standing: Standing


@cache
def rule_texts() -> dict[str, RuleText]:
    """By id, in the rulebook's order."""
    entries = {
        rule: entry
        for subject in ("combat", "movement", "scenarios")
        for rule, entry in read_data(f"rule_text/{subject}").items()
    }
    return {
        rule: RuleText(rule, entry["title"], tuple(Clause(*clause) for clause in entry["clauses"]))
        for rule, entry in sorted(entries.items(), key=lambda pair: (pair[0][:2] != "OG", int(pair[0][3:])))
    }
