"""The page that starts a game: how it is set up, and its house rules."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.web.context import tables
from assistant.web.errors import status_of
from assistant.web.house_rules import RulesForm, started


def set_up(scenario_id: str) -> ResponseReturnValue:
    scenario = tables().scenario(scenario_id)
    form, deployment = RulesForm(scenario.game), request.form.get("deployment", "auto")
    context = {"form": form, "scenario": scenario, "deployment": deployment}
    if request.method == "GET":
        return render_template("rockets/set_up.html", problem=None, **context)
    try:
        return started(scenario_id, form, deployment=deployment)
    except Refusal as refusal:
        return render_template("rockets/set_up.html", problem=refusal.message, **context), status_of(refusal)
