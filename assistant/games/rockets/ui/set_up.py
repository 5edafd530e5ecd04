"""The page that starts a game: how it is set up, and its house rules."""

from flask import request
from flask.typing import ResponseReturnValue

from assistant.web.house_rules import new_game_page


def set_up(scenario_id: str) -> ResponseReturnValue:
    chosen = {"deployment": request.form.get("deployment", "auto")}
    return new_game_page(scenario_id, "rockets/set_up.html", lambda: chosen, **chosen)
