"""The routes of the scenario editor, which players call the table editor: its page, each edit, and saving."""

from typing import Annotated, Any

from flask import Blueprint, render_template, request
from pydantic import Field

from assistant.engine.game import MAX_VERTICES
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.victory.victory_tables import is_published
from assistant.games.ogre.ui.editor import merging
from assistant.games.ogre.ui.editor.board_edits import ClearBoard, LayOut, Resize
from assistant.games.ogre.ui.editor.field_edits import ChangeView, PathEdit
from assistant.games.ogre.ui.editor.map_edits import MapTap, SelectionEdit, Stroke
from assistant.games.ogre.ui.editor.map_items import map_items
from assistant.games.ogre.ui.editor.rebase_edit import SeenScenario
from assistant.games.ogre.ui.editor.screen import EditorScreen
from assistant.games.ogre.ui.editor.victory_edits import SetRequirement, UseVictoryPreset, follow_side_changes
from assistant.games.ogre.ui.editor.working_copy import (
    EditContext,
    EditorView,
    WorkingCopy,
    refuse_on_invalid,
)
from assistant.games.ogre.ui.library.field_labels import table_labels
from assistant.games.ogre.ui.library.lookups import ogre_scenario
from assistant.games.ogre.ui.photo.straighten import photo_cache
from assistant.storage.toml_files.toml_text import MAX_ENTRIES, SIZE_LIMIT
from assistant.web.json_body import read_body
from assistant.web.library import scenario_editor

blueprint = Blueprint("ogre_table_editor", __name__)

OnMap = MapTap | Stroke | SelectionEdit | Resize | LayOut | ClearBoard
InPanel = ChangeView | PathEdit | UseVictoryPreset | SetRequirement
Edit = Annotated[OnMap | InPanel, Field(discriminator="type")]

_ARMY = {
    "budget": 60,
    "free_squads": 9,
    "force": {"heavy-tank": 4, "missile-tank": 3, "gev": 3, "infantry": 9},
}
NEW_SCENARIO = {
    "game": "ogre",
    "title": "New table",
    "board": {"width": 48, "height": 48},
    "sides": [
        {"id": "attacker", "name": "Godzilla", "monster": "godzilla", "edge": "south"},
        {"id": "defenders", "name": "Defenders", "edge": "north", **_ARMY},
    ],
}
NEW_BATTLE = NEW_SCENARIO | {
    "sides": [
        {"id": "attackers", "name": "Attackers", "edge": "south", **_ARMY},
        {"id": "defenders", "name": "Defenders", "edge": "north", **_ARMY},
    ],
    "victory": {"by_score": True, "ends_with_a_side": True},
}


class EditRequest(FrozenModel):
    """A request to apply one edit to a scenario. With no `edit` it is only redrawn, as after an undo."""

    table: dict[str, Any]
    view: EditorView
    edit: Edit | None = None
    seen: SeenScenario | None = None


class SaveRequest(scenario_editor.ScenarioSaveRequest):
    """A request to save. `table` is the edited scenario, and `saved` is how it was at `version`."""

    table: dict[str, Any]
    saved: dict[str, Any] | None = None


@blueprint.before_request
def _allow_a_whole_scenario() -> None:
    request.max_content_length = 2 * SIZE_LIMIT


@blueprint.get("/tables/<table_id>")
def page(table_id: str) -> str:
    """Opens a table. "new" is a blank one, or a copy of the one that `from` names.

    With `variant`, the blank one is for Ogre/G.E.V., and has two armies that play for a score.
    """
    found = scenario_editor.open_scenario(table_id, ogre_scenario)
    if found is None:
        blank = NEW_BATTLE if "variant" in request.args else NEW_SCENARIO
        return _page({"id": None}, WorkingCopy.read(blank), EditorView())
    origin, scenario = found
    view = EditorView(is_tokyo=bool(scenario.victory and is_published(scenario.victory)))
    return _page(origin, WorkingCopy.read(scenario.model_dump(mode="json")), view)


def _page(origin: dict[str, Any], work: WorkingCopy, view: EditorView) -> str:
    opened = {**origin, "table": work.data(), "view": view.model_dump()}
    return render_template("ogre/editor/page.html", opened=opened, editor=EditorScreen(work, view))


@blueprint.post("/tables/edit")
def edit() -> dict[str, Any]:
    """Applies one edit to a scenario. If it is refused, the reply has the `fault` and the old scenario."""
    asked = read_body(EditRequest, 2 * MAX_ENTRIES, 2 * MAX_VERTICES)
    work, view, notice, fault = WorkingCopy.read(asked.table), asked.view, "", ""
    if asked.edit:
        try:
            change, rebased = asked.edit, view
            if asked.seen:
                change, rebased = asked.seen.rebased(asked.edit, asked.table, view)
            context = EditContext(work, rebased)
            change.apply(context)
            work = follow_side_changes(work, WorkingCopy.read(context.data))
            view, notice = context.view, context.notice
        except Refusal as refusal:
            fault = refusal.message
    view = view.model_copy(update={"side": min(view.side, len(work.scenario.sides) - 1)})
    if view.tool == "corners" and (
        (item := map_items(work).get(view.selected or "")) is None or item.is_point
    ):
        view = view.model_copy(update={"tool": "select"})
    if view.photo and not photo_cache().has(view.photo):
        view, notice = view.model_copy(update={"photo": None}), "The traced photo is no longer kept."
    html = render_template("ogre/editor/regions.html", editor=EditorScreen(work, view))
    return {"table": work.data(), "view": view.model_dump(), "html": html, "notice": notice, "fault": fault}


@blueprint.post("/tables/save")
def save() -> dict[str, Any]:
    asked = read_body(SaveRequest, 2 * MAX_ENTRIES, 2 * MAX_VERTICES)

    def read_opened() -> OgreScenario | None:
        return WorkingCopy.read(asked.saved).finished() if asked.saved else None

    try:
        with refuse_on_invalid():
            mine = WorkingCopy.read(asked.table).finished()
            return scenario_editor.save_scenario_edit(
                asked,
                mine,
                read_opened,
                table_labels,
                merging.rename_clashing_ids,
                merging.as_merged,
                merging.from_merged,
            )
    except Refusal as refusal:
        return {"fault": "Not saved. " + refusal.message}
