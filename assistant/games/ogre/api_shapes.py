"""Godzilla 2076."""

from assistant.games.ogre.rules.board.position_accuracy import PositionSource
from assistant.games.ogre.rules.state import BotKind, Ending, Phase, Ruin, Status
from assistant.web.api.replies import ApiReply

Point = tuple[float, float]


class Fix(ApiReply):
    how: PositionSource
    doubt: float


class Model(ApiReply):
    id: str
    side: str
    is_submerged: bool
    at: Point | None
    fix: Fix | None


class Monster(Model):
    name: str
    body: int
    energy: int
    move: float
    is_down: bool


class Unit(Model):
    kind: str
    label: str
    squads: int | None
    status: Status
    is_disabled: bool
    has_fired: bool
    has_missile: bool
    rides: str | None
    treads: int | None
    parts: dict[str, int]
    stored: int
    structure_points: int | None


class Figure(ApiReply):
    name: str
    left: float
    whole: float
    is_kept: bool


class Verdict(ApiReply):
    """As if the game ended now."""

    name: str
    structure_points: float | None
    town_percent: int | None
    force_percent: int | None
    figures: list[Figure]


class Crater(ApiReply):
    turn: int
    at: Point | None


class Overrun(ApiReply):
    round: int
    firing: list[str]
    targets: list[str]


class Missile(ApiReply):
    at: Point | None
    interceptors: list[str]


class State(ApiReply):
    """Lengths are in inches. A point is [x, y], from the north-west corner."""

    turn: int
    side: str
    phase: Phase
    ending: Ending | None
    has_advice: bool
    bots: dict[str, BotKind]
    verdict: Verdict | None
    monsters: list[Monster]
    units: list[Unit]
    structures: dict[str, int]
    ruins: dict[str, Ruin]
    craters: list[Crater]
    overrun: Overrun | None
    missile: Missile | None
