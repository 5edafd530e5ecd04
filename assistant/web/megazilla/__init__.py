"""The views of Megazilla."""

from assistant.games.megazilla.house_rules import HouseRules
from assistant.games.megazilla.rule_text import rule_texts
from assistant.web.megazilla.draft import Draft, Gesture
from assistant.web.megazilla.gestures import MegazillaGestures
from assistant.web.megazilla.screen import Screen
from assistant.web.megazilla.set_up import set_up
from assistant.web.playing.frame import Frame
from assistant.web.views import Views

FRAME = Frame(Draft, MegazillaGestures, Screen, Gesture)
VIEWS = Views(
    tagline="A monster moves by sealed orders, and the army fires blind. For two phones, or one tablet.",
    page=FRAME.page,
    touch=FRAME.touch,
    rule_texts=rule_texts,
    settings=HouseRules,
    set_up=set_up,
    editor="/maps/megazilla",
    picture="megazilla/banner.svg",
)
