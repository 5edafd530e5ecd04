"""Makes a scenario ready to be merged with another device's changes to it."""

from collections.abc import Mapping
from typing import Any

from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.ui.editor.working_copy import Data, unused_name
from assistant.web.library.describe_changes import json_data


def as_merged(scenario: OgreScenario) -> Data:
    """Lays a scenario out so that each face of a die, and each figure of a kind, is merged by itself."""
    data = json_data(scenario)
    data["units"] = {kind: {} for kind in standard_rulebook().units} | data["units"]
    for plan in _reinforcements(data):
        plan["rolls"] = {f"on a {face}": force for face, force in enumerate(plan["rolls"], start=1)}
    return data


def from_merged(data: Data) -> OgreScenario:
    for plan in _reinforcements(data):
        plan["rolls"] = list(plan["rolls"].values())
    units = {kind: changes for kind, changes in data["units"].items() if changes}
    return OgreScenario.model_validate(data | {"units": units})


def _reinforcements(data: Data) -> list[Data]:
    return [plan for side in data["sides"] for plan in side["reinforcements"]]


def rename_clashing_ids(opened: OgreScenario, mine: OgreScenario, theirs: OgreScenario) -> OgreScenario:
    """Renames this player's new bridges and structures if another device has used the same ids."""
    data, others = json_data(mine), {each["id"]: each for each in _structures_and_bridges(json_data(theirs))}
    old = {each["id"] for each in _structures_and_bridges(json_data(opened))}
    for each in _structures_and_bridges(data):
        if each["id"] in old or others.get(each["id"], each) == each:
            continue
        taken = [*data["sides"], *_structures_and_bridges(data), *others.values()]
        renamed = {"id": unused_name(each["id"], [other["id"] for other in taken], "-"), "name": each["name"]}
        if each["name"] == others[each["id"]]["name"]:
            renamed["name"] = unused_name(each["name"][:75], [other["name"] for other in taken])
        # If a save is sent again because its reply was lost, the item is already there under its new id.
        twins = (
            other
            for other in others.values()
            if other["id"] not in old and other | renamed == each | renamed and other["id"] != each["id"]
        )
        renamed = next(twins, renamed)
        for objective in data["victory"]["figures"] if data["victory"] else ():
            if objective["of"] == each["id"]:
                objective["of"] = renamed["id"]
        each |= renamed
    return OgreScenario.model_validate(data)


def _structures_and_bridges(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [*data["board"]["structures"], *data["board"]["bridges"]]
