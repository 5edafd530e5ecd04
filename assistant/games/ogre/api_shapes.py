"""Godzilla 2076."""

from assistant.games.ogre.rules.board.position_accuracy import How
from assistant.games.ogre.rules.state import Ending, Mind, Phase, Ruin, Status
from assistant.web.api.replies import Shape

Point = tuple[float, float]


class Fix(Shape):
    how: How
    doubt: float


class Model(Shape):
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


class Figure(Shape):
    name: str
    left: float
    whole: float
    is_kept: bool


class Verdict(Shape):
    """As if the game ended now."""

    name: str
    structure_points: float | None
    town_percent: int | None
    force_percent: int | None
    figures: list[Figure]


class Crater(Shape):
    turn: int
    at: Point | None


class Overrun(Shape):
    round: int
    firing: list[str]
    targets: list[str]


class Missile(Shape):
    at: Point | None
    interceptors: list[str]


class State(Shape):
    """Lengths are in inches. A point is [x, y], from the north-west corner."""

    turn: int
    side: str
    phase: Phase
    ending: Ending | None
    has_advice: bool
    bots: dict[str, Mind]
    verdict: Verdict | None
    monsters: list[Monster]
    units: list[Unit]
    structures: dict[str, int]
    ruins: dict[str, Ruin]
    craters: list[Crater]
    overrun: Overrun | None
    missile: Missile | None
