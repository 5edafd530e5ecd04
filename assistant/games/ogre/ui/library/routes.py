"""Registers Ogre's library pages, and fetches its monsters, rule sets, forces and tables."""

from collections.abc import Mapping

from flask import Blueprint, abort

from assistant.games.ogre.file_kinds import FORCES, MONSTERS, RULE_SETS
from assistant.games.ogre.file_kinds import ForceList as ForceList
from assistant.games.ogre.file_kinds import RuleSet as RuleSet
from assistant.games.ogre.rules.rulebook.figures import MonsterKind
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.ui.library import house_rules_page, monster_editor
from assistant.games.ogre.ui.library.figure_form import grouped
from assistant.session import refuse_if_invalid
from assistant.storage.library.library import SCENARIOS
from assistant.web.context import service

blueprint = Blueprint("ogre_library", __name__)
blueprint.add_app_template_filter(grouped)
for pages in (monster_editor, house_rules_page):
    blueprint.register_blueprint(pages.blueprint)


def ogre_scenarios() -> dict[str, OgreScenario]:
    return service().library.all(SCENARIOS, OgreScenario)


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
