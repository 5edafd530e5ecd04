"""Builds the actions that smart and dumb monsters share: stomping, approaching a target and breathing."""

from collections.abc import Callable
from functools import wraps

import shapely

from assistant.games.ogre.bots import legal_moves
from assistant.games.ogre.bots.legal_moves import PathCheck, PlannedMove, model_position
from assistant.games.ogre.bots.order import BotOrder, MonsterTactic, Tactic
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import breath, stomp
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.combat.stomp import Stomp
from assistant.games.ogre.rules.state import Monster, State

# Within this many inches a monster goes straight at a building or a block.
CLOSE = 3


def for_each_monster(tactic: MonsterTactic) -> Tactic:
    """Turns a monster's tactic into a side's, which gives the order of the first monster that has one."""

    @wraps(tactic)  # A forecast sends tactics to other processes, which find them by name.
    def first_order(state: State, side: str) -> BotOrder | None:
        return next(filter(None, (tactic(state, monster) for monster in state.monsters_of(side))), None)

    return first_order


def stomp_command(state: State, monster: Monster, is_wanted: Callable[[str], bool]) -> Stomp | None:
    """Builds a command to stomp the wanted town blocks, and one structure, that the monster is touching."""
    if not monster.has_entered:
        return None
    underfoot = map_facts.scenery_underfoot(state, monster) or ()
    wanted = [thing for thing in underfoot if stomp.stomps_left(state, monster, thing) and is_wanted(thing)]
    things = [thing for thing in wanted if thing in state.structure_points][:1]
    things += [thing for thing in wanted if thing in state.ground.town]
    targets = [thing for thing in things for _ in range(stomp.stomps_left(state, monster, thing))]
    return Stomp(monster=monster.id, targets=tuple(targets[:200])) if targets else None


def is_touching(state: State, monster: Monster, fixture: str) -> bool:
    return monster.has_entered and bool(
        shapely.intersects(map_facts.footprint(state, monster), state.ground.outlines[fixture])
    )


def move_up_to(state: State, monster: Monster, thing: str, test: PathCheck) -> PlannedMove | None:
    """Plans the cheapest move toward a structure's wall, the middle of a block, or contact with a model."""
    if thing not in state.ground.outlines:
        return legal_moves.move_toward(state, monster, model_position(state.model(thing)), test)
    outline, at = state.ground.outlines[thing], shapely.Point(model_position(monster))
    if outline.distance(at) > CLOSE or not monster.has_entered:
        return legal_moves.move_to_fixture(state, monster, thing, test)
    x, y = shapely.shortest_line(at, outline).coords[1]
    goal = (x, y) if thing in state.structure_points else state.ground.centre_of(thing)
    return legal_moves.straight_move(state, monster, goal, test)


def legal_breath(state: State, monster: Monster, target: str, strength: int) -> Breathe | None:
    """Builds a breath command, or returns None if the rules forbid it, as when there is no line of fire."""
    command = Breathe(monster=monster.id, target=target, strength=strength)
    return None if any(breath.breath_objections(state, command)) else command
