"""Opens and saves a scenario for the table editor and the map editor."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import render_template, request

from assistant.engine.game import SCENARIOS, Scenario
from assistant.engine.models import FrozenModel
from assistant.web.context import service
from assistant.web.library.describe_changes import FieldLabeller, json_data
from assistant.web.library.save_conflicts import EditConflict, as_a_copy, merge_edits, save_edited, version_of
from assistant.web.library.unsaved_work import resumed_work

ScenarioT = TypeVar("ScenarioT", bound=Scenario)


class ScenarioSaveRequest(FrozenModel):
    """A request to save the scenario `id`, last seen at `version`. `choice` settles an EditConflict."""

    id: str | None = None
    version: str | None = None
    choice: str = ""


def open_scenario(
    scenario_id: str, find: Callable[[str], ScenarioT]
) -> tuple[dict[str, Any], ScenarioT] | None:
    """Gives the id and version for an editor to send back, and the scenario. Gives None for a blank one.

    A shipped scenario opens as a copy with no id, and so does the one that `from` names when the id is "new".
    """
    source, library = request.args.get("from") if scenario_id == "new" else scenario_id, service().library
    # Unsaved work may be resumed on a scenario that has since left the library.
    if not source or (resumed_work(SCENARIOS) and source not in library.scenario_headings()):
        return None
    scenario = find(source)
    if scenario_id == "new" or library.is_shipped(SCENARIOS, source):
        return {"id": None}, as_a_copy(SCENARIOS, scenario)
    return {"id": source, "version": version_of(scenario)}, scenario


def save_scenario_edit(
    body: ScenarioSaveRequest,
    mine: ScenarioT,
    read_opened: Callable[[], ScenarioT | None],
    labeller: FieldLabeller,
    prepare: Callable[[ScenarioT, ScenarioT, ScenarioT], ScenarioT] | None = None,
    write: Callable[[ScenarioT], Any] = json_data,
    read: Callable[[Any], ScenarioT] | None = None,
) -> dict[str, Any]:
    """Saves a scenario. The reply has the `table` if another device's changes were merged. Raises Refusal.

    `prepare` takes the opened, edited and stored versions, and makes the edited one ready to merge.
    `write` and `read` are as for `merge_edits`.
    """

    def reconcile(theirs: ScenarioT) -> ScenarioT:
        if body.version in (None, version_of(theirs)):
            return mine
        opened = read_opened()
        ready = prepare(opened, mine, theirs) if prepare and opened else mine
        return merge_edits(opened, ready, theirs, body.choice, labeller, read, write)

    try:
        saved_id, saved = save_edited(SCENARIOS, body.id, mine, reconcile, body.choice)
    except EditConflict as conflict:
        return {
            "fault": conflict.message,
            "clash": render_template("library/save_conflict_dialog.html", clash=conflict),
        }
    return {"id": saved_id, "version": version_of(saved)} | (
        {} if saved == mine else {"table": json_data(saved)}
    )
