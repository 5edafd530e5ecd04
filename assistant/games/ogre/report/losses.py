"""Finds what was lost between two moments, as tables for a whole battle and in words for a turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.engine.advice import AdviceTable
from assistant.engine.formatting import counted, listed
from assistant.games.ogre.pictures import picture_of_kind
from assistant.games.ogre.report.earlier_states import comparable, repriced
from assistant.games.ogre.rules.setup.reinforce import force_in_words
from assistant.games.ogre.rules.side_colours import side_colour
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.games.ogre.rules.tally.words import names_of
from assistant.games.ogre.rules.victory.progress import points_of, surviving_units

MAX_NAMED = 12


@dataclass(frozen=True, slots=True)
class Losses:
    """The report's table and remarks on the losses of one side, or on the damage to the scenery.

    `pictures` names the silhouettes for the table's first rows, which are its kinds of unit.
    """

    table: AdviceTable
    remarks: tuple[str, ...]
    pictures: tuple[str, ...] = ()
    colour: str = "grey"


def destroyed_between(before: State, after: State) -> list[Unit]:
    gone = {unit.id for unit in before.units.values() if unit.status == "destroyed"}
    return [unit for unit in after.units.values() if unit.status == "destroyed" and unit.id not in gone]


def _counts_by_kind(state: State, side: str) -> Counter[str]:
    """Counts a side's surviving units by kind. Infantry count in squads, which splitting does not change."""
    units = [unit for unit in surviving_units(state, side) if not state.kind(unit).is_off_board]
    return Counter(unit.kind for unit in units for _ in range(unit.squads))


def loss_tables(first: State, end: State) -> tuple[Losses, ...]:
    start, fielded, sides = repriced(first, end.rules), comparable(first, end), []
    for side in end.scenario.sides:
        remarks = list(_remarks(fielded, end, side.id))
        was, now = (points_of(state.rules, surviving_units(state, side.id)) for state in (first, start))
        if was != now:
            remarks.append(f"Points are at the current prices. At the start the same force cost {was}.")
        sides.append(_side_losses(start, fielded, end, side.id, tuple(remarks)))
    ground = tuple(_scenery_damage(start, end))
    return (*sides, *[Losses(AdviceTable("Buildings and ground", (), ()), ground)] * bool(ground))


def _side_losses(start: State, fielded: State, end: State, side: str, remarks: tuple[str, ...]) -> Losses:
    """Tabulates a side's losses. `fielded` is the start with the models that were added or removed since."""
    kinds, states = end.rules.units, (start, fielded, end)
    first, had, left = (_counts_by_kind(state, side) for state in states)
    # Corrections can leave more squads of a kind than were ever fielded.
    began, whole = first & had, had | left
    rows = [(kinds[kind].counted_name, began[kind], whole[kind], left[kind]) for kind in kinds if whole[kind]]
    at_first, in_all, now = (points_of(end.rules, surviving_units(state, side)) for state in states)
    if in_all or now:
        removed, extra = (
            sum(kinds[kind].points * number for kind, number in counts.items())
            for counts in (first - had, left - had)
        )
        rows.append(("Points", max(0, min(at_first - removed, in_all)), max(in_all + extra, now), now))
    has_added = any(total > at_start for _, at_start, total, _ in rows)
    cells = tuple(
        (name, *map(str, (at_start, *[total - at_start] * has_added, total - remain, remain)))
        for name, at_start, total, remain in rows
    )
    heads = ("Unit", "Began", *["Added"] * has_added, "Lost", "Remain")
    pictures = tuple(picture_of_kind(end.rules, kind) for kind in kinds if whole[kind])
    return Losses(
        AdviceTable(end.scenario.side(side).name, heads, cells), remarks, pictures, side_colour(end, side)
    )


def _remarks(start: State, end: State, side: str) -> Iterator[str]:
    for monster in end.monsters.values():
        if monster.side == side:
            yield _monster_fate(end, monster)
    units = [unit for unit in end.units.values() if unit.side == side]
    yield from _ogre_damage(start, end, units)
    if escaped := [unit for unit in units if unit.status == "left"]:
        yield f"Left the board: {_named(end, escaped)}."
    if captured := [unit for unit in units if unit.is_captured and unit.is_active]:
        yield f"Captured: {_named(end, captured)}."
    if launched := sum(unit.status == "spent" and end.kind(unit).is_off_board for unit in units):
        yield f"Launched from off the board: {counted(launched, 'cruise missile')}."


