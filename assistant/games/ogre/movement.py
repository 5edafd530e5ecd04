"""Moving, leaving the board, and the contact that a move makes (OG-1, OG-19, GZ-2, GZ-4, GZ-31)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field

from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.values import Id, Value
from assistant.engine.words import inches, listed
from assistant.games.ogre import facts, overrun, paths, timing
from assistant.games.ogre.commands import Ids, SomeIds
from assistant.games.ogre.monster import standing_in
from assistant.games.ogre.rule import Rule, Rules
from assistant.games.ogre.rulebook import Spot
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.games.ogre.terrain import craters_at
from assistant.games.ogre.timing import full_move as full_move
from assistant.geometry.plane import EDGES, Edge, Point, rounded


class Move(Value):
    type: Literal["move"] = "move"
    to: dict[Id, Spot] = Field(min_length=1)
    contact: Ids | None = None


class Leave(Value):
    type: Literal["leave"] = "leave"
    models: SomeIds
    edge: Edge | None = None


def move_left(state: State, model: Model) -> float:
    """GZ-4: a change of Move applies at once, less what he has already moved."""
    return max(0, round(full_move(state, model) - model.moved, 2))


def standing_at(state: State, model: Model, at: Point | None) -> Model:
    at = state.bounds.clamp(at) if at else None  # Rounding can carry a point just over the edge.
    if isinstance(model, Unit):
        return replace(model, at=at, stated_terrain=None if at else model.stated_terrain)
    return replace(standing_in(model, craters_at(state, at)) if at else model, at=at)


def _to_going(state: State, model: Model, distance: float | None, edge: Edge | None) -> Iterator[Objection]:
    name, left = state.name(model.id), move_left(state, model)
    if not full_move(state, model):
        yield from timing.immobile(state, [model])
    elif distance and facts.reach(model.moved + distance, full_move(state, model)) == "out":
        rule = "GZ-4" if isinstance(model, Monster) else "OG-13"
        yield Objection(
            "too_far", rule, f"{name} would go {inches(distance)}, and has {inches(left)} of Move left."
        )
    allowed = state.scenario.side(model.side).leaves_by
    if edge and edge not in allowed:
        only = f"only by the {listed(allowed)} edge" if allowed else "by no edge"
        yield Objection("wrong_edge", "GZ-31", f"{name} may leave {only}.")


def move_objections(state: State, command: Move) -> Iterator[Objection]:
    models = [state.model(model) for model in command.to]
    overrun.require_two_sides(state, list(command.to), command.contact or ())
    yield from timing.to_acting(state, models, *timing.MOVING)
    yield from timing.unfinished(state)
    for model in models:
        path = _path_of(state, model, command)
        yield from _to_going(state, model, path.length, path.leaves_by)


def _path_of(state: State, model: Model, command: Move) -> paths.Path:
    whole = paths.intended(state, model, command.to[model.id])
    return paths.until_contact(state, model, whole) if command.contact is None else whole


def move(state: State, command: Move, step: Step) -> State:
    """Each model goes straight, and halts at the first enemy unless the players state the contact."""
    halted = {model: goal for model, goal in state.halted.items() if model not in command.to}
    for model_id, goal in command.to.items():
        model = state.model(model_id)
        path = _path_of(state, model, command)
        if path != paths.intended(state, model, goal):
            halted[model_id] = (rounded(goal),)
        state = _follow(state, model, path, step)
    state = replace(state, halted=halted)
    movers = [model for model in command.to if state.is_on_board(model)]
    if command.contact is None:
        movers, holders = _drawn_in(state, movers)
    else:
        holders = list(command.contact)
    return overrun.begin(state, movers, holders, step) if movers and holders else state


def _follow(state: State, model: Model, path: paths.Path, step: Step) -> State:
    moved = replace(
        standing_at(state, model, path.end), facing=path.facing, moved=round(model.moved + path.length, 2)
    )
    if isinstance(moved, Monster):
        trodden = dict.fromkeys([*moved.trodden, *paths.blocks_trodden(state, moved, path)])
        moved = replace(moved, has_entered=True, trodden=tuple(trodden))
    if path.leaves_by:
        return _depart(state, moved, step)
    rule = "GZ-4" if isinstance(model, Monster) else "OG-13"
    step.log(f"{state.name(model.id)} moves {inches(path.length)}.", rule)
    return state.with_model(moved)


def _drawn_in(state: State, arrivals: Sequence[str]) -> tuple[list[str], list[str]]:
    """Both sides of the overrun that these arrivals start, if any do."""
    pairs = [
        (arrival, enemy)
        for arrival in map(state.model, arrivals)
        for enemy in facts.enemies_touching(state, arrival)
    ]
    drawn: dict[str, None] = {}
    for arrival, enemy in pairs:
        drawn |= dict.fromkeys([arrival.id, enemy.id])
        if isinstance(enemy, Monster):
            drawn |= dict.fromkeys(model.id for model in facts.enemies_touching(state, enemy))
        elif isinstance(arrival, Unit):
            for centre in (arrival, enemy):
                drawn |= dict.fromkeys(facts.units_near(state, centre.id, state.rules.house.overrun_radius))
    movers = [model for model in drawn if state.model(model).side == pairs[0][0].side]
    return movers, [model for model in drawn if model not in movers]


def leave_objections(state: State, command: Leave) -> Iterator[Objection]:
    models = [state.model(model) for model in command.models]
    state.require_on_board(*command.models)
    yield from timing.to_acting(state, models, *timing.MOVING)
    yield from timing.unfinished(state)
    for model in models:
        edges = [command.edge] if command.edge else state.scenario.side(model.side).leaves_by
        distances = [state.bounds.depth(edge, model.at) for edge in edges] if model.at else []
        yield from _to_going(state, model, min(distances, default=None), edges[0] if edges else EDGES[0])


def leave(state: State, command: Leave, step: Step) -> State:
    for model in command.models:
        state = _depart(state, state.model(model), step)
    return state


def _depart(state: State, model: Model, step: Step) -> State:
    step.log(f"{state.name(model.id)} leaves the board.", "GZ-31")
    if isinstance(model, Monster):
        return state.with_model(replace(model, has_left=True))
    return state.with_model(replace(model, status="left"))


RULES: Rules = {Move: Rule(move, move_objections), Leave: Rule(leave, leave_objections)}
