"""The `state` that the API gives for a game of King of Tokyo. It never shows the order of the deck."""

from typing import Any

from assistant.engine.serialize import ApiModel
from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.state import Phase, Place
from assistant.games.king_of_tokyo.rules.state import State as GameState


class Question(ApiModel):
    monster: int
    text: str
    options: dict[str, str]


class Held(ApiModel):
    card: str
    tokens: int
    copies: str | None


class Monster(ApiModel):
    name: str
    health: int
    points: int
    energy: int
    place: Place
    poison: int
    shrink: int
    cards: list[Held]


class State(ApiModel):
    """The game as the players see it. A monster is identified by its index in `monsters`."""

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


def public_view(state: GameState) -> dict[str, Any]:
    turn, question = state.turn, state.question
    return State.of(
        state,
        turn=turn.number,
        active=turn.who,
        dice=turn.dice,
        faces=turn.faces,
        rolls_left=turn.rolls_left,
        question=question and Question.of(question, monster=question.who),
        market=state.market if state.deals else None,
    ).model_dump(mode="json")
