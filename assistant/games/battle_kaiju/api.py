"""The `state` that the API gives for a game of Battle Kaiju."""

from typing import Any, Literal

from assistant.engine.serialize import ApiModel
from assistant.games.battle_kaiju.rules.cards import Card
from assistant.games.battle_kaiju.rules.house_rules import HouseRules
from assistant.games.battle_kaiju.rules.state import Action, Missile
from assistant.games.battle_kaiju.rules.state import State as GameState


class Team(ApiModel):
    name: str
    place: int
    rampage: int
    assist_card: str | None


class Figure(ApiModel):
    id: str
    team: str
    card: Card
    is_assist: bool
    wounds: int
    hits_to_ko: int
    is_out: bool
    holding: Missile | None
    ready_round: int
    counter: int
    has_acted: bool


class Acting(ApiModel):
    kaiju: str
    announced: Action | None
    has_grabbed: bool


class State(ApiModel):
    phase: Literal["draft", "setup", "play", "over"]
    round: int
    team: str
    winner: str | None
    rules: HouseRules
    teams: list[Team]
    pool: dict[str, Card]
    figures: list[Figure]
    acting: Acting | None
    vehicles_on_board: int
    vehicles_destroyed: int


def public_view(state: GameState) -> dict[str, Any]:
    figures = [
        Figure.of(figure, hits_to_ko=state.hits_to_ko(figure), is_out=state.is_out(figure))
        for figure in state.figures.values()
    ]
    phase = "over" if state.is_over else "setup" if state.phase == "set_up" else state.phase
    return State.of(state, phase=phase, figures=figures).model_dump(mode="json")
