"""The page that starts a game: whose board it is played on, and its house rules."""

from flask import request
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.megazilla.commands import MOST_BLOCKS
from assistant.web.house_rules import of_a_new_game


def _board() -> dict[str, object]:
    if request.form.get("board") != "own":
        return {}
    count = request.form.get("city_blocks", type=int)
    if request.form.get("city_blocks", "").strip() and not 1 <= (count or 0) <= MOST_BLOCKS:
        raise Refusal("bad_request", f"City blocks: choose a whole number from 1 to {MOST_BLOCKS}.")
    return {"has_map": False, "city_blocks": count}


def set_up(scenario_id: str) -> ResponseReturnValue:
    return of_a_new_game(scenario_id, "megazilla/set_up.html", _board, most_blocks=MOST_BLOCKS)
