"""The force builder. The form is the whole of its state, and the server does the sums."""

from itertools import groupby
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from assistant.engine.objections import Refusal
from assistant.games.ogre.forces import bill_for, muster
from assistant.games.ogre.opening import Setup
from assistant.games.ogre.rulebook import standard_rulebook
from assistant.games.ogre.scenario import OgreScenario
from assistant.table import refusing_faults
from assistant.web.context import tables

blueprint = Blueprint("ogre_builder", __name__)


def _scenario(scenario_id: str) -> OgreScenario:
    scenario = tables().scenario(scenario_id)
    if not isinstance(scenario, OgreScenario):
        abort(404)
    return scenario


def _setup() -> Setup:
    """An emptied box counts as none."""
    form = request.values
    force = {kind: form[kind] or 0 for kind in standard_rulebook().units if kind in form}
    with refusing_faults("bad_number"):
        return Setup.model_validate(
            {
                "force": force or None,
                "budget": form.get("budget") or None,
                "deployment": form.get("deployment", "auto"),
                "anyway": "anyway" in form,
            }
        )


def _sums(scenario: OgreScenario, setup: Setup) -> dict[str, Any]:
    rules, side = standard_rulebook(), next(side for side in scenario.sides if side.has_army)
    force = side.force if setup.force is None else setup.force
    bill = bill_for(rules, side, force, side.budget if setup.budget is None else setup.budget)
    labels = []
    for _, units in groupby(muster(rules, {}, side.id, force).values(), key=lambda unit: unit.kind):
        first, *rest = units
        labels.append(f"{first.label}–{rest[-1].label}" if rest else first.label)
    return {"rules": rules, "side": side, "force": force, "bill": bill, "labels": labels, "fault": None}


@blueprint.get("/new/<scenario_id>")
def page(scenario_id: str) -> str:
    scenario = _scenario(scenario_id)
    return render_template(
        "ogre/builder.html", scenario=scenario, scenario_id=scenario_id, **_sums(scenario, _setup())
    )


@blueprint.get("/new/<scenario_id>/bill")
def bill(scenario_id: str) -> str:
    scenario = _scenario(scenario_id)
    try:
        return render_template("ogre/bill.html", **_sums(scenario, _setup()))
    except Refusal as refusal:
        return render_template("ogre/bill.html", fault=refusal.message)


@blueprint.post("/new/<scenario_id>")
def start(scenario_id: str) -> Response:
    snapshot = tables().create(
        scenario_id, request.form.get("name", "").strip() or None, _setup().model_dump()
    )
    return redirect(url_for("ogre_play.page", game_id=snapshot.id), 303)
