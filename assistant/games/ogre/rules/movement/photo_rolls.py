"""The rolls for terrain, cliffs and bridges that follow the moves that a photo shows (OG-16, GZ-26)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.photo_result import Hazard, PhotoMove
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.movement import contact, fall_damage, hazards
from assistant.games.ogre.rules.movement.photo_moves import moves_by_photo
from assistant.games.ogre.rules.state import Model, State
from assistant.games.ogre.rules.tally.words import names_of

MOVE_UNFINISHED = ObjectionCode(
    "move_unfinished", "A photo shows a move that still needs a roll or an overrun."
)


def rolls_on_offer(state: State) -> dict[tuple[Hazard, bool], list[str]]:
    """Lists who may have to roll for each hazard. False marks those that may have gone round it."""
    found: dict[tuple[Hazard, bool], list[str]] = {}
    for model, move in moves_by_photo(state).items():
        for hazard in (each for each in move.hazards if each not in move.rolled):
            ground = point_terrain(state, state.model(model).at or move.end)
            is_sure = hazard in ("cliff", "bridge") or (ground.surface == hazard and not ground.is_road)
            found.setdefault((hazard, is_sure), []).append(model)
    return found


def overruns_owed(state: State) -> list[contact.Contact]:
    """Lists the overruns that a photo is sure of, and that have yet to be fought."""
    moves = moves_by_photo(state)
    fights = contact.overruns_to_offer(state) if moves else ()
    return [fight for fight in fights if fight.is_sure and not moves.keys().isdisjoint(fight.movers)]


def unfinished_move_objections(state: State) -> Iterator[Objection]:
    """Objects to ending the phase before the rolls and overruns that a photo is sure of."""
    for (hazard, is_sure), models in rolls_on_offer(state).items():
        if is_sure:
            yield MOVE_UNFINISHED("OG-16", f"Still to roll for the {hazard}: {names_of(state, models)}.")
    for fight in overruns_owed(state):
        yield MOVE_UNFINISHED("OG-19", f"Still to fight the overrun of {names_of(state, fight.holders)}.")


class RollForTerrain(FrozenModel):
    """Makes the rolls for models that a photo showed moving into or through a terrain, down a cliff or onto a
    bridge that is too weak.
    """

    type: Literal["roll_for_terrain"] = "roll_for_terrain"
    models: NonEmptyIds
    terrain: Hazard


@rule_for(RollForTerrain)
def roll_after_photo(state: State, command: RollForTerrain, step: Step) -> State:
    photo, moves, hazard = state.last_photo, moves_by_photo(state), command.terrain
    models = hazards.require_present(state, command.models)
    owing = {model for (each, _), ids in rolls_on_offer(state).items() if each == hazard for model in ids}
    if not (photo and owing.issuperset(command.models)):
        raise NO_CHANGE(f"No photo shows that they all have to roll for the {hazard}.")
    rolled = {key: replace(moves[key], rolled=(*moves[key].rolled, hazard)) for key in command.models}
    state = replace(state, last_photo=replace(photo, moves=moves | rolled))
    if hazard in ("cliff", "bridge"):
        for model in models:
            state = _fall(state, model, moves[model.id], hazard, step)
        return state
    dice = hazards.roll_for_terrain(state, [(model, hazard) for model in models], step)
    for model, die in zip(models, dice, strict=True):
        state = hazards.apply_terrain_roll(state, model.id, hazard, die, step)
    return state


def _fall(state: State, model: Model, move: PhotoMove, hazard: Hazard, step: Step) -> State:
    if hazard == "cliff":
        return fall_damage.land_after_fall(state, model.id, move.fall, [], step)
    bridge = move.bridge if move.bridge and state.is_on_board(move.bridge) else None
    falling = fall_damage.BridgeFalls(models=(model.id,), bridge=bridge)
    return fall_damage.bridge_falls(state, falling, step) if state.is_on_board(model.id) else state
