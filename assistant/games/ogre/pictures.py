"""Chooses the silhouette, colour and mark by which the screen and the printed pages show each thing."""

from assistant.engine.cache import cache_per_state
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


@cache_per_state
def armies(state: State) -> list[str]:
    """Lists the sides that have any units, in the order of play."""
    with_units = {unit.side for unit in state.units.values()}
    return [side.id for side in state.scenario.sides if side.id in with_units]


def side_colour(state: State, side: str) -> str:
    """Names a side's colour. Sides that are only monsters have one set of colours, and armies another."""
    alone = [each.id for each in state.scenario.sides if _is_only_monsters(state, each)]
    if side in alone:
        return MONSTER_COLOURS[alone.index(side)]
    # On blank sheets a side's colour must not change when the other side gains or loses a monster.
    others = [key for key in state.scenario.teams if key not in alone or state.scenario.is_blank_sheets]
    return ARMY_COLOURS[others.index(side)]


def _is_only_monsters(state: State, side: Side) -> bool:
    return (
        state.has_monster(side.id) and side.id not in armies(state) and not (side.monster and side.has_army)
    )


def side_mark(state: State, side: str) -> str:
    """Gives the shape that tells a side's units from another's, or nothing unless two sides have units."""
    sides = armies(state)
    return MARKS[sides.index(side)] if side in sides and sides[1:] else ""
