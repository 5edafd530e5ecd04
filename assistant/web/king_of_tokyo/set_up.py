"""The page that starts a game: who plays, whose cards, and the house rules."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.king_of_tokyo.commands import NAMES
from assistant.web.context import tables
from assistant.web.errors import status_of
from assistant.web.house_rules import RulesForm, filled_in, started


def set_up(scenario_id: str) -> ResponseReturnValue:
    scenario, sent = tables().scenario(scenario_id), filled_in()
    form, deals = RulesForm(scenario.game), sent.get("cards") == "tablet"
    counts = {str(count): count for count in range(2, len(NAMES) + 1)}
    count = counts.get(sent.get("count", ""), 2)
    typed = [sent.get(f"monster.{seat}", "").strip() for seat in range(len(NAMES))]
    names = list(zip(typed, NAMES, strict=True))
    context = {"form": form, "scenario": scenario, "deals": deals, "count": count, "names": names}
    if request.method == "GET":
        return render_template("king_of_tokyo/set_up.html", problem=None, **context)
    try:
        return started(scenario_id, form, monsters=[own or ours for own, ours in names[:count]], deals=deals)
    except Refusal as refusal:
        page = render_template("king_of_tokyo/set_up.html", problem=refusal.message, **context)
        return page, status_of(refusal)
