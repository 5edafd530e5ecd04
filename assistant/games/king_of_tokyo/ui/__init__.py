"""The views of King of Tokyo."""

from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.rule_text import rule_texts
from assistant.games.king_of_tokyo.ui.draft import Draft, KingGestures
from assistant.games.king_of_tokyo.ui.screen import Screen
from assistant.games.king_of_tokyo.ui.set_up import set_up
from assistant.web.game_pages import GamePages
from assistant.web.play.controller import PlayController

FRAME = PlayController(Draft, KingGestures, Screen)
VIEWS = GamePages(
    tagline="Tap in your dice, and the tablet keeps every monster’s score, energy and cards.",
    page=FRAME.page,
    touch=FRAME.touch,
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    picture="king_of_tokyo/banner.svg",
)
