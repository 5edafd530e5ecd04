"""The map editor of any game whose scenario is a MapScenario: its page, its edits, and saving."""

from typing import Any

from flask import Blueprint, abort, render_template
from pydantic import ValidationError

from assistant.engine.map_scenario import GAP, MapScenario
from assistant.engine.models import Value, faults_in
from assistant.engine.objections import Refusal
from assistant.session import refusing_faults
from assistant.storage.library.library import SCENARIOS
from assistant.storage.toml_files.errors import in_brief
from assistant.web.context import tables
from assistant.web.hex_map.edits import LIMITS, Draft, Edit, View, Work
from assistant.web.hex_map.svg_paths import Drawing
from assistant.web.json_body import read_body
from assistant.web.library.describe_changes import plain_wording
from assistant.web.library.scenario_editor import BaseSaving, answer_to_save, is_orphaned, origin_of

blueprint = Blueprint("map_editor", __name__, url_prefix="/maps/<game>")


class Editing(Value):
    """With no `edit`, the map is shown as it is, which is how the page undoes and restores."""

    table: Draft
    view: View
    edit: Edit | None = None


class Saving(BaseSaving):
    """`saved` is the map as it was at `version`."""

    table: Draft
    saved: Draft | None = None


def _model_of(game: str) -> type[MapScenario]:
    model = next((kind.model for kind in tables().library.shelf(SCENARIOS).kinds if kind.game == game), None)
    if model is None or not issubclass(model, MapScenario):
        abort(404)
    return model


def _opened(scenario: MapScenario) -> Work:
    view = View(letter=scenario.terrains[1].letter)
    return Work(type(scenario), Draft.model_validate(scenario.model_dump(mode="json")), view)


@blueprint.get("/new")
def new(game: str) -> str:
    """A blank, in the shape of the shipped map."""
    shipped, *_ = tables().library.all(SCENARIOS, _model_of(game)).values()
    return _page(
        game, {"id": None}, _opened(shipped).with_key("title", "New map").with_key("summary", "").cleared()
    )


@blueprint.get("/<scenario_id>")
def page(game: str, scenario_id: str) -> str:
    if is_orphaned(scenario_id):
        return new(game)
    scenario = tables().scenario(scenario_id)
    if not isinstance(scenario, _model_of(game)):
        abort(404)
    if tables().library.is_shipped(SCENARIOS, scenario_id):
        return _page(game, {"id": None}, _opened(scenario).with_key("title", f"{scenario.title[:73]} (copy)"))
    return _page(game, origin_of(scenario_id, scenario), _opened(scenario))


def _page(game: str, origin: dict[str, Any], work: Work) -> str:
    opened = {**origin, "table": work.draft.model_dump(), "view": work.view.model_dump()}
    return _shown("page", work, game=game, opened=opened)


def _shown(template: str, work: Work, **more: Any) -> str:
    return render_template(
        f"hex_map/editor/{template}.html",
        work=work,
        map=work.map,
        places=Drawing(work.canvas.places, ()),
        gap=GAP,
        limits=LIMITS,
        others=tables().library.all(SCENARIOS, work.model) if work.view.tab == "map" else {},
        **more,
    )


@blueprint.post("/edit")
def edit(game: str) -> dict[str, Any]:
    """An edit that cannot be made is answered with its `fault`, and the map as it was."""
    asked, fault = read_body(Editing), ""
    work = Work(_model_of(game), asked.table, asked.view)
    try:
        with refusing_faults("bad_edit"):
            work = asked.edit.applied(work) if asked.edit else work
    except Refusal as refusal:
        fault = refusal.message
    with refusing_faults("bad_request"):
        html = _shown("regions", work)
    return {"table": work.draft.model_dump(), "view": work.view.model_dump(), "html": html, "fault": fault}


@blueprint.post("/save")
def save(game: str) -> dict[str, Any]:
    asked, model = read_body(Saving), _model_of(game)

    def read(draft: Draft) -> MapScenario:
        return model.model_validate({**draft.model_dump(), "game": game})

    try:
        return answer_to_save(
            asked, read(asked.table), lambda: read(asked.saved) if asked.saved else None, plain_wording
        )
    except ValidationError as error:
        causes = [fault.removeprefix("map: ") for fault in faults_in(error)]
        return {"fault": f"Not saved. {in_brief(causes)}"}
    except Refusal as refusal:
        return {"fault": f"Not saved. {refusal.message}"}
