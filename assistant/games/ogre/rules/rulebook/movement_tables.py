"""Formats the terrain costs and the monsters' movement as tables for players to read."""

from assistant.engine.formatting import counted
from assistant.engine.rule_text import RuleTable
from assistant.engine.text import inches
from assistant.games.ogre.rules.movement import terrain_costs
from assistant.games.ogre.rules.movement.terrain_costs import MOVEMENT_TYPES, Going, MovementType, Surface
from assistant.games.ogre.rules.rulebook.stats import Rulebook

MOVEMENT_TYPE_NAMES: dict[MovementType, str] = {
    moves_as: "GEV" if moves_as == "gev" else moves_as.capitalize() for moves_as in MOVEMENT_TYPES
}


def movement_tables(rules: Rulebook) -> dict[str, list[RuleTable]]:
    return {"OG-16": [_terrain_table(rules)], "GZ-25": [_monster_table(rules)]}


def describe_effect(effect: Going) -> str:
    """Writes what terrain does for a cell of the table, such as "2, stop, roll"."""
    if effect.is_barred:
        return "no"
    parts = [
        f"{effect.cost:g}",
        effect.stops and "stop",
        {"none": "", "disabled": "roll", "stuck": "stuck"}[effect.risk],
        effect.submerges and "submerged",
        effect.halts_at_edge and "wait",
    ]
    return ", ".join(part for part in parts if part)


def _terrain_table(rules: Rulebook) -> RuleTable:
    movement = rules.movement

    def cell(surface: Surface, moves_as: MovementType) -> str:
        marines = f"; marines {movement.marine_water_cost:g}" * ((surface, moves_as) == ("water", "infantry"))
        return describe_effect(movement.terrain[surface][moves_as]) + marines

    rows = [
        (each.capitalize(), *(cell(each, how) for how in MOVEMENT_TYPES)) for each in terrain_costs.SURFACES
    ]
    for line in terrain_costs.OBSTACLE_LINES:
        rows.append((line.capitalize(), *(movement.lines[line][how] for how in MOVEMENT_TYPES)))
    return RuleTable(("Terrain", *MOVEMENT_TYPE_NAMES.values()), tuple(rows), "hex")


def _monster_table(rules: Rulebook) -> RuleTable:
    rows = tuple(
        (
            kind.name if key == "godzilla" else f"{kind.name} (house)",
            MOVEMENT_TYPE_NAMES[kind.moves_as],
            str(kind.size),
            f"{kind.crater_cost:g}",
            inches(kind.climb_cost),
            counted(kind.ignores_cliffs, "level"),
        )
        for key, kind in rules.monsters.items()
    )
    head = ("Monster", "Moves as", "Size", "Crater", "A level", "Ignores cliffs of")
    return RuleTable(head, rows, "published")
