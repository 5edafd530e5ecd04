"""Finds who moves next once the side in play has nothing left to record, so that a drag can move play on."""

from dataclasses import dataclass

import shapely

from assistant.engine.cache import cache_per_state
from assistant.engine.steps import Step
from assistant.games.ogre.rules import map_facts, turn
from assistant.games.ogre.rules.combat import gun_reach, weapons
from assistant.games.ogre.rules.common_objections import MOVE_PHASES
from assistant.games.ogre.rules.movement.movement import move_left
from assistant.games.ogre.rules.state import Model, Monster, State, Unit

# A monster with less Move left than this, in inches, counts as having moved.
SPARE_MOVE = 1


@dataclass(frozen=True, slots=True)
class NextMove:
    """The game as it will be in the next phase in which models move, and those models."""

    state: State
    movers: tuple[str, ...]


@cache_per_state
def next_move(state: State) -> NextMove | None:
    """Gives None if anything is left to record on the way, or if the tablet plays a side on the way."""
    if state.phase == "setup" or any(turn.next_phase_objections(state, turn.NextPhase())):
        return None
    later = state
    for _ in range(len(turn.PHASES) * len(state.scenario.sides)):
        if later.ending or later.side in state.bots:
            return None
        movers = yet_to_move(later)
        if movers and later is not state:
            return NextMove(later, tuple(model.id for model in movers))
        if movers or _has_rolls_to_make(later):
            return None
        later = turn.following_phase(turn.at_phase_start(later), Step())
    return None


def yet_to_move(state: State) -> list[Model]:
    """Lists the models of the side in play that have yet to move. Units in the tally move unrecorded."""

    def is_waiting(model: Model) -> bool:
        if isinstance(model, Unit):
            return bool(model.at) and model.is_ready and not model.moved and move_left(state, model) > 0
        return move_left(state, model) > (SPARE_MOVE if model.moved else 0)

    own = (model for model in state.models.values() if model.side == state.side and state.is_present(model))
    return list(filter(is_waiting, own)) if state.phase in MOVE_PHASES else []


def _has_rolls_to_make(state: State) -> bool:
    """Whether the side could attack or must roll to recover. A cruise missile can wait for any turn."""
    monsters = state.monsters_of(state.side)
    if state.phase == "recovery":
        return turn.opening_step(state) is not None
    if state.phase != "fire":
        return state.phase == "move" and any(_can_stomp(state, monster) for monster in monsters)
    enemies = state.enemies_of(state.side)
    units = (unit for unit in state.units.values() if unit.side == state.side and state.is_present(unit))
    return any(monster.energy and _can_breathe(state, monster) for monster in monsters) or any(
        gun_reach.weapon_range_status(state, gun, enemy.id) != "out"
        for unit in units
        for gun in gun_reach.ready_weapons(state, unit)
        for enemy in enemies
        if weapons.strength_multiplier(state, gun, enemy.id)
    )


def _can_stomp(state: State, monster: Monster) -> bool:
    underfoot = map_facts.scenery_underfoot(state, monster, map_facts.tape_margin(state, monster)) or ()
    return any(_is_worth_attacking(state, thing) and thing not in monster.stomped for thing in underfoot)


def _can_breathe(state: State, monster: Monster) -> bool:
    limit = state.species(monster).breath_far_range
    near = state.ground.within(shapely.Point(monster.at), limit) if monster.at else ()
    return any(_is_worth_attacking(state, thing) for thing in near) or any(
        map_facts.check_range(state, monster, enemy.id, limit) != "out"
        for enemy in state.enemies_of(monster.side)
    )


def _is_worth_attacking(state: State, scenery: str) -> bool:
    return (scenery in state.structure_points or scenery in state.ground.town) and state.is_on_board(scenery)
