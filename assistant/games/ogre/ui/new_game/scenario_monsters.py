"""Finds where a scenario's copy of a monster differs from the library's, so players can choose one."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.engine.settings import value_at
from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.settings import changes_between
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, standard_rulebook
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.lineup import rules_for
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.setup.swap_monsters import swap_monsters
from assistant.games.ogre.ui.library.lookups import library_monsters
from assistant.web.context import service


@dataclass(frozen=True, slots=True)
class EditedMonster:
    """A monster whose stats in the library differ from the scenario's copy."""

    id: str
    in_scenario: MonsterKind
    in_library: MonsterKind
    uses_library: bool

    @property
    def field(self) -> str:
        return _field_for(self.id)

    @property
    def chosen(self) -> MonsterKind:
        return self.in_library if self.uses_library else self.in_scenario

    @property
    def changes(self) -> list[str]:
        """The differences from the scenario's copy to the library's, such as "Body: 60 → 90"."""
        standard = rules_as_dict(standard_rulebook())
        before, after = (
            standard | {"monsters": {self.id: kind.model_dump(mode="json")}}
            for kind in (self.in_scenario, self.in_library)
        )
        lines = []
        for setting, _ in changes_between(before, after):
            values = (value_at(rules, setting.place) for rules in (before, after))
            lines.append(f"{setting.label}: " + setting.change_in_words(*values))
        old, new = self.in_scenario.name, self.in_library.name
        return list(dict.fromkeys([f"Name: {old} → {new}"] * (old != new) + lines))


def _field_for(monster_id: str) -> str:
    return f"figures:{monster_id}"


def _uses_library(monster_id: str, copy: MonsterKind, fields: Mapping[str, str]) -> bool:
    if chosen := fields.get(_field_for(monster_id)):
        return chosen == "library"
    return service().library.is_earlier_version(MONSTERS, monster_id, copy)


def edited_monsters(scenario: OgreScenario, fields: Mapping[str, str]) -> dict[str, EditedMonster]:
    """Finds the scenario's monsters that differ from the library's. The form's `fields` say which plays.

    If they do not, the library's plays only if the scenario's copy is one of its earlier versions. Otherwise
    the two may share nothing but an id, as when the scenario came from a friend.

    A shipped monster cannot be edited, so a scenario's own stats for one are deliberate, and are left
    alone. So is a copy that the library has under another id, as it does after a clash of ids on import.
    """
    library = library_monsters() if scenario.monsters else {}
    return {
        key: EditedMonster(key, copy, library[key], _uses_library(key, copy, fields))
        for key, copy in scenario.monsters.items()
        if key not in standard_rulebook().monsters and key in library and copy not in library.values()
    }


def with_default_monsters(scenario: OgreScenario) -> OgreScenario:
    """Returns the scenario with the monsters that it gets when the players choose nothing."""
    newer = {key: each.chosen for key, each in edited_monsters(scenario, {}).items() if each.uses_library}
    return swap_monsters(scenario, rules_for(scenario, Setup(monsters=newer)), {}) if newer else scenario


def uses_edited_monster(scenario: OgreScenario) -> bool:
    """Whether one of the scenario's sides has a monster that differs from the library's."""
    edited = edited_monsters(scenario, {})
    return any(side.monster in edited for side in scenario.sides)
