"""Saving from an editor of tables or maps, which two devices may have open at once."""

import hashlib
from typing import Any

from assistant.engine.game import SCENARIOS, Scenario
from assistant.engine.values import Value
from assistant.web.context import tables

CHANGED = (
    "Not saved: another device has changed this since you opened it. "
    "Tap again to keep both, with yours as a new one."
)


class BaseSaving(Value):
    """`version` is that of the scenario `id` as the editor last saw it."""

    id: str | None = None
    version: str | None = None


def _version_of(scenario: Scenario) -> str:
    return hashlib.sha256(scenario.model_dump_json().encode()).hexdigest()[:16]


def origin_of(scenario_id: str | None) -> dict[str, Any]:
    """What an editor sends back with a save. A shipped scenario is saved as a new one."""
    if scenario_id is None or tables().library.is_shipped(SCENARIOS, scenario_id):
        return {"id": None}
    return {"id": scenario_id, "version": _version_of(tables().scenario(scenario_id))}


def save_edited(scenario: Scenario, asked: BaseSaving) -> dict[str, Any]:
    """A save that is sent again, because its reply was lost, finds its own work there. Raises Refusal."""
    library = tables().library
    there = library.all(SCENARIOS, type(scenario)).get(asked.id or "")
    if there and asked.version and _version_of(there) not in (asked.version, _version_of(scenario)):
        return {"fault": CHANGED, "is_taken": True}
    return origin_of(library.save(SCENARIOS, scenario, scenario.title, asked.id if there else None))
