"""The page that starts a game: who plays, who goes first, and the house rules."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.battle_kaiju.cards import ROSTER, Card
from assistant.web.context import tables
from assistant.web.errors import status_of
from assistant.web.house_rules import RulesForm, filled_in, started

COLOURS = ("Red", "Blue", "Green", "Gold")


def set_up(scenario_id: str) -> ResponseReturnValue:
    scenario, sent = tables().scenario(scenario_id), filled_in()
    form = RulesForm(scenario.game)
    roster = sorted(tables().library.all(ROSTER, Card).values(), key=lambda card: card.sample)
    players, first = sent.get("players", 2, int), sent.get("first", 0, int)
    context = {"form": form, "scenario": scenario, "roster": roster, "colours": COLOURS}
    context |= {"players": players, "first": first, "sent": sent}
    if request.method == "GET":
        return render_template("battle_kaiju/set_up.html", problem=None, **context)
    teams = [sent.get(f"team.{seat}", "").strip() or colour for seat, colour in enumerate(COLOURS)][:players]
    try:
        if first not in range(len(teams)):
            raise Refusal("bad_request", "Choose which of the players goes first.")
        cards = [card.model_dump(mode="json") for card in roster]
        return started(scenario_id, form, teams=teams, first=teams[first], roster=cards, draft="by_hand")
    except Refusal as refusal:
        page = render_template("battle_kaiju/set_up.html", problem=refusal.message, **context)
        return page, status_of(refusal)
