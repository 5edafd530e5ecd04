"""The API's `state` for a game of Ogre. Fields may be added to it, but never changed.

Its parts are typed dicts, which are checked by mypy and cost nothing to build for hundreds of models.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict
from typing_extensions import TypedDict

from assistant.games.ogre.rules import state as game
from assistant.games.ogre.rules.automa.carry_out import command_for
from assistant.games.ogre.rules.automa.record import Stage
from assistant.games.ogre.rules.automa.set_up import set_up_lines
from assistant.games.ogre.rules.automa.turns import tablet_turn
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.board.deal_cards import cards_of
from assistant.games.ogre.rules.board.position_accuracy import PositionSource
from assistant.games.ogre.rules.combat.cruise_missiles import interceptors
from assistant.games.ogre.rules.common_objections import phase_move
from assistant.games.ogre.rules.movement.train_speed import coming_speed
from assistant.games.ogre.rules.setup.reserves import is_available
from assistant.games.ogre.rules.solo import RollTemper
from assistant.games.ogre.rules.victory.score import scores
from assistant.games.ogre.rules.victory.verdict import verdict_of
from assistant.geometry.plane import Point


class Fix(TypedDict):
    how: PositionSource
    doubt: float


class Model(TypedDict):
    id: str
    side: str
    is_submerged: bool
    at: Point | None
    fix: Fix | None
    card: str | None


class Monster(Model):
    kind: str
    name: str
    body: int
    energy: int
    move: float
    is_down: bool


class Train(TypedDict):
    """A half of a train. A speed is the most that it may move at that speed."""

    is_front: bool
    speed: float
    next_speed: float


class Unit(Model):
    kind: str
    label: str
    squads: int | None
    status: game.Status
    is_disabled: bool
    has_fired: bool
    has_missile: bool
    rides: str | None
    treads: int | None
    parts: dict[str, int]
    stored: int
    structure_points: int | None
    is_captured: bool
    train: Train | None


class Reserve(TypedDict):
    """Reinforcements. `waiting` counts those to come by kind, and is empty if a roll decides."""

    side: str
    when: str
    turn: int
    waiting: dict[str, int]
    is_available: bool


class Figure(TypedDict):
    name: str
    left: float
    whole: float
    is_kept: bool


class Verdict(TypedDict):
    """As if the game ended now."""

    name: str
    structure_points: float | None
    town_percent: int | None
    force_percent: int | None
    figures: list[Figure]


class Crater(TypedDict):
    turn: int
    at: Point | None


class Overrun(TypedDict):
    round: int
    firing: tuple[str, ...]
    targets: tuple[str, ...]


class Missile(TypedDict):
    at: Point | None
    interceptors: list[str]


class Question(TypedDict):
    id: str
    text: str
    answers: dict[str, str]


class Order(TypedDict):
    number: int
    phase: Stage
    text: str
    why: str
    is_done: bool
    is_optional: bool
    command: dict[str, Any] | None


class Automa(TypedDict):
    """The tablet's play in a solo game with no positions."""

    set_up: dict[str, list[str]]
    roll: dict[str, Any] | None
    question: Question | None
    orders: list[Order]


class State(BaseModel):
    """Lengths are in inches. A point is [x, y], from the north-west corner."""

    model_config = ConfigDict(defer_build=True)

    turn: int
    side: str
    phase: game.Phase
    ending: game.Ending | None
    tracking: game.Tracking
    trusts_map: bool
    has_advice: bool
    bots: dict[str, game.BotKind]
    verdict: Verdict | None
    score: dict[str, float]
    reserves: list[Reserve]
    monsters: list[Monster]
    units: list[Unit]
    structures: dict[str, int]
    ruins: dict[str, game.Ruin]
    craters: list[Crater]
    cuts: tuple[Point, ...]
    has_mines: bool
    overrun: Overrun | None
    missile: Missile | None
    automa: Automa | None


