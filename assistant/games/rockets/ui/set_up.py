"""The page that starts a game: how it is set up, and its house rules."""

from flask import request
from flask.typing import ResponseReturnValue

from assistant.web.house_rules import of_a_new_game


def set_up(scenario_id: str) -> ResponseReturnValue:
    chosen = {"deployment": request.form.get("deployment", "auto")}
    return of_a_new_game(scenario_id, "rockets/set_up.html", lambda: chosen, **chosen)
