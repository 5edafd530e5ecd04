"""Chooses the silhouette, colour and mark by which the screen and the printed pages show each thing."""

from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import State, owner_of

MONSTER_COLOURS = ("green", "orange", "pink", "brown")
ARMY_COLOURS = ("blue", "red", "purple", "teal")
MARKS = "▲■◆●"


def picture_of(state: State, thing: str) -> str:
    """Names the silhouette of a model, a model's part, a structure, a block or a bridge."""
    owner = owner_of(thing)
    if owner in state.monsters:
        return picture_of_monster(state.monsters[owner].kind)
    if owner in state.units:
        return picture_of_kind(state.rules, state.units[owner].kind)
    if structure := state.ground.structures.get(thing):
        return "reactor" if structure.is_reactor else "structure"
    return state.ground.blocks[thing].kind


def picture_of_kind(rules: Rulebook, kind_id: str) -> str:
    """Names the silhouette of a kind of unit or monster. One that we do not ship gets a general one."""
    if kind_id not in rules.units:
        return picture_of_monster(kind_id)
    if kind_id in standard_rulebook().units:
        return kind_id
    return "ogre" if rules.units[kind_id].is_ogre else "heavy-tank"


def picture_of_monster(kind_id: str) -> str:
    return kind_id if kind_id in standard_rulebook().monsters else "monster"


def side_colour(state: State, side: str) -> str:
    """Names a side's colour. Sides that are only monsters have one set of colours, and armies another."""
    alone = [each.id for each in state.scenario.sides if _is_only_monsters(state, each)]
    if side in alone:
        return MONSTER_COLOURS[alone.index(side)]
    return ARMY_COLOURS[[each.id for each in state.scenario.sides if each.id not in alone].index(side)]


def _is_only_monsters(state: State, side: Side) -> bool:
    if (side.monster and side.has_army) or all(each.side != side.id for each in state.monsters.values()):
        return False
    return all(unit.side != side.id for unit in state.units.values())


def side_mark(state: State, side: str) -> str:
    """Gives the shape that tells a side's units from another's, or nothing if only one side has units."""
    if len({unit.side for unit in state.units.values()}) < 2:
        return ""
    return MARKS[[each.id for each in state.scenario.sides].index(side)]
