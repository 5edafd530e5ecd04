"""Lists the values in Ogre's rulebook as editable settings, labelled from data/settings.toml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from assistant.engine.models import KeyPath
from assistant.engine.settings import Setting, SettingsCatalogue, changed_settings, value_at
from assistant.engine.text import capitalized
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.stats import Rulebook, read_data, standard_rulebook

RulesData = dict[str, Any]
PUBLISHED_MONSTER = "godzilla"


@cache
def settings_file() -> dict[str, Any]:
    return read_data("settings")


def label_for(key: str) -> str:
    """Returns what players call a key or a choice of the rulebook."""
    word: str = settings_file()["words"].get(key) or capitalized(key.replace("_", " "))
    return word


@cache
def _sections() -> list[tuple[KeyPath, list[Setting]]]:
    """Reads the sections of data/settings.toml: the table that each repeats over, if any, and its rows."""
    sections = []
    for section in settings_file()["sections"]:
        rows = [
            Setting(
                rule,
                label,
                source=source,
                is_length="length" in marks,
                change_words="redrawn" if key == "outline" else "",
                chapter=section["chapter"],
                heading=section.get("heading", ""),
                place=tuple(key.split(".")),
            )
            for key, (rule, source, label, *marks) in section["rows"].items()
        ]
        sections.append((tuple(section["each"].split(".")) if "each" in section else (), rows))
    return sections


class RulebookSettings(SettingsCatalogue):
    @classmethod
    def catalogue(cls) -> list[Setting]:
        """Lists each setting once. `*` in a key stands for every entry of a table, such as every unit.

        A monster's defaults are Godzilla's. Other keys with `*` have no default.
        """
        rules, settings = rules_as_dict(standard_rulebook()), []
        for table, rows in _sections():
            for row in rows:
                place = (*table, "*", *row.place) if table else row.place
                default = value_at(rules, (*table, PUBLISHED_MONSTER, *row.place) if table else place)
                settings.append(replace(row, default=default).in_model(Rulebook, place))
        return settings


def rulebook_settings(rules: RulesData, other: RulesData, spare_rows: int = 0) -> list[Setting]:
    """Lists the settings of one rulebook, with a separate setting for each entry that a `*` stands for.

    A list of rows, such as the combat table, is as long as in the longer rulebook, plus `spare_rows`.
    """
    settings = []
    for table, rows in _sections():
        for owner, subject in _subjects(rules, table):
            has_treads = value_at(rules, (*owner, "treads"))
            is_own = value_at(rules, (*owner, "like"))
            settings += [
                replace(
                    row,
                    place=place,
                    subject=subject,
                    label=row.label.format(name),
                    rule="OG-15" if row.rule == "OG-13" and has_treads else row.rule,
                    source="house" if is_own or _is_house_value(place) else row.source,
                )
                for row in rows
                for place, name in _expand_pattern((*owner, *row.place), rules, other, spare_rows)
            ]
    return settings


def _subjects(rules: RulesData, table: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Yields the key path and name of each entry of a table. With no table, yields the whole rulebook."""
    if not table:
        yield (), ""
        return
    for key, entry in (value_at(rules, table) or {}).items():
        name = entry.get("name") or label_for(key)
        yield (*table, key), capitalized(name)


def _expand_pattern(
    pattern: KeyPath, rules: RulesData, other: RulesData, spare_rows: int
) -> list[tuple[KeyPath, str]]:
    """Returns each key path that a pattern matches, with the name of the entry that its `*` stood for."""
    if pattern[-1] != "*":
        return [(pattern, "")] if pattern[0] in rules else []
    place = pattern[:-1]
    table = value_at(rules, place)
    if isinstance(table, list):
        rows = max(len(table), len(value_at(other, place))) + spare_rows
        return [((*place, index), str(index + 1)) for index in range(rows)]
    return [((*place, key), label_for(key)) for key in table or ()]


def _is_house_value(place: KeyPath) -> bool:
    is_our_monster = place[0] == "monsters" and place[1] != PUBLISHED_MONSTER
    return is_our_monster or ".".join(map(str, place)) in settings_file()["house_figures"]


def changes_between(before: RulesData, after: RulesData) -> list[tuple[Setting, str]]:
    """Returns each setting that differs between two rulebooks, with a line that describes the change."""
    return changed_settings(rulebook_settings(before, after), before, after) if before != after else []
