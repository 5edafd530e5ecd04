"""The force builder: the pages on which players choose the forces for a new game."""

from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.ogre.pictures import picture_of_monster
from assistant.games.ogre.rules.setup.new_game import room_warnings
from assistant.games.ogre.rules.setup.own_miniatures import needs_a_miniature
from assistant.games.ogre.rules.setup.reinforce import force_in_words
from assistant.games.ogre.rules.victory import victory_tables
from assistant.games.ogre.rules.victory.side_goals import winner_warnings
from assistant.games.ogre.rules.victory.verdict import turn_limit
from assistant.games.ogre.ui.library.lookups import ogre_scenario, ogre_scenarios, save_force
from assistant.games.ogre.ui.new_game.builder_form import ARMOUR_UNITS_BOX, BuilderForm, labels_of
from assistant.games.ogre.ui.new_game.campaign import load_campaign_monster
from assistant.games.ogre.ui.new_game.level_choice import read_level, remember_level
from assistant.games.ogre.ui.new_game.scenario_monsters import edited_monsters
from assistant.games.ogre.ui.new_game.side_form import MINEFIELDS
from assistant.games.ogre.ui.new_game.table_choice import remember_table, remembered_fields
from assistant.games.ogre.ui.new_game.tracking_choice import remember_way
from assistant.web.context import service
from assistant.web.errors import status_of
from assistant.web.forms import request_id

blueprint = Blueprint("ogre_builder", __name__)
blueprint.add_app_template_filter(labels_of)
for function in (
    turn_limit,
    winner_warnings,
    room_warnings,
    edited_monsters,
    force_in_words,
    picture_of_monster,
    needs_a_miniature,
):
    blueprint.add_app_template_global(function)
_CONSTANTS = {
    "victory_tables": victory_tables,
    "MINEFIELDS": MINEFIELDS,
    "ARMOUR_UNITS_BOX": ARMOUR_UNITS_BOX,
}
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(_CONSTANTS))


def _form(scenario_id: str) -> BuilderForm:
    scenario = ogre_scenario(scenario_id)
    if request.method == "POST":
        return BuilderForm(scenario, request.form)
    usual = {} if "table" in request.args else remembered_fields()
    return BuilderForm(scenario, usual | request.args.to_dict())


def _page(scenario_id: str, form: BuilderForm, problem: str | None = None) -> str:
    return render_template(
        "ogre/new_game/force_builder.html", scenario_id=scenario_id, form=form, problem=problem
    )


def set_up(scenario_id: str) -> ResponseReturnValue:
    return _start(scenario_id) if request.method == "POST" else _page(scenario_id, _form(scenario_id))


@blueprint.get("/new/<scenario_id>/bill")
def bill(scenario_id: str) -> str:
    """Renders the total and all else that the page fetches again whenever the form changes."""
    return render_template("ogre/new_game/live_parts.html", form=_form(scenario_id))


def _start(scenario_id: str) -> ResponseReturnValue:
    form, name = _form(scenario_id), request.form.get("name", "").strip() or None
    try:
        setup = form.setup().model_dump(mode="json", by_alias=True, exclude_none=True)
        snapshot = service().create(scenario_id, name, setup, request_id())
    except Refusal as refusal:
        return _page(scenario_id, form, refusal.message), status_of(refusal)
    response = redirect(url_for("game_routes.play", game_id=snapshot.id), 303)
    if "table" in form.fields:
        remember_table(response, form.table_form.table)
    if level := next(filter(None, (read_level(side.bot) for side in form.sides)), None):
        remember_level(response, level)
    is_own_choice = "tracking" in form.fields and not (form.is_solo or form.veteran)
    return remember_way(response, form.tracking) if is_own_choice else response


@blueprint.post("/new/<scenario_id>/sides/<int:number>/list")
def save_list(scenario_id: str, number: int) -> ResponseReturnValue:
    """Saves one side's force in the library, and returns to the form as it was."""
    form = _form(scenario_id)
    if not 1 <= number <= len(form.sides):
        abort(404)
    side = form.sides[number - 1]
    name = request.form.get(f"{side.prefix}list", "").strip()
    try:
        if form.faults or not name or not side.force:
            raise Refusal(
                "bad_force", " ".join(form.faults) or "To save a force, give it a name and at least one unit."
            )
        saved = save_force(name, side.force)
    except Refusal as refusal:
        return _page(scenario_id, form, refusal.message), status_of(refusal)
    query = urlencode({**request.form.to_dict(), f"{side.prefix}saved": saved})
    return redirect(f"{url_for('game_routes.set_up', scenario_id=scenario_id)}?{query}#side-{number}", 303)


@blueprint.get("/games/<game_id>/next/<monster_id>")
def next_battle(game_id: str, monster_id: str) -> str:
    veteran = load_campaign_monster(game_id, monster_id)
    scenarios = {key: each for key, each in ogre_scenarios().items() if veteran.side_in(each)}
    return render_template("ogre/new_game/next_battle.html", veteran=veteran, scenarios=scenarios)
