"""Rockets & Rayguns."""

from assistant.games.rockets.rules.figures import Ground, Side
from assistant.games.rockets.rules.house_rules import HouseRules
from assistant.games.rockets.rules.state import Phase, Status
from assistant.web.api.replies import ApiReply


class Unit(ApiReply):
    id: str
    name: str
    side: Side
    status: Status
    at: str | None
    terrain: Ground | None
    rides: str | None
    mp: int
    has_moved: bool
    has_attacked: bool
    aim: str | None


class State(ApiReply):
    turn: int
    side: Side
    phase: Phase
    winner: Side | None
    rebel_leaders: int
    rules: HouseRules
    map: list[str] | None
    units: list[Unit]