def _monster_fate(state: State, monster: Monster) -> str:
    body = f"body {monster.body} of {state.species(monster).body} and energy {monster.energy}"
    fate = "is dead" if monster.is_dead else f"left with {body}" if monster.has_left else f"has {body}"
    absorbed, breath, healing = (
        sum(getattr(row, column) for row in monster.ledger) for column in ("absorbed", "breath", "healing")
    )
    ledger = f" He absorbed {absorbed} energy, and spent {breath} on breath and {healing} on healing."
    return f"{state.name(monster.id)} {fate}.{ledger * bool(absorbed or breath or healing)}"


def _ogre_damage(before: State, after: State, units: list[Unit]) -> Iterator[str]:
    for ogre in units:
        if after.kind(ogre).is_ogre and (was := before.units.get(ogre.id)):
            parts = [(after.rules.parts[key].name, was.parts.get(key, 0), n) for key, n in ogre.parts.items()]
            yield from _change_line(after.name(ogre.id), [("treads", was.treads, ogre.treads), *parts])


def _change_line(name: str, values: list[tuple[str, int, int]]) -> Iterator[str]:
    if changes := [f"{what} {was} → {now}" for what, was, now in values if was != now]:
        yield f"{name}: {', '.join(changes)}."


def _named(state: State, units: list[Unit]) -> str:
    """Lists a few units by their labels. Many, or any in a game with no map, are counted by kind."""
    if state.tracking == "map" and len(units) <= MAX_NAMED:
        return listed(unit.label for unit in units)
    return names_of(replace(state, tracking="tally"), (unit.id for unit in units))


def _scenery_damage(before: State, after: State) -> Iterator[str]:
    for structure, points in after.structure_points.items():
        if (was := before.structure_points.get(structure, points)) != points:
            yield f"{after.name(structure)}: {was} → {points} SP{'' if points else ', destroyed'}."
    fresh = {block: ruin for block, ruin in after.ruins.items() if before.ruins.get(block) != ruin}
    yield from (f"{after.name(block)} is down." for block in fresh if block in after.ground.bridges)
    town = Counter(ruin for block, ruin in fresh.items() if block in after.ground.town)
    if town:
        ruined = listed(f"{counted(n, 'block')} {ruin}" for ruin, n in sorted(town.items(), reverse=True))
        yield f"Town: {ruined}, of {len(after.ground.town)}."
    if scenery := sum(after.ground.blocks[block].kind in ("woods", "road") for block in fresh):
        yield f"Woods and roads: {counted(scenery, 'block')} harmed."
    blasts = len(after.craters) + len(after.splashes) - len(before.craters) - len(before.splashes)
    if blasts > 0:
        yield f"{counted(blasts, 'cruise missile')} exploded."


def _arrivals(before: State, after: State) -> Iterator[str]:
    new = [
        unit
        for key, unit in after.units.items()
        if key not in before.units and not after.kind(unit).is_infantry
    ]
    for side in after.scenario.sides if before.reserves != after.reserves else ():
        had, has = (Counter(state.squads_fielded.get(side.id, {})) for state in (before, after))
        if joined := Counter(unit.kind for unit in new if unit.side == side.id) + (has - had):
            yield f"Joined {side.name}: {force_in_words(after.rules, joined)}."


def events_between(before: State, after: State) -> Iterator[str]:
    """Describes in a few sentences what changed from one state to the other."""
    were_gone = {unit.id for unit in before.units.values() if unit.status == "left"}
    yield from _arrivals(before, after)
    before = comparable(before, after)
    for monster in after.monsters.values():
        was, name = before.monsters[monster.id], after.name(monster.id)
        vitals = [("body", was.body, monster.body), ("energy", was.energy, monster.energy)]
        yield from _change_line(name, vitals)
        if was.is_active and not monster.is_active:
            yield f"{name} {'dies' if monster.is_dead else 'leaves the board'}."
    yield from _ogre_damage(before, after, list(after.units.values()))
    escaped = [unit for unit in after.units.values() if unit.status == "left" and unit.id not in were_gone]
    if escaped:
        yield f"Left the board: {_named(after, escaped)}."
    destroyed = destroyed_between(before, after)
    restored = [after.units[unit.id] for unit in destroyed_between(after, before)]
    for side in after.scenario.sides:
        had, has = (
            sum(unit.squads for unit in surviving_units(state, side.id) if state.kind(unit).is_infantry)
            for state in (before, after)
        )
        for verb, units, squads in (("lost", destroyed, had - has), ("got back", restored, has - had)):
            own = [unit for unit in units if unit.side == side.id and not after.kind(unit).is_infantry]
            if parts := ([_named(after, own)] if own else []) + [counted(squads, "squad")] * (squads > 0):
                yield f"{side.name} {verb} {'; '.join(parts)}."
    yield from _scenery_damage(before, after)
