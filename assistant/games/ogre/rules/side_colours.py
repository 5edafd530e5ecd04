"""Gives each side the colour and the mark that it has on the screen and on paper."""

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import State

MONSTER_COLOURS = ("green", "orange", "pink", "brown")
ARMY_COLOURS = ("blue", "red", "purple", "teal")
MARKS = "▲■◆●"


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
