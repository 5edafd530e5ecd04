"""The views of Battle Kaiju."""

from assistant.games.battle_kaiju.house_rules import HouseRules
from assistant.games.battle_kaiju.rule_text import rule_texts
from assistant.web.battle_kaiju import roster
from assistant.web.battle_kaiju.draft import Draft
from assistant.web.battle_kaiju.gestures import BattleGestures
from assistant.web.battle_kaiju.screen import Screen
from assistant.web.battle_kaiju.set_up import set_up
from assistant.web.playing.frame import Frame
from assistant.web.views import Views

FRAME = Frame(Draft, BattleGestures, Screen)
VIEWS = Views(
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
