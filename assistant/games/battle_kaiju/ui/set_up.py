"""The page that starts a game: who plays, who goes first, and the house rules."""

from typing import Any

from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.battle_kaiju.rules.cards import ROSTER, Card
from assistant.web.context import service
from assistant.web.house_rules import form_values, new_game_page

COLOURS = ("Red", "Blue", "Green", "Gold")


def set_up(scenario_id: str) -> ResponseReturnValue:
    sent = form_values()
    roster = sorted(service().library.all(ROSTER, Card).values(), key=lambda card: card.sample)
    players, first = sent.get("players", 2, int), sent.get("first", 0, int)
    teams = [sent.get(f"team.{seat}", "").strip() or colour for seat, colour in enumerate(COLOURS)][:players]

    def setup() -> dict[str, object]:
        if first not in range(len(teams)):
            raise Refusal("bad_request", "Choose which of the players goes first.")
        cards = [card.model_dump(mode="json") for card in roster]
        return {"teams": teams, "first": teams[first], "roster": cards, "draft": "by_hand"}

    shown: dict[str, Any] = {
        "roster": roster,
        "colours": COLOURS,
        "players": players,
        "first": first,
        "sent": sent,
    }
    return new_game_page(scenario_id, "battle_kaiju/set_up.html", setup, **shown)
