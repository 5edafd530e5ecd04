"""Megazilla."""

from typing import Any, Literal

from assistant.games.megazilla.rules.house_rules import HouseRules
from assistant.games.megazilla.rules.state import Phase, Side
from assistant.geometry.plane import Edge
from assistant.web.api.replies import ApiReply

Shot = Literal["shell", "cruise-missile", "nuke"]


class Ending(ApiReply):
    winner: Side
    cause: Literal["damage", "rubble", "conceded"]


class Monster(ApiReply):
    """`at` is where it was last seen."""

    at: str | None
    is_hidden: bool
    path: list[str]
    damage: int
    speed: int
    far_edge: Edge | None
    has_crossed: bool
    draws: int


class Order(ApiReply):
    path: list[str]
    cards: list[str]


class Sizes(ApiReply):
    hand: int
    deck: int
    reserve: int
    pile: int


class Look(ApiReply):
    turn: int
    hand: list[str]
    top: list[str]


class Unit(ApiReply):
    id: str
    kind: str
    at: str | None
    has_fired: bool
    is_destroyed: bool


class Strike(ApiReply):
    kind: Shot
    at: str


class Rubble(ApiReply):
    blocks: list[str]
    count: int
    target: int


class Attack(ApiReply):
    id: str
    name: str
    damage: int
    cards: list[str]


class Defence(ApiReply):
    """`command` is a `defend`, ready to send."""

    total: int
    command: dict[str, Any]


class BlindFire(ApiReply):
    within_speed: list[str]
    further: list[str]
    assumes: str
    mean_damage: float
    means: dict[Shot, dict[str, float]]


class State(ApiReply):
    """As the caller's seat sees it. What is secret from that seat is null."""

    turn: int
    phase: Phase
    ending: Ending | None
    rules: HouseRules
    map: list[str] | None
    monster: Monster
    order: Order | None
    hand: list[str] | None
    reserve: list[str] | None
    sizes: Sizes
    discards: list[str]
    look: Look | None
    recruits_due: int
    units: list[Unit]
    strikes: list[Strike]
    rubble: Rubble
    attacks: list[Attack]
    best_defence: Defence | None
    blind_fire: BlindFire | None
    next_cards: dict[str, float] | None
    next_recruits: dict[str, float] | None
