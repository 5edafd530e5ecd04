"""The pages of King of Tokyo: its set-up page and its play screen."""

from flask.typing import ResponseReturnValue

from assistant.games.king_of_tokyo.rules.command_bases import NAMES
from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.rule_text import rule_texts
from assistant.games.king_of_tokyo.ui.draft import Draft
from assistant.games.king_of_tokyo.ui.gestures import KingOfTokyoGestures
from assistant.games.king_of_tokyo.ui.screen import Screen
from assistant.web.game_interface import GamePages
from assistant.web.house_rules import form_values, new_game_page
from assistant.web.play.controller import PlayController


def set_up(scenario_id: str) -> ResponseReturnValue:
    """Shows the page that starts a game, and reads who plays and who deals the cards."""
    sent = form_values()
    counts = {str(count): count for count in range(2, len(NAMES) + 1)}
    count, deals = counts.get(sent.get("count", ""), 2), sent.get("cards") == "tablet"
    names = [(sent.get(f"monster.{seat}", "").strip(), ours) for seat, ours in enumerate(NAMES)]
    setup = {"monsters": [own or ours for own, ours in names[:count]], "deals": deals}
    return new_game_page(
        scenario_id, "king_of_tokyo/set_up.html", lambda: setup, deals=deals, count=count, names=names
    )


PAGES = GamePages(
    play=PlayController(Draft, KingOfTokyoGestures, Screen),
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
)
