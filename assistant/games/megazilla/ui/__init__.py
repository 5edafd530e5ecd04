"""The views of Megazilla."""

from assistant.games.megazilla.rules.house_rules import HouseRules
from assistant.games.megazilla.rules.rule_text import rule_texts
from assistant.games.megazilla.ui.draft import Draft, Gesture
from assistant.games.megazilla.ui.gestures import MegazillaGestures
from assistant.games.megazilla.ui.screen import Screen
from assistant.games.megazilla.ui.set_up import set_up
from assistant.web.game_pages import GamePages
from assistant.web.play.controller import PlayController

FRAME = PlayController(Draft, MegazillaGestures, Screen, Gesture)
VIEWS = GamePages(
    tagline="A monster moves by sealed orders, and the army fires blind. For two phones, or one tablet.",
    page=FRAME.page,
    touch=FRAME.touch,
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    editor="/maps/megazilla",
    picture="megazilla/banner.svg",
)
