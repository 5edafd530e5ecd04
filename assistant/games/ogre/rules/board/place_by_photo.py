"""The command that puts every model where a photo of its tag shows it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts, turn
from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.photo_result import PhotoMove, PhotoResult
from assistant.games.ogre.rules.board.position_accuracy import Doubt, accuracy_of
from assistant.games.ogre.rules.combat.gun_reach import unfired_in_range
from assistant.games.ogre.rules.command_fields import MayAllowHealing
from assistant.games.ogre.rules.common_objections import MOVE_PHASES, phase_move
from assistant.games.ogre.rules.movement import photo_moves
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint
from assistant.games.ogre.rules.setup.deployment import Place, place
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import NOT_ON_BOARD, Model, State, Unit
from assistant.games.ogre.rules.tally.move_on import MoveOn, move_on, recovery_on_the_way

# A model that has shifted this many inches beyond its doubt was moved on purpose, and not just knocked.
CLEAR_MOVE = 1


class Sighting(FrozenModel):
    at: BoundedPoint
    facing: Annotated[float, Field(ge=-360, le=360)] | None = None
    doubt: Doubt | None = None


class PlaceByPhoto(MayAllowHealing):
    """Puts models where a photo shows them. `models` is `{id: {"at": point, "facing": degrees, "doubt":
    inches}}`, as `kaiju-table locate` prints it. In a Move phase, that is the moves of the side in play. If
    only the side that moves next has moved, the game first goes on to its Move phase. With `how` as `eye`,
    it adds models that the last photo missed.
    """

    type: Literal["place_by_photo"] = "place_by_photo"
    models: dict[Id, Sighting] = Field(min_length=1, max_length=MAX_MODELS)
    how: Literal["photo", "eye"] = "photo"


def _seen(state: State, command: PlaceByPhoto) -> dict[str, Sighting]:
    """Leaves out riders, who go with their vehicle, and any model that has left the game since the photo."""
    wanted = {model.id for model in models_to_find(state)}
    return {key: seen for key, seen in command.models.items() if state.model(key).id in wanted}


def _margin(model: Model, seen: Sighting, command: PlaceByPhoto) -> float:
    doubt = accuracy_of(command.how, seen.doubt).doubt
    return max(map_facts.MEASURE_MARGIN, math.hypot(model.fix.doubt, doubt))


def _is_unconfirmed(state: State, model: Model) -> bool:
    """Tells whether a unit is only where the tablet set it up. Its first photo is then no move."""
    return isinstance(model, Unit) and model.fix.how == "given" and state.turn == 1


def _clear_movers(state: State, command: PlaceByPhoto) -> list[Model]:
    return [
        model
        for key, seen in _seen(state, command).items()
        if (model := state.model(key)).side == state.side and not _is_unconfirmed(state, model)
        if photo_moves.has_moved(model, seen.at, CLEAR_MOVE + _margin(model, seen, command))
    ]


def _later_phase(state: State, command: PlaceByPhoto) -> MoveOn | None:
    """Finds the later Move phase whose moves the photo shows, if it shows none of this phase."""
    if command.how == "eye" or state.phase == "setup" or state.overrun or state.flight:
        return None
    later = state
    for _ in range(len(turn.PHASES) * len(state.scenario.sides) - 1):
        if later.ending or later.side in state.bots:
            return None
        is_own_turn = (later.turn, later.side) == (state.turn, state.side)
        movers = _clear_movers(later, command)
        if movers and is_own_turn and not _could_be_second_move(state, later, movers):
            return None
        if movers and later.phase in MOVE_PHASES and (later.phase == "move" or is_own_turn):
            is_next_turn = later.side == state.side and not is_own_turn
            return None if later is state or is_next_turn else MoveOn(side=later.side, phase=later.phase)
        later = turn.following_phase(turn.at_phase_start(later), Step())
    return None


def _could_be_second_move(now: State, later: State, movers: list[Model]) -> bool:
    """Tells whether these are GEVs moving again, and not a first move that was photographed late."""
    second = replace(later, phase="second_move")
    has_fired = any(unit.fired for unit in now.units.values() if unit.side == now.side)
    is_fire_over = now.phase == "fire" and (has_fired or not unfired_in_range(now))
    return is_fire_over and all(phase_move(second, model) for model in movers)


def photo_objections(state: State, command: PlaceByPhoto) -> Iterator[Objection]:
    if not (seen := _seen(state, command)):
        raise NOT_ON_BOARD("None of those models is on the board.")
    map_facts.require_within_board(state, *(each.at for each in seen.values()))
    if _later_phase(state, command):
        yield from turn.next_phase_objections(state, turn.NextPhase())


@rule_for(PlaceByPhoto, photo_objections)
def place_by_photo(state: State, command: PlaceByPhoto, step: Step) -> State:
    if lead := _later_phase(state, command):
        while owed := recovery_on_the_way(state, lead):
            if owed is not state:
                state = move_on(state, MoveOn(side=owed.side, phase="recovery"), step)
            state = turn.recover(state, turn.Recover(), step)
        state = move_on(state, lead, step)
    seen, earlier, moves = _seen(state, command), state.last_photo, photo_moves.moves_by_photo(state)
    for key, sighting in seen.items():
        state, move = _put(state, state.model(key), sighting, command, moves.pop(key, None))
        moves |= {key: move} if move else {}
    if command.how == "eye":
        result = earlier or PhotoResult(0)
        result = replace(result, missing=tuple(key for key in result.missing if key not in seen))
        step.log("place", f"Placed by eye: {', '.join(map(state.name, seen))}.")
    else:
        result = PhotoResult(len(seen), tuple(m.id for m in models_to_find(state) if m.id not in seen))
        moved = f", of which {len(moves)} moved" if moves else ""
        step.log("place", f"The photo shows {counted(len(seen), 'model')}{moved}.")
    for key in (key for key in seen if key in moves):
        if fault := describe_fault(state, key, moves[key]):
            step.note(fault, "GZ-4" if key in state.monsters else "OG-13")
    return replace(state, last_photo=replace(result, moves=moves))


def _put(
    state: State, model: Model, seen: Sighting, command: PlaceByPhoto, earlier: PhotoMove | None
) -> tuple[State, PhotoMove | None]:
    """Places one model. A move that an earlier photo showed is measured again from its start."""
    margin, move = _margin(model, seen, command), None
    is_shifted = photo_moves.has_moved(model, seen.at, margin)
    is_mover = model.side == state.side and state.phase in MOVE_PHASES and not state.ending
    start = photo_moves.before_move(model, earlier) if earlier else model
    if is_shifted and is_mover and model.side not in state.bots and not _is_unconfirmed(state, model):
        placed, move = photo_moves.move_to(state, start, seen.at, margin)
    else:
        placed = place(state, Place(to={model.id: seen.at}), Step()).model(model.id)
        if isinstance(model, Unit) and isinstance(placed, Unit) and model.at and not is_shifted:
            placed = replace(placed, stated_terrain=model.stated_terrain)
        move = earlier and replace(earlier, end=placed.at or seen.at)
    facing = placed.facing if seen.facing is None else round(seen.facing, 1) % 360
    return state.with_model(replace(placed, facing=facing, fix=accuracy_of(command.how, seen.doubt))), move


def describe_fault(state: State, model: str, move: PhotoMove) -> str:
    """Says what is wrong with a photographed move, or gives "" if nothing is."""
    name = state.name(model)
    if move.is_too_far and not move.allowed:
        return f"{name} has moved, and had no Move left."
    if move.is_too_far:
        return say(
            "{} went too far: {} of Move, with {} left.", name, inches(move.cost), inches(move.allowed)
        )
    return f"{name} {move.problem}." if move.problem else ""
