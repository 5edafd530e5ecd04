"""Looks up Ogre's scenarios, monsters, units and other files in the library, and saves force lists."""

from collections.abc import Mapping
from typing import Any

from flask import abort

from assistant.games.ogre.file_kinds import (
    COLLECTIONS,
    FORCES,
    MONSTERS,
    RULE_SETS,
    UNITS,
    Collection,
    ForceList,
    RuleSet,
)
from assistant.games.ogre.rules.rulebook.diff_rulebooks import as_a_copy
from assistant.games.ogre.rules.rulebook.own_kinds import MAX_OWN_KINDS, free_kind_id
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, UnitKind, standard_rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.session import refuse_if_invalid
from assistant.storage.library.library import SCENARIOS
from assistant.web.context import service


def ogre_scenarios() -> dict[str, OgreScenario]:
    """Returns the scenarios that have a battle in them, which leaves out the blank record sheets."""
    scenarios = service().library.all(SCENARIOS, OgreScenario)
    return {key: scenario for key, scenario in scenarios.items() if not scenario.is_blank_sheets}


def ogre_scenario(scenario_id: str) -> OgreScenario:
    """Returns an Ogre scenario, or answers 404 if the id is that of another game's scenario."""
    scenario = service().scenario(scenario_id)
    return scenario if isinstance(scenario, OgreScenario) else abort(404)


def library_monsters() -> dict[str, MonsterKind]:
    """Returns the shipped monsters, and then the players' own."""
    return service().library.all(MONSTERS, MonsterKind)


def library_kinds() -> dict[str, UnitKind]:
    """Returns the players' own kinds of unit, each by the id that it has in a game."""
    kinds: dict[str, UnitKind] = {}
    for file_id, kind in service().library.all(UNITS, UnitKind).items():
        if kind.like and len(kinds) < MAX_OWN_KINDS:
            kinds[free_kind_id(file_id, kinds)] = kind
    return kinds


def library_units() -> dict[str, dict[str, Any]]:
    """Returns the players' own kinds of unit, laid out as the `units` of a rule set, scenario or set-up."""
    return {key: as_a_copy(kind) for key, kind in library_kinds().items()}


def every_kind() -> dict[str, UnitKind]:
    """Returns the shipped kinds of unit, and those that the library's units, rule sets and scenarios add."""
    tables = [each.kinds for each in ogre_scenarios().values()] + [
        each.rulebook.units for each in rule_sets().values()
    ]
    added = {key: kind for kinds in tables for key, kind in kinds.items() if kind.like}
    return standard_rulebook().units | added | library_kinds()


def collections() -> dict[str, Collection]:
    """Returns the files of miniatures owned. The first is the one in use, and any others were imported."""
    found = service().library.all(COLLECTIONS, Collection)
    return {key: found[key] for key in sorted(found, key=lambda key: not key.startswith("my-collection"))}


def collection() -> dict[str, int] | None:
    """Counts the miniatures that the players own, by kind. Gives None if they have never entered them."""
    return next((dict(each.miniatures) for each in collections().values()), None)


def rule_sets() -> dict[str, RuleSet]:
    return service().library.all(RULE_SETS, RuleSet)


def force_lists() -> dict[str, ForceList]:
    return service().library.all(FORCES, ForceList)


def save_force(name: str, force: Mapping[str, int]) -> str:
    """Saves a force list and returns its id. It replaces any list of the same name. Raises Refusal."""
    with refuse_if_invalid("bad_force"):
        force_list = ForceList(name=name, force={kind: number for kind, number in force.items() if number})
    with service().library.write_lock():
        earlier = next((key for key, other in force_lists().items() if other.name == force_list.name), None)
        return service().library.save(FORCES, force_list, force_list.name, earlier)
