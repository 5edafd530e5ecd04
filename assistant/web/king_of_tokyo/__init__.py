"""The views of King of Tokyo."""

from assistant.games.king_of_tokyo.house_rules import HouseRules
from assistant.games.king_of_tokyo.rule_text import rule_texts
from assistant.web.king_of_tokyo.draft import Draft, KingGestures
from assistant.web.king_of_tokyo.screen import Screen
from assistant.web.king_of_tokyo.set_up import set_up
from assistant.web.playing.frame import Frame
from assistant.web.views import Views

FRAME = Frame(Draft, KingGestures, Screen)
VIEWS = Views(
    tagline="Tap in your dice, and the tablet keeps every monster’s score, energy and cards.",
    page=FRAME.page,
    touch=FRAME.touch,
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    picture="king_of_tokyo/banner.svg",
)
