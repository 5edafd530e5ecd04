"""King of Tokyo."""

from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.state import Phase, Place
from assistant.web.api.replies import Shape


class Question(Shape):
    monster: int
    text: str
    options: dict[str, str]


class Held(Shape):
    card: str
    tokens: int
    copies: str | None


class Monster(Shape):
    name: str
    health: int
    points: int
    energy: int
    place: Place
    poison: int
    shrink: int
    cards: list[Held]


class State(Shape):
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
