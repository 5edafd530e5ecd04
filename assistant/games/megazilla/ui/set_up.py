"""The page that starts a game: whose board it is played on, and its house rules."""

from flask import request
from flask.typing import ResponseReturnValue

from assistant.games.megazilla.rules.commands import MOST_BLOCKS
from assistant.web.house_rules import of_a_new_game
from assistant.web.number_box import whole_number


def _board() -> dict[str, object]:
    if request.form.get("board") != "own":
        return {}
    typed = request.form.get("city_blocks", "").strip()
    count = whole_number(typed, "City blocks", 1, MOST_BLOCKS) if typed else None
    return {"has_map": False, "city_blocks": count}


def set_up(scenario_id: str) -> ResponseReturnValue:
    return of_a_new_game(scenario_id, "megazilla/set_up.html", _board, most_blocks=MOST_BLOCKS)
