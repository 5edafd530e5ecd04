"""What the editors of tables and of maps share: what a page is opened with, and the answer to Save."""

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


class BaseSaveRequest(FrozenModel):
    """`version` is that of the scenario `id` as the editor last saw it. `choice` settles a Clash."""

    id: str | None = None
    version: str | None = None
    choice: str = ""


def editor_origin(scenario_id: str | None, scenario: Scenario | None) -> dict[str, Any]:
    """What an editor sends back with a save. A shipped scenario is saved as a new one."""
    if scenario_id is None or scenario is None or service().library.is_shipped(SCENARIOS, scenario_id):
        return {"id": None}
    return {"id": scenario_id, "version": version_of(scenario)}


def is_orphaned(scenario_id: str) -> bool:
    """Whether unsaved work is being taken up on a scenario that has since left the library."""
    return bool(resumed_work(SCENARIOS)) and scenario_id not in service().library.all(SCENARIOS, Scenario)


def save_scenario_edit(
    asked: BaseSaveRequest,
    mine: ScenarioT,
    read_opened: Callable[[], ScenarioT | None],
    wording: FieldLabeller,
    prepare: Callable[[ScenarioT, ScenarioT, ScenarioT], ScenarioT] | None = None,
) -> dict[str, Any]:
    """The reply has the `table` if it took in another device's changes. Raises Refusal.

    `prepare` makes the player's version ready to merge. It is given the opened one, that, and the stored one.
    """

    def reconcile(theirs: ScenarioT) -> ScenarioT:
        if asked.version in (None, version_of(theirs)):
            return mine
        opened = read_opened()
        ready = prepare(opened, mine, theirs) if prepare and opened else mine
        return merge_edits(opened, ready, theirs, asked.choice, wording)

    try:
        saved_id, saved = save_edited(SCENARIOS, asked.id, mine, reconcile, asked.choice)
    except EditConflict as clash:
        return {"fault": clash.message, "clash": render_template("library/clash_dialog.html", clash=clash)}
    return editor_origin(saved_id, saved) | ({} if saved == mine else {"table": json_data(saved)})
