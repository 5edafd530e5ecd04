"""A rulebook as the rows that players read and change, each with its label, rule and standing."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from assistant.engine.models import KeyPath
from assistant.engine.rule_text import RuleSource
from assistant.engine.text import inches
from assistant.games.ogre.rules.rulebook.figures import read_data

RulesData = dict[str, Any]
PUBLISHED_MONSTER = "godzilla"
# In data/settings.toml this ends the label of each figure that is a length.
_IN_INCHES = " (inches)"


@dataclass(frozen=True, slots=True)
class Setting:
    """`subject` is the unit, terrain or monster that it belongs to, if any."""

    place: KeyPath
    chapter: str
    subject: str
    heading: str
    label: str
    rule: str
    standing: RuleSource
    is_length: bool

    @property
    def title(self) -> str:
        return f"{self.subject}: {self.label}" if self.subject else self.label


@cache
def settings_catalogue() -> dict[str, Any]:
    return read_data("settings")


def label_for(key: str) -> str:
    word: str = settings_catalogue()["words"].get(key) or key[:1].upper() + key[1:].replace("_", " ")
    return word


def value_at(figures: Any, place: KeyPath) -> Any:
    """None where there is no such place."""
    for step in place:
        if isinstance(figures, list) and isinstance(step, int):
            figures = figures[step] if step < len(figures) else None
        else:
            figures = figures.get(step) if isinstance(figures, dict) else None
    return figures


def settings_of(figures: RulesData, other: RulesData, spare_rows: int = 0) -> list[Setting]:
    """A list of rows, such as the combat table, is as long as in either set of figures, plus `spare_rows`."""
    settings = []
    for section in settings_catalogue()["sections"]:
        for owner, subject in _subjects(figures, section.get("each")):
            has_treads = value_at(figures, (*owner, "treads"))
            for pattern, (rule, standing, label) in section["rows"].items():
                for place, name in _places((*owner, *pattern.split(".")), figures, other, spare_rows):
                    settings.append(
                        Setting(
                            place,
                            section["chapter"],
                            subject,
                            section.get("heading", ""),
                            label.removesuffix(_IN_INCHES).format(name),
                            "OG-15" if rule == "OG-13" and has_treads else rule,
                            "house" if _is_ours(place) else standing,
                            label.endswith(_IN_INCHES),
                        )
                    )
    return settings


def _subjects(figures: RulesData, table: str | None) -> Iterator[tuple[KeyPath, str]]:
    if table is None:
        yield (), ""
        return
    place = tuple(table.split("."))
    for key, entry in (value_at(figures, place) or {}).items():
        name = entry.get("name") or label_for(key)
        yield (*place, key), name[0].upper() + name[1:]


def _places(
    pattern: KeyPath, figures: RulesData, other: RulesData, spare_rows: int
) -> list[tuple[KeyPath, str]]:
    if pattern[-1] != "*":
        return [(pattern, "")] if pattern[0] in figures else []
    place = pattern[:-1]
    table = value_at(figures, place)
    if isinstance(table, list):
        rows = max(len(table), len(value_at(other, place))) + spare_rows
        return [((*place, index), str(index + 1)) for index in range(rows)]
    return [((*place, key), label_for(key)) for key in table or ()]


def _is_ours(place: KeyPath) -> bool:
    is_our_monster = place[0] == "monsters" and place[1] != PUBLISHED_MONSTER
    return is_our_monster or ".".join(map(str, place)) in settings_catalogue()["house_figures"]


def changes_between(before: RulesData, after: RulesData) -> list[tuple[Setting, str]]:
    """Each setting that differs, with a line such as "Heavy tank: Attack: 4 → 5"."""
    changes = []
    for setting in settings_of(before, after) if before != after else ():
        old, new = value_at(before, setting.place), value_at(after, setting.place)
        if old != new:
            change = "redrawn" if setting.place[-1] == "outline" else _change(old, new, setting.is_length)
            changes.append((setting, f"{setting.title}: {change}"))
    return changes


def _change(old: Any, new: Any, is_length: bool = False) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        return "; ".join(f"{key.replace('_', ' ')} {_change(old.get(key), new.get(key))}" for key in keys)
    return f"{format_value(old, is_length)} → {format_value(new, is_length)}"


def format_value(value: Any, is_length: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return (
            ", ".join(f"{key.replace('_', ' ')} {format_value(inner)}" for key, inner in value.items())
            or "none"
        )
    if isinstance(value, list):
        return ", ".join(format_value(each, is_length) for each in value) or "none"
    if value is None:
        return "none"
    if is_length:
        return inches(value, 3)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
