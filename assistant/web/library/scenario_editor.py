"""Opens and saves a scenario for the table editor and the map editor."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import render_template

from assistant.engine.game import SCENARIOS, Scenario
from assistant.engine.models import FrozenModel
from assistant.web.context import service
from assistant.web.library.describe_changes import FieldLabeller, json_data
from assistant.web.library.save_conflicts import EditConflict, merge_edits, save_edited, version_of
from assistant.web.library.unsaved_work import resumed_work

ScenarioT = TypeVar("ScenarioT", bound=Scenario)


class ScenarioSaveRequest(FrozenModel):
    """A request to save the scenario `id`, last seen at `version`. `choice` settles an EditConflict."""

    id: str | None = None
    version: str | None = None
    choice: str = ""


def id_and_version(scenario_id: str | None, scenario: Scenario | None) -> dict[str, Any]:
    """Returns the id and version for an editor to send back. A shipped scenario is saved as a new one."""
    if scenario_id is None or scenario is None or service().library.is_shipped(SCENARIOS, scenario_id):
        return {"id": None}
    return {"id": scenario_id, "version": version_of(scenario)}


def is_orphaned(scenario_id: str) -> bool:
    """Tells whether unsaved work is being resumed on a scenario that has since left the library."""
    return bool(resumed_work(SCENARIOS)) and scenario_id not in service().library.scenario_headings()


def save_scenario_edit(
    body: ScenarioSaveRequest,
    mine: ScenarioT,
    read_opened: Callable[[], ScenarioT | None],
    labeller: FieldLabeller,
    prepare: Callable[[ScenarioT, ScenarioT, ScenarioT], ScenarioT] | None = None,
) -> dict[str, Any]:
    """Saves a scenario. The reply has the `table` if another device's changes were merged. Raises Refusal.

    `prepare` takes the opened, edited and stored versions, and makes the edited one ready to merge.
    """

    def reconcile(theirs: ScenarioT) -> ScenarioT:
        if body.version in (None, version_of(theirs)):
            return mine
        opened = read_opened()
        ready = prepare(opened, mine, theirs) if prepare and opened else mine
        return merge_edits(opened, ready, theirs, body.choice, labeller)

    try:
        saved_id, saved = save_edited(SCENARIOS, body.id, mine, reconcile, body.choice)
    except EditConflict as conflict:
        return {
            "fault": conflict.message,
            "clash": render_template("library/save_conflict_dialog.html", clash=conflict),
        }
    return id_and_version(saved_id, saved) | ({} if saved == mine else {"table": json_data(saved)})
