"""The page that starts a game: whose board it is played on, and its house rules."""

from flask import request
from flask.typing import ResponseReturnValue

from assistant.games.megazilla.rules.commands import MAX_BLOCKS
from assistant.web.house_rules import new_game_page
from assistant.web.number_box import read_whole_number


def _board() -> dict[str, object]:
    if request.form.get("board") != "own":
        return {}
    typed = request.form.get("city_blocks", "").strip()
    count = read_whole_number(typed, "City blocks", 1, MAX_BLOCKS) if typed else None
    return {"has_map": False, "city_blocks": count}


def set_up(scenario_id: str) -> ResponseReturnValue:
    return new_game_page(scenario_id, "megazilla/set_up.html", _board, most_blocks=MAX_BLOCKS)
