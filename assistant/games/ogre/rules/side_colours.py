"""Gives each side the colour and the mark that it has on the screen and on paper."""

from typing import TYPE_CHECKING

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side

if TYPE_CHECKING:
    from assistant.games.ogre.rules.state import State

MONSTER_COLOURS = ("green", "orange", "pink", "brown")
ARMY_COLOURS = ("blue", "red", "purple", "teal")
MARKS = "▲■◆●"


@cache_per_state
def armies(state: "State") -> list[str]:
    """Lists the sides that have any units, in the order of play."""
    with_units = {unit.side for unit in state.units.values()}
    return [side.id for side in state.scenario.sides if side.id in with_units]


def side_colour(state: "State", side: str) -> str:
    """Names a side's colour. Sides that are only monsters have one set of colours, and armies another."""
    alone = [each.id for each in state.scenario.sides if _is_only_monsters(state, each)]
    if side in alone:
        return MONSTER_COLOURS[alone.index(side)]
    # On blank sheets a side's colour must not change when the other side gains or loses a monster.
    sides = in_colour_order(state.scenario)
    others = [each.id for each in sides if each.id not in alone or state.scenario.is_blank_sheets]
    return ARMY_COLOURS[others.index(side)]


def in_colour_order(scenario: OgreScenario) -> list[Side]:
    """Puts sides of only monsters or Ogres last, so that a lone army is blue and can use the same cards."""
    kinds = scenario.kinds

    def has_only_giants(side: Side) -> bool:
        are_ogres = [kinds[kind].is_ogre for kind, number in side.force.items() if number]
        return all(are_ogres) if are_ogres else not side.has_army

    return sorted(scenario.sides, key=has_only_giants)


def _is_only_monsters(state: "State", side: Side) -> bool:
    return (
        state.has_monster(side.id) and side.id not in armies(state) and not (side.monster and side.has_army)
    )


def side_mark(state: "State", side: str) -> str:
    """Gives the shape that tells a side's units from another's, or nothing unless two sides have units."""
    sides = armies(state)
    return MARKS[ARMY_COLOURS.index(side_colour(state, side))] if side in sides and sides[1:] else ""


def split_label(label: str, prefix: str) -> tuple[str, str]:
    """Finds the colour and the number in a label such as "H3" or "Red H3". Either may be missing."""
    word, _, rest = label.rpartition(" ")
    if word.lower() not in ARMY_COLOURS:
        word, rest = "", label
    number = rest.removeprefix(prefix)
    return (word, number) if number.isdigit() else ("", "")
