"""The page that starts a game: whose board it is played on, and its house rules."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.megazilla.commands import MOST_BLOCKS
from assistant.web.context import tables
from assistant.web.errors import status_of
from assistant.web.house_rules import RulesForm, started


def _board() -> dict[str, object]:
    if request.form.get("board") != "own":
        return {}
    count = request.form.get("city_blocks", type=int)
    if request.form.get("city_blocks", "").strip() and not 1 <= (count or 0) <= MOST_BLOCKS:
        raise Refusal("bad_request", f"City blocks: choose a whole number from 1 to {MOST_BLOCKS}.")
    return {"has_map": False, "city_blocks": count}


def set_up(scenario_id: str) -> ResponseReturnValue:
    scenario = tables().scenario(scenario_id)
    form = RulesForm(scenario.game)
    context = {"form": form, "scenario": scenario, "most_blocks": MOST_BLOCKS}
    if request.method == "GET":
        return render_template("megazilla/set_up.html", problem=None, **context)
    try:
        return started(scenario_id, form, **_board())
    except Refusal as refusal:
        page = render_template("megazilla/set_up.html", problem=refusal.message, **context)
        return page, status_of(refusal)
