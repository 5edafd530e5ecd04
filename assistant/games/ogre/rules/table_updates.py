"""Lists what the players must change on the physical table after a command, such as removing a unit."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from assistant.engine.formatting import counted, listed
from assistant.engine.steps import Step
from assistant.engine.text import say
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import names_of, noun_for, plural

_RUIN_ORDERS = {"rubble": "Mark {} as rubble.", "damaged": "Mark {} as damaged.", None: "Rebuild {}."}
_RECOVERS = "{} recovers."
_PUT_BACK = "Put {} back."


def log_table_updates(before: State, after: State, step: Step) -> None:
    """Logs each order once, for all that it applies to. An order is a sentence with a gap for them."""
    things: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for order, whose, entity in _table_updates(before, after):
        things[order, whose].append(entity)
    for (order, whose), entities in things.items():
        wording = "{} recover." if order == _RECOVERS and entities[1:] else order
        step.chore(say(wording, _names(after, entities) + whose))
    for (side, kind), squads in _squads_lost(before, after).items() if after.tracking != "map" else ():
        noun = noun_for(after.rules.units[kind])
        step.chore(f"Take {squads} {noun if squads == 1 else plural(noun)}{_whose(after, side, kind)} off.")
    if len(after.craters) > len(before.craters):
        step.chore("Place a crater under the blast.")


def _names(state: State, entities: list[str]) -> str:
    """Names things as the players find them on the table: by their labels if they have any, else by kind."""
    if state.tracking != "map":
        return names_of(state, entities)
    town = state.ground.town
    names = [
        state.units[each].label if each in state.units else state.name(each)
        for each in entities
        if each not in town
    ]
    if blocks := [town[each].label for each in entities if each in town]:
        names += [f"town {'blocks' if blocks[1:] else 'block'} {blocks[0]}", *blocks[1:]]
    return listed(names)


def _whose(state: State, side: str, kind: str) -> str:
    """Gives a side's name in brackets, if its units have no labels and another side has the same kind."""
    if state.tracking == "map" or state.rules.units[kind].is_ogre:
        return ""
    is_shared = any(unit.kind == kind and unit.side != side for unit in state.units.values())
    return f" ({state.scenario.side(side).name})" if is_shared else ""


def _table_updates(before: State, after: State) -> Iterator[tuple[str, str, str]]:
    """Yields an order, whose thing it is, and that thing's id, for each change that shows on the table."""
    for unit in after.units.values():
        old = before.units.get(unit.id, unit)
        if old is not unit and (order := _unit_order(after, old, unit)):
            yield order, _whose(after, unit.side, unit.kind), unit.id
    for monster in after.monsters.values():
        if monster.is_down != before.monsters.get(monster.id, monster).is_down:
            yield "Lay {} down." if monster.is_down else "Stand {} up.", "", monster.id
    for block in after.ground.blocks if before.ruins != after.ruins else ():
        if (ruin := after.ruins.get(block)) != before.ruins.get(block):
            yield _RUIN_ORDERS[ruin], "", block
    for structure, points in after.structure_points.items():
        if not points and before.structure_points[structure]:
            yield _RUIN_ORDERS["rubble"], "", structure


def _unit_order(state: State, old: Unit, new: Unit) -> str | None:
    kind = state.kind(new)
    if kind.is_off_board:
        return None
    if kind.is_infantry and state.tracking != "map":  # Their losses are counted in squads, not by group.
        return _PUT_BACK if new.is_active and old.status in ("destroyed", "left") else None
    if new.is_hulk != old.is_hulk and not new.is_active:
        return "Leave {} as a hulk." if new.is_hulk else "Remove the hulk of {}."
    if new.is_active != old.is_active:
        return _PUT_BACK if new.is_active else "Remove {}."
    if new.squads < old.squads:
        return f"Take {counted(old.squads - new.squads, 'squad')} from {{}}."
    if new.is_disabled != old.is_disabled:
        return "Mark {} as disabled." if new.is_disabled else _RECOVERS
    return None


def _squads_lost(before: State, after: State) -> Counter[tuple[str, str]]:
    """Counts the squads that have gone from the table, by side and kind. Regrouping loses none."""
    lost = Counter[tuple[str, str]]()
    for unit in after.units.values():
        old = before.units.get(unit.id)
        if old is not unit and after.kind(unit).is_infantry and not (old and _unit_order(after, old, unit)):
            had = old.squads if old and old.is_active else 0
            lost[unit.side, unit.kind] += had - unit.squads * unit.is_active
    return +lost
