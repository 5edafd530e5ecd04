"""The command that puts every model where a photo of its tag shows it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Literal

import shapely
from pydantic import Field, StrictBool
from shapely.ops import nearest_points

from assistant.engine.commands import BAD_COMMAND, rule_for
from assistant.engine.formatting import counted, listed
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts, turn
from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.photo_result import PhotoMove, PhotoResult
from assistant.games.ogre.rules.board.position_accuracy import ROUGH_MOVE, Doubt, accuracy_of
from assistant.games.ogre.rules.combat.gun_reach import unfired_in_range
from assistant.games.ogre.rules.command_fields import MayAllowHealing
from assistant.games.ogre.rules.common_objections import MOVE_PHASES, phase_move
from assistant.games.ogre.rules.movement import movement, photo_moves
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.opening_steps import take_opening_step
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint
from assistant.games.ogre.rules.setup.auto_deploy import zone_of
from assistant.games.ogre.rules.setup.deployment import Place, place
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import NOT_ON_BOARD, Model, State, Unit
from assistant.games.ogre.rules.tally.move_on import MoveOn, move_on, recovery_on_the_way

# A model that has shifted this many inches beyond its doubt was moved on purpose, and not just knocked.
CLEAR_MOVE = 1


class Sighting(FrozenModel):
    """A model's point and facing. 19 times in 20 the point is within `doubt` inches of the truth."""

    at: BoundedPoint
    facing: Annotated[float, Field(ge=-360, le=360)] | None = None
    doubt: Doubt | None = None


class PlaceByPhoto(MayAllowHealing):
    """Puts models where a photo shows them. `models` is `{id: {"at": point, "facing": degrees, "doubt":
    inches}}`, as `kaiju-table locate` prints it. In a Move phase, that is the moves of the side in play. If
    only the side that moves next has moved, the game first goes on to its Move phase. With `adds`, they
    join those of the last photo. `how` is `eye` for any that the players point out.

    `order` is a bot's `move` that the players have carried out roughly. Its models move to where the photo
    shows them, and any that it does not show go as ordered.
    """

    type: Literal["place_by_photo"] = "place_by_photo"
    models: dict[Id, Sighting] = Field(min_length=1, max_length=MAX_MODELS)
    how: Literal["photo", "eye"] = "photo"
    adds: StrictBool = False
    order: movement.Move | None = None


def _seen(state: State, command: PlaceByPhoto) -> dict[str, Sighting]:
    """Leaves out riders, who go with their vehicle, and any model that has left the game since the photo."""
    wanted = {model.id for model in models_to_find(state)}
    return {key: seen for key, seen in command.models.items() if state.model(key).id in wanted}


def _margin(model: Model, seen: Sighting, command: PlaceByPhoto) -> float:
    doubt = accuracy_of(command.how, seen.doubt).doubt
    return max(map_facts.MEASURE_MARGIN, math.hypot(model.fix.doubt, doubt))


def _before_moving(state: State, model: Model, seen: Sighting, margin: float) -> Model | None:
    """Gives the model where its move began, or None if the map knows too little to say that it moved.

    One that an earlier phase's photo missed may have moved then. One that only the tablet has set up may
    have started anywhere in its zone, and is taken to have started at the nearest point.
    """
    is_missed_now = state.last_photo and model.id in state.last_photo.missing
    if not photo_moves.has_moved(model, seen.at, margin) or (model.fix.was_missed and not is_missed_now):
        return None
    if isinstance(model, Unit) and model.fix.how == "given" and state.turn == 1 and not model.moved:
        zone = zone_of(state.bounds, state.scenario.side(model.side))
        nearest = nearest_points(zone, shapely.Point(seen.at))[0]
        model = replace(model, at=(nearest.x, nearest.y))
    return model if photo_moves.has_moved(model, seen.at, margin) else None


def _clear_movers(state: State, command: PlaceByPhoto) -> list[Model]:
    return [
        model
        for key, seen in _seen(state, command).items()
        if (model := state.model(key)).side == state.side
        if _before_moving(state, model, seen, CLEAR_MOVE + _margin(model, seen, command))
    ]


