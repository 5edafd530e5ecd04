"""The views of Rockets & Rayguns."""

from assistant.games.rockets.house_rules import HouseRules
from assistant.games.rockets.rule_text import rule_texts
from assistant.web.playing.frame import Frame
from assistant.web.rockets.draft import Draft
from assistant.web.rockets.gestures import RocketsGestures
from assistant.web.rockets.screen import Screen
from assistant.web.rockets.set_up import set_up
from assistant.web.views import Views

FRAME = Frame(Draft, RocketsGestures, Screen)
VIEWS = Views(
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
