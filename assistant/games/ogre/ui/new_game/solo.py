"""The page that starts a game against the bots."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side
from assistant.games.ogre.rules.state import BotKind
from assistant.games.ogre.ui.library.lookups import ogre_scenario, ogre_scenarios
from assistant.games.ogre.ui.new_game.builder_form import BuilderForm
from assistant.games.ogre.ui.new_game.scenario_monsters import uses_edited_monster
from assistant.games.ogre.ui.new_game.table_choice import remembered_setup
from assistant.games.ogre.ui.new_game.tracking_choice import remembered_way
from assistant.games.ogre.ui.play import auto_steps
from assistant.games.ogre.ui.play.bot_run import BotRun
from assistant.games.ogre.ui.play.draft import Draft
from assistant.web.context import service
from assistant.web.forms import request_id
from assistant.web.play.reply import GestureReply

blueprint = Blueprint("ogre_solo", __name__)


@blueprint.app_template_global()
def players_for(has_monster: bool) -> dict[BotKind | None, str]:
    """Lists who can play a side: a person, or each kind of bot that suits it."""
    players: dict[BotKind | None, str] = {None: "A person", "smart": "The tablet"}
    return {**players, "dumb": "The tablet, as a dumb monster"} if has_monster else players


def _bot_for(scenario: OgreScenario, side: Side) -> BotKind:
    return "dumb" if scenario.has_dumb_monster and side.monster else "smart"


@blueprint.get("/solo")
def page() -> str:
    return render_template("ogre/new_game/play_solo.html", scenarios=ogre_scenarios())


@blueprint.post("/solo/<scenario_id>")
def start(scenario_id: str) -> ResponseReturnValue:
    scenario, own = ogre_scenario(scenario_id), request.form.get("side", "")
    if own not in scenario.teams or scenario.is_blank_sheets:
        raise Refusal("bad_setup", f"{scenario.title} has no side “{own[:80]}” to play solo.")
    bots = {side.id: _bot_for(scenario, side) for side in scenario.sides if side.id != own}
    if uses_edited_monster(scenario):
        forms = BuilderForm(scenario, {}).sides
        played_by = {f"{form.prefix}bot": bots.get(form.side.id, "") for form in forms}
        return redirect(
            f"{url_for('game_routes.set_up', scenario_id=scenario_id)}?{urlencode(played_by)}", 303
        )
    setup = {"bots": bots, "trusts_map": remembered_way() == "board", **remembered_setup(remembered_way())}
    game = service().create(scenario_id, None, setup, request_id())
    if not game.revision:
        auto_steps.take_bot_steps(service(), GestureReply(game, Draft()), "start", BotRun(since=0))
    return redirect(url_for("game_routes.play", game_id=game.id), 303)