def public_view(state: game.State) -> dict[str, Any]:
    overrun, flight = state.overrun, state.flight
    shooters = [shooter.id for shooter in interceptors(state)] if flight else []
    view = State.model_construct(
        turn=state.turn,
        side=state.side,
        phase=state.phase,
        ending=state.ending,
        tracking=state.tracking,
        trusts_map=state.trusts_map,
        has_advice=state.has_advice,
        bots=state.bots,
        verdict=_verdict(state),
        score=scores(state),
        reserves=[_reserve(state, reserve) for reserve in state.reserves],
        monsters=[_monster(state, monster) for monster in state.monsters.values()],
        units=[_unit(state, unit) for unit in state.units.values()],
        structures=state.structure_points,
        ruins=state.ruins,
        craters=[Crater(turn=crater.turn, at=crater.at) for crater in state.craters],
        cuts=state.cuts,
        has_mines=state.has_mines,
        overrun=_overrun(overrun) if overrun else None,
        missile=Missile(at=flight.at, interceptors=shooters) if flight else None,
        automa=_automa(state) if any(plays_by_kind(state, side) for side in state.bots) else None,
    )
    return vars(view)


def _automa(state: game.State) -> Automa:
    set_up = {side: lines for side in state.bots if (lines := set_up_lines(state, side))}
    if (turn := tablet_turn(state)) is None:
        return Automa(set_up=set_up, roll=None, question=None, orders=[])
    asked = turn.question
    return Automa(
        set_up=set_up,
        roll=RollTemper(monster=turn.provoked.id).model_dump() if turn.provoked else None,
        question=Question(id=asked.id, text=(asked.text + " " + asked.hint).strip(), answers=asked.answers)
        if asked
        else None,
        orders=[
            Order(
                number=number,
                phase=order.stage,
                text=order.words,
                why=order.why,
                is_done=turn.is_done(order),
                is_optional=order.is_optional,
                command=command.model_dump(mode="json", exclude_none=True) if command else None,
            )
            for number, order in enumerate(turn.orders, 1)
            for command in [command_for(turn, number)]
        ],
    )


def _reserve(state: game.State, reserve: game.Reserve) -> Reserve:
    return Reserve(
        side=reserve.side,
        when=reserve.plan.when,
        turn=reserve.plan.turn,
        waiting=reserve.waiting,
        is_available=is_available(state, reserve),
    )


def _overrun(overrun: game.Overrun) -> Overrun:
    return {"round": overrun.round, "firing": overrun.firing, "targets": overrun.targets}


def _shared_fields(state: game.State, model: game.Model) -> Model:
    card = cards_of(state).get(model.id)
    return Model(
        id=model.id,
        side=model.side,
        is_submerged=model.travel.is_submerged,
        at=model.at,
        fix=Fix(how=model.fix.how, doubt=model.fix.doubt) if model.at else None,
        card=card.id if card else None,
    )


def _monster(state: game.State, monster: game.Monster) -> Monster:
    return {
        **_shared_fields(state, monster),
        "kind": monster.kind,
        "name": state.name(monster.id),
        "body": monster.body,
        "energy": monster.energy,
        "move": phase_move(state, monster),
        "is_down": monster.is_down,
    }


def _unit(state: game.State, unit: game.Unit) -> Unit:
    kind = state.kind(unit)
    return {
        **_shared_fields(state, unit),
        "kind": unit.kind,
        "label": unit.label,
        "squads": unit.squads if kind.is_infantry else None,
        "status": unit.status,
        "is_disabled": unit.is_disabled,
        "has_fired": bool(unit.fired or unit.used),
        "has_missile": unit.has_missile,
        "rides": unit.rides,
        "treads": unit.treads if kind.is_ogre else None,
        "parts": unit.parts,
        "stored": unit.stored,
        "structure_points": state.points_left(unit.id),
        "is_captured": unit.is_captured,
        "train": _train(state, unit) if kind.is_train else None,
    }


def _train(state: game.State, half: game.Unit) -> Train:
    return Train(
        is_front=state.train_of(half)[0] is half,
        speed=state.rules.trains.speed_for(half.speed),
        next_speed=coming_speed(state.rules, half),
    )


def _verdict(state: game.State) -> Verdict | None:
    """Builds the API's verdict. Its structure, town and force fields repeat the first such objective."""
    if (verdict := verdict_of(state)) is None:
        return None
    structure, town, force = verdict.first("structure"), verdict.town, verdict.force
    return {
        "name": verdict.name,
        "structure_points": structure.left if structure else None,
        "town_percent": town.percent if town else None,
        "force_percent": force.percent if force else None,
        "figures": [
            Figure(name=each.objective.name, left=each.left, whole=each.whole, is_kept=each.is_kept)
            for each in verdict.objectives
        ],
    }
