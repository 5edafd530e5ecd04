"""The routes of the map editor, which serves any game whose scenario is a `MapScenario`."""

from typing import Any

from flask import Blueprint, abort, render_template
from pydantic import ValidationError

from assistant.engine.map_scenario import GAP, MapScenario
from assistant.engine.models import FrozenModel, fault_messages
from assistant.engine.objections import Refusal
from assistant.session import refuse_if_invalid
from assistant.storage.library.library import SCENARIOS
from assistant.storage.toml_files.errors import summarize_faults
from assistant.web.context import service
from assistant.web.hex_map.edits import LIMITS, MapDraft, MapEdit, MapEditorState, MapEditorView
from assistant.web.hex_map.svg_paths import MapDrawing
from assistant.web.json_body import read_body
from assistant.web.library.describe_changes import no_field_labels
from assistant.web.library.scenario_editor import (
    ScenarioSaveRequest,
    open_scenario,
    save_scenario_edit,
)

blueprint = Blueprint("map_editor", __name__, url_prefix="/maps/<game>")


class MapEditRequest(FrozenModel):
    """A request to edit a map. With no `edit` it only redraws, which is how the page undoes."""

    table: MapDraft
    view: MapEditorView
    edit: MapEdit | None = None


class MapSaveRequest(ScenarioSaveRequest):
    """A request to save a map. `saved` is the map as it was at `version`."""

    table: MapDraft
    saved: MapDraft | None = None


def _scenario_model(game: str) -> type[MapScenario]:
    games = service().kinds
    if game in games and issubclass(model := games[game].scenario_model, MapScenario):
        return model
    return abort(404)


def _editor_for(scenario: MapScenario) -> MapEditorState:
    view = MapEditorView(letter=scenario.terrains[1].letter)
    return MapEditorState(type(scenario), MapDraft.model_validate(scenario.model_dump(mode="json")), view)


@blueprint.get("/<scenario_id>")
def page(game: str, scenario_id: str) -> str:
    """Opens a map. "new" is a blank one shaped as the shipped one, or a copy of the one that `from` names."""
    model = _scenario_model(game)

    def find(source: str) -> MapScenario:
        scenario = service().scenario(source)
        return scenario if isinstance(scenario, model) else abort(404)

    if found := open_scenario(scenario_id, find):
        return _page(game, found[0], _editor_for(found[1]))
    shipped, *_ = service().library.all(SCENARIOS, model).values()
    blank = _editor_for(shipped).with_field("title", "New map").with_field("summary", "").cleared()
    return _page(game, {"id": None}, blank)


def _page(game: str, origin: dict[str, Any], editor: MapEditorState) -> str:
    opened = {**origin, "table": editor.draft.model_dump(), "view": editor.view.model_dump()}
    return _render("page", editor, game=game, opened=opened)


def _render(template: str, editor: MapEditorState, **more: Any) -> str:
    return render_template(
        f"hex_map/editor/{template}.html",
        editor=editor,
        map=editor.map,
        places=MapDrawing(editor.canvas.places, ()),
        gap=GAP,
        limits=LIMITS,
        others=service().library.all(SCENARIOS, editor.model) if editor.view.tab == "map" else {},
        **more,
    )


@blueprint.post("/edit")
def edit(game: str) -> dict[str, Any]:
    """Applies an edit. If that is impossible, the reply has its `fault` and the unchanged map."""
    body, fault = read_body(MapEditRequest), ""
    editor = MapEditorState(_scenario_model(game), body.table, body.view)
    try:
        with refuse_if_invalid("bad_edit"):
            editor = body.edit.apply_to(editor) if body.edit else editor
    except Refusal as refusal:
        fault = refusal.message
    with refuse_if_invalid("bad_request"):
        html = _render("regions", editor)
    return {
        "table": editor.draft.model_dump(),
        "view": editor.view.model_dump(),
        "html": html,
        "fault": fault,
    }


@blueprint.post("/save")
def save(game: str) -> dict[str, Any]:
    body, model = read_body(MapSaveRequest), _scenario_model(game)

    def read(draft: MapDraft) -> MapScenario:
        return model.model_validate({**draft.model_dump(), "game": game})

    try:
        return save_scenario_edit(
            body, read(body.table), lambda: read(body.saved) if body.saved else None, no_field_labels
        )
    except ValidationError as error:
        # A fault in the map itself is shown without the name of its key.
        causes = [
            str(fault["ctx"]["error"]) if (fault["loc"], fault["type"]) == (("map",), "value_error") else text
            for fault, text in zip(error.errors(), fault_messages(error), strict=True)
        ]
        return {"fault": f"Not saved. {summarize_faults(causes)}"}
    except Refusal as refusal:
        return {"fault": "Not saved. " + refusal.message}
