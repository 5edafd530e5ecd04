"""The pages of Battle Kaiju: its set-up page, its play screen and its card editor."""

from typing import Any

from flask.typing import ResponseReturnValue

from assistant.games.battle_kaiju.rules.cards import ROSTER, Card
from assistant.games.battle_kaiju.rules.house_rules import HouseRules
from assistant.games.battle_kaiju.rules.rule_text import rule_texts
from assistant.games.battle_kaiju.ui import card_editor
from assistant.games.battle_kaiju.ui.draft import Draft
from assistant.games.battle_kaiju.ui.gestures import BattleKaijuGestures
from assistant.games.battle_kaiju.ui.screen import Screen
from assistant.web.context import service
from assistant.web.game_interface import GamePages
from assistant.web.house_rules import form_values, new_game_page
from assistant.web.json_body import BAD_REQUEST
from assistant.web.play.controller import PlayController

COLOURS = ("Red", "Blue", "Green", "Gold")


def set_up(scenario_id: str) -> ResponseReturnValue:
    """Shows the page that starts a game, and reads who plays and who goes first."""
    sent = form_values()
    cards = sorted(service().library.all(ROSTER, Card).values(), key=lambda card: card.sample)
    players, first = sent.get("players", 2, int), sent.get("first", 0, int)
    teams = [sent.get(f"team.{seat}", "").strip() or colour for seat, colour in enumerate(COLOURS)][:players]

    def setup() -> dict[str, object]:
        if first not in range(len(teams)):
            raise BAD_REQUEST("Choose which of the players goes first.")
        pool = [card.model_dump(mode="json") for card in cards]
        return {"teams": teams, "first": teams[first], "roster": pool, "draft": "by_hand"}

    shown: dict[str, Any] = {"roster": cards, "colours": COLOURS, "players": players, "first": first}
    return new_game_page(scenario_id, "battle_kaiju/set_up.html", setup, sent=sent, **shown)


PAGES = GamePages(
    play=PlayController(Draft, BattleKaijuGestures, Screen),
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    sections=[card_editor.SECTION],
    blueprints=[card_editor.blueprint],
)
