"""King of Tokyo."""

from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.state import Phase, Place
from assistant.web.api.replies import ApiReply


class Question(ApiReply):
    monster: int
    text: str
    options: dict[str, str]


class Held(ApiReply):
    card: str
    tokens: int
    copies: str | None


class Monster(ApiReply):
    name: str
    health: int
    points: int
    energy: int
    place: Place
    poison: int
    shrink: int
    cards: list[Held]


class State(ApiReply):
    """A monster goes by its index in `monsters`."""

    turn: int
    active: int
    phase: Phase
    dice: int
    faces: str
    rolls_left: int
    question: Question | None
    market: list[str] | None
    winner: int | None
    rules: HouseRules
    monsters: list[Monster]
