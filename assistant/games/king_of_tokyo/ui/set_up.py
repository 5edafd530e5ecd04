"""The page that starts a game: who plays, whose cards, and the house rules."""

from flask.typing import ResponseReturnValue

from assistant.games.king_of_tokyo.rules.commands import NAMES
from assistant.web.house_rules import form_values, new_game_page


def set_up(scenario_id: str) -> ResponseReturnValue:
    sent = form_values()
    counts = {str(count): count for count in range(2, len(NAMES) + 1)}
    count, deals = counts.get(sent.get("count", ""), 2), sent.get("cards") == "tablet"
    names = [(sent.get(f"monster.{seat}", "").strip(), ours) for seat, ours in enumerate(NAMES)]
    setup = {"monsters": [own or ours for own, ours in names[:count]], "deals": deals}
    return new_game_page(
        scenario_id, "king_of_tokyo/set_up.html", lambda: setup, deals=deals, count=count, names=names
    )
