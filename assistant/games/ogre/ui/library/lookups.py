"""Looks up Ogre's scenarios, monsters, rule sets and force lists in the library, and saves force lists."""

from collections.abc import Mapping

from flask import abort

from assistant.games.ogre.file_kinds import FORCES, MONSTERS, RULE_SETS, ForceList, RuleSet
from assistant.games.ogre.rules.rulebook.stats import MonsterKind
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
