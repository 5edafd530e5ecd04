"""Lists what the players must change on the physical table after a command, such as removing a unit."""

from collections import defaultdict
from collections.abc import Iterator

from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.ogre.rules.state import State, Unit

RUIN_INSTRUCTIONS = {"rubble": "Turn to rubble", "damaged": "Mark as damaged", None: "Rebuild"}


def log_table_updates(before: State, after: State, step: Step) -> None:
    names_by_instruction = defaultdict(list)
    for instruction, name in _table_updates(before, after):
        names_by_instruction[instruction].append(name)
    for instruction, names in names_by_instruction.items():
        step.chore(f"{instruction}: {', '.join(names)}.")


def _table_updates(before: State, after: State) -> Iterator[tuple[str, str]]:
    for unit in after.units.values():
        old = before.units.get(unit.id, unit)
        if (
            old is not unit
            and not after.kind(unit).is_off_board
            and (instruction := _unit_instruction(old, unit))
        ):
            yield instruction, unit.label
    for monster in after.monsters.values():
        if monster.is_down != before.monsters.get(monster.id, monster).is_down:
            yield "Lay down" if monster.is_down else "Stand up again", after.name(monster.id)
    for block in after.ground.blocks.values() if before.ruins != after.ruins else ():
        if (ruin := after.ruins.get(block.id)) != before.ruins.get(block.id):
            instruction = RUIN_INSTRUCTIONS[ruin]
            yield (
                (f"{instruction}, town blocks", block.label)
                if block.kind == "town"
                else (instruction, block.name)
            )
    for structure, points in after.structure_points.items():
        if not points and before.structure_points[structure]:
            yield RUIN_INSTRUCTIONS["rubble"], after.name(structure)
    if len(after.craters) > len(before.craters):
        yield "Place a crater", "under the blast"


def _unit_instruction(old: Unit, new: Unit) -> str | None:
    if new.is_hulk != old.is_hulk and not new.is_active:
        return "Leave as a hulk" if new.is_hulk else "Remove the hulk"
    if new.is_active != old.is_active:
        return "Put back" if new.is_active else "Remove"
    if new.squads < old.squads:
        return f"Take {counted(old.squads - new.squads, 'squad')} from"
    if new.is_disabled != old.is_disabled:
        return "Mark as disabled" if new.is_disabled else "Stand up again"
    return None