def _later_phase(state: State, command: PlaceByPhoto) -> MoveOn | None:
    """Finds the later Move phase whose moves the photo shows, if it shows none of this phase."""
    if command.order or command.how == "eye" or command.adds:
        return None
    if state.phase == "setup" or state.overrun or state.flight:
        return None
    later = state
    for _ in range(len(turn.PHASES) * len(state.scenario.sides) - 1):
        if later.ending or later.side in state.bots:
            return None
        is_own_turn = (later.turn, later.side) == (state.turn, state.side)
        if later.phase == "fire" and later is not state and _could_attack(later):
            return None
        movers = _clear_movers(later, command)
        if movers and is_own_turn and not _could_be_second_move(state, later, movers):
            return None
        if movers and later.phase in MOVE_PHASES and (later.phase == "move" or is_own_turn):
            is_next_turn = later.side == state.side and not is_own_turn
            return None if later is state or is_next_turn else MoveOn(side=later.side, phase=later.phase)
        later = turn.following_phase(turn.at_phase_start(later), Step())
    return None


def _could_attack(state: State) -> bool:
    """Tells whether the side in play has an enemy in range, so that its fire must not be skipped."""
    return bool(unfired_in_range(state)) or any(
        map_facts.check_range(state, monster, enemy.id, state.species(monster).breath_far_range) != "out"
        for monster in state.monsters_of(state.side)
        for enemy in state.enemies_of(state.side)
        if monster.energy and enemy.at
    )


def _could_be_second_move(now: State, later: State, movers: list[Model]) -> bool:
    """Tells whether these are GEVs moving again, and not a first move that was photographed late."""
    second = replace(later, phase="second_move")
    has_fired = any(unit.fired for unit in now.units.values() if unit.side == now.side)
    is_fire_over = now.phase == "fire" and (has_fired or not unfired_in_range(now))
    return is_fire_over and all(phase_move(second, model) for model in movers)


def _plans(state: State, order: movement.Move) -> dict[str, MovePath]:
    return {model.id: movement.path_of(state, model, order) for model in movement.movers_of(state, order)}


def shows_order_done(state: State, order: movement.Move, models: Mapping[str, Sighting]) -> bool:
    """Tells whether a photo was taken after an order was carried out, and not just to correct the map.

    It was if a third of the ordered models in it are nearer to their ends than to their starts. A model that
    was to leave the board counts as done by being absent.
    """
    done = [
        math.dist(models[key].at, plan.end) < math.dist(models[key].at, plan.model.at or plan.end)
        if key in models
        else True
        for key, plan in _plans(state, order).items()
        if key in models or plan.leaves_by
    ]
    return any(done) and 3 * sum(done) >= len(done)


def _follow_order(
    state: State, order: movement.Move, command: PlaceByPhoto, step: Step
) -> tuple[State, dict[str, PhotoMove]]:
    """Moves the models of a bot's order. A photo cannot show one leaving, a train's run, or an exact contact,
    so those go as ordered.
    """
    moves, as_ordered = {}, {}
    for key, plan in _plans(state, order).items():
        seen = command.models.get(key)
        is_meeting = seen and plan.meets and math.dist(seen.at, plan.end) <= ROUGH_MOVE
        if seen is None or is_meeting or plan.leaves_by or state.is_train(key):
            as_ordered[key] = order.to[key]
        else:
            margin = _margin(plan.model, seen, command)
            model, moves[key] = photo_moves.move_as_ordered(state, plan, seen.at, margin)
            state = state.with_model(model)
    state = replace(state, halted={key: rest for key, rest in state.halted.items() if key not in moves})
    if as_ordered:
        via = {key: points for key, points in order.via.items() if key in as_ordered}
        state = movement.move(state, order.model_copy(update={"to": as_ordered, "via": via}), step)
    return state, moves


def photo_objections(state: State, command: PlaceByPhoto) -> Iterator[Objection]:
    if not (seen := _seen(state, command)):
        raise NOT_ON_BOARD("None of those models is on the board.")
    map_facts.require_within_board(state, *(each.at for each in seen.values()))
    if command.order:
        if any(model.side not in state.bots for model in movement.movers_of(state, command.order)):
            raise BAD_COMMAND("“order” is only for a side that the tablet plays.")
        yield from movement.move_objections(state, command.order)
    if _later_phase(state, command):
        yield from turn.next_phase_objections(state, turn.NextPhase())


