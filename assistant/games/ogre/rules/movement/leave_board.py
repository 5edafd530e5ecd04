"""GZ-31: leaving the board by the shortest way, with no path drawn."""

from collections.abc import Iterator
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections
from assistant.games.ogre.rules.codes import TOO_FAR
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.movement.hazards import require_present
from assistant.games.ogre.rules.movement.movement import leave_together, path_objections
from assistant.games.ogre.rules.movement.route_cost import CostedRoute, cost_route
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.geometry.plane import EDGES, Edge


class Leave(FrozenModel):
    """Takes models off the board by its `north`, `east`, `south` or `west` edge."""

    type: Literal["leave"] = "leave"
    models: NonEmptyIds
    edge: Edge | None = None


def _path_to_edge(state: State, model: Model, edge: Edge) -> MovePath:
    """Gives the straight path to an edge. For a model with no position, the players have measured it."""
    if model.at is None:
        return MovePath(model, (), CostedRoute(), edge)
    is_outside = state.entry_edge(model) == edge or (isinstance(model, Monster) and not model.has_entered)
    route = (model.at, state.bounds.nearest_on(edge, model.at))
    course = CostedRoute() if is_outside else cost_route(state, model, route)
    return MovePath(model, route, course, edge)


def _exit_objections(state: State, path: MovePath) -> list[Objection]:
    halts = [event for event in path.course.events_of("wait", "stop", "break") if event.ends_at < path.length]
    name = state.name(path.model.id)
    message = f"The terrain ends the move of {name} before the edge."
    if not halts and (halts := list(path.course.events_of("risk"))):
        message = f"{name} must roll for the {halts[0].what} on the way: drag it off the edge."
    return [*path_objections(state, path), *(TOO_FAR(halt.rule, message) for halt in halts[:1])]


def _way_out(state: State, model: Model, edge: Edge | None) -> MovePath:
    """Chooses the edge that the model can best reach. Of those that it can, one that scores comes first."""
    side = state.scenario.side(model.side)
    scoring = side.score.exits.edges if side.score.exits else ()
    paths = [_path_to_edge(state, model, each) for each in ([edge] if edge else side.leaves_by or EDGES[:1])]
    return min(
        paths,
        key=lambda path: (
            len(_exit_objections(state, path)),
            path.leaves_by not in scoring,
            path.course.cost,
        ),
    )


def leave_objections(state: State, command: Leave) -> Iterator[Objection]:
    models = require_present(state, command.models)
    yield from common_objections.timing_objections(state, models, *common_objections.MOVE_PHASES)
    for model in models:
        yield from _exit_objections(state, _way_out(state, model, command.edge))


@rule_for(Leave, leave_objections)
def leave(state: State, command: Leave, step: Step) -> State:
    by_edge: dict[Edge | None, list[Model]] = {}
    for model in map(state.model, command.models):
        by_edge.setdefault(_way_out(state, model, command.edge).leaves_by, []).append(model)
    for edge, models in by_edge.items():
        if staying := [model for model in models if state.is_on_board(model.id)]:
            state = leave_together(state, staying, step, edge)
    return state
