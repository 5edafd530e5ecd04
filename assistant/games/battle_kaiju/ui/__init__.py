"""The views of Battle Kaiju."""

from assistant.games.battle_kaiju.rules.house_rules import HouseRules
from assistant.games.battle_kaiju.rules.rule_text import rule_texts
from assistant.games.battle_kaiju.ui import roster
from assistant.games.battle_kaiju.ui.draft import Draft
from assistant.games.battle_kaiju.ui.gestures import BattleGestures
from assistant.games.battle_kaiju.ui.screen import Screen
from assistant.games.battle_kaiju.ui.set_up import set_up
from assistant.web.game_pages import GamePages
from assistant.web.play.controller import PlayController

FRAME = PlayController(Draft, BattleGestures, Screen)
VIEWS = GamePages(
    tagline="Two to four teams brawl on your board. The tablet keeps the wounds, the waits and the odds.",
    page=FRAME.page,
    touch=FRAME.touch,
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    sections=[roster.SECTION],
    picture="battle_kaiju/banner.svg",
    blueprints=[roster.blueprint],
)
