"""The `state` that the API gives for a game of Megazilla, as one seat sees it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, get_args

from assistant.engine.serialize import ApiModel
from assistant.games.megazilla import odds
from assistant.games.megazilla.rules.attacks import attacks_on
from assistant.games.megazilla.rules.cards_and_recruits import recruits_due
from assistant.games.megazilla.rules.damage import best_defence
from assistant.games.megazilla.rules.house_rules import HouseRules
from assistant.games.megazilla.rules.pieces import CARDS, KINDS, UNKNOWN
from assistant.games.megazilla.rules.state import Phase, Side
from assistant.games.megazilla.rules.state import State as GameState
from assistant.geometry.plane import Edge

Shot = Literal["shell", "cruise-missile", "nuke"]


class Ending(ApiModel):
    winner: Side
    cause: Literal["damage", "rubble", "conceded"]


class Monster(ApiModel):
    """The monster's public record. `at` is the block where it was last seen."""

    at: str | None
    is_hidden: bool
    path: list[str]
    damage: int
    speed: int
    far_edge: Edge | None
    has_crossed: bool
    draws: int


class Order(ApiModel):
    path: list[str]
    cards: list[str]


class Sizes(ApiModel):
    hand: int
    deck: int
    reserve: int
    pile: int


class Look(ApiModel):
    turn: int
    hand: list[str]
    top: list[str]


class Unit(ApiModel):
    id: str
    kind: str
    at: str | None
    has_fired: bool
    is_destroyed: bool


class Strike(ApiModel):
    kind: Shot
    at: str


class Rubble(ApiModel):
    blocks: list[str]
    count: int
    target: int


class Attack(ApiModel):
    id: str
    name: str
    damage: int
    cards: list[str]


class Defence(ApiModel):
    """The monster's best defence: the `total` damage left, and a `defend` command that is ready to send."""

    total: int
    command: dict[str, Any]


class BlindFire(ApiModel):
    within_speed: list[str]
    further: list[str]
    assumes: str
    mean_damage: float
    means: dict[Shot, dict[str, float]]


class State(ApiModel):
    """The game as the caller's seat sees it. Whatever is secret from that seat is null."""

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


def public_view(state: GameState) -> dict[str, Any]:
    order, is_defending = state.order, state.phase == "damage" and not state.ending
    best = best_defence(state) if is_defending else None
    return State.of(
        state,
        map=state.map and ["".join(row.split()) for row in state.map.splitlines()],
        monster=Monster.of(state.monster, is_hidden=order is not None, speed=state.speed),
        order=order if order and order.path is not None else None,
        hand=None if UNKNOWN in state.hand else sorted(state.hand),
        reserve=None if UNKNOWN in state.reserve else sorted(state.reserve),
        sizes={name: len(getattr(state, name)) for name in Sizes.model_fields},
        recruits_due=recruits_due(state),
        units=list(state.units.values()),
        rubble=Rubble(blocks=list(state.rubble), count=state.rubble_count, target=state.rubble_target),
        attacks=attacks_on(state) if is_defending else [],
        best_defence=best and Defence.of(best, command=best.command.model_dump()),
        blind_fire=_blind_fire(state),
        next_cards=_as_floats({card: odds.chance_to_draw(state, [card]) for card in CARDS}) or None,
        next_recruits=_as_floats({kind: odds.chance_to_recruit(state, [kind]) for kind in KINDS}) or None,
    ).model_dump(mode="json")


def _as_floats(fractions: Mapping[str, Fraction | None]) -> dict[str, float]:
    return {key: float(value) for key, value in fractions.items() if value is not None}


def _blind_fire(state: GameState) -> BlindFire | None:
    if (where := odds.possible_blocks(state)) is None:
        return None
    means = {kind: _as_floats(odds.blind_fire(state, kind)) for kind in get_args(Shot)}
    mean_damage = float(odds.mean_damage(state) or 0)
    return BlindFire.of(where, assumes=odds.BLIND_FIRE_ASSUMES, mean_damage=mean_damage, means=means)
