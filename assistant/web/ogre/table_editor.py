"""The table editor: its page, the route that answers every edit, and saving."""

from typing import Annotated, Any

from flask import Blueprint, render_template, request
from pydantic import Field

from assistant.engine.game import MOST_VERTICES
from assistant.engine.objections import Refusal
from assistant.engine.values import Value
from assistant.files.library import SCENARIOS
from assistant.files.toml_text import MOST_ENTRIES, SIZE_LIMIT
from assistant.games.ogre.victory_tables import is_published
from assistant.web.bodies import read_body
from assistant.web.context import tables
from assistant.web.editing import BaseSaving, origin_of, save_edited
from assistant.web.ogre.library import ogre_scenario
from assistant.web.ogre.photo.straightening import tray
from assistant.web.ogre.table_edits.fields import Add, Look, Remove, Reorder, Set, Toggle
from assistant.web.ogre.table_edits.on_map import Arrange, Drag, Measure, Stroke, Tap
from assistant.web.ogre.table_edits.showing import Showing
from assistant.web.ogre.table_edits.victory import Preset, Require, following_the_sides
from assistant.web.ogre.table_edits.whole_board import Clear, LayOut, Resize
from assistant.web.ogre.table_edits.work import Bench, View, Work, telling_faults

blueprint = Blueprint("ogre_table_editor", __name__)

OnMap = Tap | Stroke | Drag | Measure | Arrange | Resize | LayOut | Clear
InPanel = Look | Set | Toggle | Add | Remove | Reorder | Preset | Require
Edit = Annotated[OnMap | InPanel, Field(discriminator="type")]

NEW_TABLE = {
    "game": "ogre",
    "title": "New table",
    "board": {"width": 48, "height": 48},
    "sides": [
        {"id": "attacker", "name": "Godzilla", "monster": "godzilla", "edge": "south"},
        {
            "id": "defenders",
            "name": "Defenders",
            "edge": "north",
            "budget": 60,
            "free_squads": 9,
            "force": {"heavy-tank": 4, "missile-tank": 3, "gev": 3, "infantry": 9},
        },
    ],
}


class Editing(Value):
    """With no `edit`, the table is shown as it is, which is how the page undoes and restores."""

    table: dict[str, Any]
    view: View
    edit: Edit | None = None


class Saving(BaseSaving):
    table: dict[str, Any]


@blueprint.before_request
def _allow_a_whole_scenario() -> None:
    request.max_content_length = 2 * SIZE_LIMIT


@blueprint.get("/tables/new")
def new() -> str:
    return _page(None, Work.read(NEW_TABLE), View())


@blueprint.get("/tables/<table_id>")
def page(table_id: str) -> str:
    scenario = ogre_scenario(table_id)
    data = scenario.model_dump(mode="json")
    if tables().library.is_shipped(SCENARIOS, table_id):
        data["title"] = f"{scenario.title[:73]} (copy)"
    view = View(is_tokyo=bool(scenario.victory and is_published(scenario.victory)))
    return _page(table_id, Work.read(data), view)


def _page(table_id: str | None, work: Work, view: View) -> str:
    opened = {**origin_of(table_id), "table": work.data(), "view": view.model_dump()}
    return render_template("ogre/table_editor/page.html", opened=opened, editor=Showing(work, view))


@blueprint.post("/tables/edit")
def edit() -> dict[str, Any]:
    """An edit that cannot be made is answered with its `fault`, and the table as it was."""
    asked = read_body(Editing, MOST_ENTRIES, MOST_VERTICES)
    work, view, notice, fault = Work.read(asked.table), asked.view, "", ""
    if asked.edit:
        bench = Bench(work, view)
        try:
            asked.edit.apply(bench)
            work, view, notice = following_the_sides(work, Work.read(bench.data)), bench.view, bench.notice
        except Refusal as refusal:
            fault = refusal.message
    view = view.model_copy(update={"side": min(view.side, len(work.table.sides) - 1)})
    if view.photo and not tray().has(view.photo):
        view, notice = view.model_copy(update={"photo": None}), "The traced photo is no longer kept."
    html = render_template("ogre/table_editor/regions.html", editor=Showing(work, view))
    return {"table": work.data(), "view": view.model_dump(), "html": html, "notice": notice, "fault": fault}


@blueprint.post("/tables/save")
def save() -> dict[str, Any]:
    asked = read_body(Saving, MOST_ENTRIES, MOST_VERTICES)
    try:
        with telling_faults():
            return save_edited(Work.read(asked.table).finished(), asked)
    except Refusal as refusal:
        return {"fault": f"Not saved. {refusal.message}"}
