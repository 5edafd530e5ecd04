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


@cache
def rule_texts() -> dict[str, RuleText]:
    """By id, in the rulebook's order."""
    return {
        rule: RuleText(rule, entry["title"], tuple(Clause(*clause) for clause in entry["clauses"]))
        for rule, entry in read_data("rule_text").items()
    }
