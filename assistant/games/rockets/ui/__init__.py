"""The views of Rockets & Rayguns."""

from assistant.games.rockets.rules.house_rules import HouseRules
from assistant.games.rockets.rules.rule_text import rule_texts
from assistant.games.rockets.ui.draft import Draft
from assistant.games.rockets.ui.gestures import RocketsGestures
from assistant.games.rockets.ui.screen import Screen
from assistant.games.rockets.ui.set_up import set_up
from assistant.web.game_pages import GamePages
from assistant.web.play.controller import PlayController

FRAME = PlayController(Draft, RocketsGestures, Screen)
VIEWS = GamePages(
    tagline="Two armies on a hex map. The tablet is the board, or keeps the books beside your own.",
    page=FRAME.page,
    touch=FRAME.touch,
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    editor="/maps/rockets",
    new_scenario="New map",
    picture="rockets/banner.svg",
)
