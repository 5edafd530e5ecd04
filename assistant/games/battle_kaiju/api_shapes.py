"""Battle Kaiju."""

from typing import Literal

from assistant.games.battle_kaiju.rules.cards import Card
from assistant.games.battle_kaiju.rules.house_rules import HouseRules
from assistant.games.battle_kaiju.rules.state import Action, Missile
from assistant.web.api.replies import ApiReply


class Team(ApiReply):
    name: str
    place: int
    rampage: int
    assist_card: str | None


class Figure(ApiReply):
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


class Acting(ApiReply):
    kaiju: str
    announced: Action | None
    has_grabbed: bool


class State(ApiReply):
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
