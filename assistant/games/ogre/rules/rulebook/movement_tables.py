"""The figures of movement as tables for players to read."""

from assistant.engine.formatting import counted
from assistant.engine.rule_text import RuleTable
from assistant.engine.text import inches
from assistant.games.ogre.rules.movement.terrain_costs import (
    MOVEMENT_TYPES,
    OBSTACLE_LINES,
    SURFACES,
    Going,
    MovementType,
    Surface,
)
from assistant.games.ogre.rules.rulebook.figures import Rulebook

MOVEMENT_TYPE_NAMES: dict[MovementType, str] = {
    gait: "GEV" if gait == "gev" else gait.capitalize() for gait in MOVEMENT_TYPES
}


def movement_tables(rules: Rulebook) -> dict[str, list[RuleTable]]:
    return {"OG-16": [_terrain(rules)], "GZ-25": [_monsters(rules)]}


def describe_effect(going: Going) -> str:
    """Such as "2, stop, roll"."""
    if going.is_barred:
        return "no"
    parts = [
        f"{going.cost:g}",
        going.stops and "stop",
        {"none": "", "disabled": "roll", "stuck": "stuck"}[going.risk],
        going.submerges and "submerged",
        going.halts_at_edge and "wait",
    ]
    return ", ".join(part for part in parts if part)


def _terrain(rules: Rulebook) -> RuleTable:
    movement = rules.movement

    def cell(surface: Surface, gait: MovementType) -> str:
        marines = f"; marines {movement.marine_water_cost:g}" * ((surface, gait) == ("water", "infantry"))
        return describe_effect(movement.terrain[surface][gait]) + marines

    rows = [(surface.capitalize(), *(cell(surface, gait) for gait in MOVEMENT_TYPES)) for surface in SURFACES]
    rows += [
        (line.capitalize(), *(movement.lines[line][gait] for gait in MOVEMENT_TYPES))
        for line in OBSTACLE_LINES
    ]
    return RuleTable(("Terrain", *MOVEMENT_TYPE_NAMES.values()), tuple(rows), "hex")


def _monsters(rules: Rulebook) -> RuleTable:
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