@rule_for(PlaceByPhoto, photo_objections)
def place_by_photo(state: State, command: PlaceByPhoto, step: Step) -> State:
    if lead := _later_phase(state, command):
        while owed := recovery_on_the_way(state, lead):
            if owed is not state:
                state = move_on(state, MoveOn(side=owed.side, phase="recovery"), step)
            state = take_opening_step(state, step)
        state = move_on(state, lead, step)
    first_event, moves = len(step.events), photo_moves.moves_by_photo(state)
    if command.order:
        state, ordered = _follow_order(state, command.order, command, step)
        moves |= ordered
    seen, earlier = _seen(state, command), state.last_photo
    # Units that the players keep in the tally, beside a map of other models, are not looked for.
    is_empty = not any(model.at for model in state.models.values())
    sought = [model.id for model in models_to_find(state) if model.at or is_empty]
    strays = _moved_out_of_turn(state, command)
    for key, sighting in seen.items():
        state, move = _put(state, state.model(key), sighting, command, moves.get(key))
        moves |= {key: move} if move else {}
    result = earlier if earlier and command.adds else PhotoResult(missing=tuple(sought))
    found = tuple(dict.fromkeys((*result.found, *seen))) if command.how == "photo" else result.found
    missing = tuple(key for key in result.missing if key not in seen and key in state.models)
    for model in map(state.model, missing):
        if _is_mover(state, model) and phase_move(state, model) and not model.moved:
            state = state.with_model(replace(model, fix=replace(model.fix, was_missed=True)))
    if command.how == "eye":
        step.log("place", f"Placed by eye: {listed(map(state.name, seen))}.")
    else:
        moved = f", of which {count} moved" if (count := len(moves.keys() & seen)) else ""
        step.log("place", f"The photo shows {counted(len(seen), 'model')}{moved}.")
    step.events.insert(first_event, step.events.pop())
    for key in (key for key in seen if key in moves):
        if fault := describe_fault(state, key, moves[key]):
            step.note(fault, "GZ-4" if key in state.monsters else "OG-13")
    if strays:
        step.note(f"Moved out of turn: {listed(map(state.name, strays))}.", "OG-1")
    return replace(state, last_photo=PhotoResult(found, missing, moves, strays))


def _moved_out_of_turn(state: State, command: PlaceByPhoto) -> tuple[str, ...]:
    """Lists the models that have clearly moved, although this is not their Move phase."""
    is_in_play = state.phase != "setup" and not state.ending and command.how == "photo"
    return tuple(
        key
        for key, seen in (_seen(state, command) if is_in_play else {}).items()
        if not _is_mover(state, model := state.model(key)) and model.side not in state.bots
        if isinstance(model, Unit) or model.has_entered
        if _before_moving(state, model, seen, CLEAR_MOVE + _margin(model, seen, command))
    )


def _is_mover(state: State, model: Model) -> bool:
    is_moving = state.phase in MOVE_PHASES and not (state.ending or state.side in state.bots)
    return is_moving and model.side == state.side


def _put(
    state: State, model: Model, seen: Sighting, command: PlaceByPhoto, earlier: PhotoMove | None
) -> tuple[State, PhotoMove | None]:
    """Places one model. A small difference from a move that was made by hand only corrects that move."""
    margin, move = _margin(model, seen, command), earlier
    least = margin + CLEAR_MOVE if model.moved and not earlier else margin
    if _is_mover(state, model) and (start := _before_moving(state, model, seen, least)):
        placed, move = photo_moves.move_to(state, start, seen.at, margin, earlier)
    else:
        placed = place(state, Place(to={model.id: seen.at}), Step()).model(model.id)
        is_same_spot = model.at and not photo_moves.has_moved(model, seen.at, margin)
        if isinstance(model, Unit) and isinstance(placed, Unit) and is_same_spot:
            placed = replace(placed, stated_terrain=model.stated_terrain)
        if earlier and model.at == earlier.end:
            move = replace(earlier, end=placed.at or seen.at)
    facing = placed.facing if seen.facing is None else round(seen.facing, 1) % 360
    return state.with_model(replace(placed, facing=facing, fix=accuracy_of(command.how, seen.doubt))), move


def describe_fault(state: State, model: str, move: PhotoMove) -> str:
    """Says what is wrong with a photographed move, or gives "" if nothing is."""
    name = state.name(model)
    if move.is_too_far and not move.allowed:
        return f"{name} has moved, but had no Move left to use."
    if move.is_too_far:
        return say(
            "{} went too far: that takes {} of Move, and the limit is {}.",
            name,
            inches(move.cost),
            inches(move.allowed),
        )
    return f"{name} {move.problem}." if move.problem else ""
