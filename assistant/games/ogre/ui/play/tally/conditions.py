"""Says in a few words what sets some units apart from the others of their kind."""

from collections import Counter
from collections.abc import Sequence

from assistant.engine.formatting import counted
from assistant.games.ogre.rules.combat.weapons import LASER
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.alike import under_ap_fire

_DISABLED = {
    "next_turn": "disabled until its turn",
    "turn_after_next": "disabled",
    "on_a_roll": "disabled by terrain",
}
_GONE = {"destroyed": "destroyed", "left": "off the table", "spent": "launched"}


def headcount(units: Sequence[Unit]) -> int:
    """Counts units, or the squads of infantry."""
    return sum(unit.squads for unit in units)


def condition_words(state: State, unit: Unit, *, with_label: bool = True) -> str:
    """Gives words such as "disabled, in town", or "" for a unit with nothing to say about it.

    With `with_label`, a game on the map also gives what tells it apart there: its label or its size.
    """
    if not unit.is_active:
        return _GONE[unit.status]
    kind, travel = state.kind(unit), unit.travel
    aboard = state.units_sharing_die(unit.id)[1:]
    squads = headcount([each for each in aboard if state.kind(each).is_infantry])
    vehicles = headcount(aboard) - squads
    riders = " and ".join(counted(*load) for load in ((squads, "squad"), (vehicles, "vehicle")) if load[0])
    is_own_fire = (state.side, state.phase) == (unit.side, "fire") and not kind.is_infantry
    words = [
        with_label and unit.at and not kind.is_ogre and unit.label,
        with_label
        and state.tracking == "map"
        and not unit.at
        and kind.is_infantry
        and f"group of {unit.squads}",
        unit.disabled_until and _DISABLED[unit.disabled_until],
        is_own_fire and (unit.fired or unit.used) and not kind.is_ogre and "fired",
        unit.used.get(LASER) and not is_own_fire and "fired",
        unit.id in under_ap_fire(state) and "under AP fire",
        state.side == unit.side and not unit.rides and unit.has_ridden and "has ridden",
        state.side == unit.side and unit.rams and "has rammed",
        travel.is_submerged and "submerged",
        "stuck" if travel.is_stuck else travel.is_held and state.side == unit.side and "stopped",
        unit.stated_terrain not in (None, "clear")
        and not travel.is_submerged
        and f"in {unit.stated_terrain}",
        unit.has_hard_cover and "in hard cover",
        "riding" if unit.rides else riders and f"carrying {riders}",
        kind.missile_points and not unit.has_missile and "missile fired",
        kind.laser and unit.structure_points < kind.structure_points and f"{unit.structure_points} SP",
    ]
    return ", ".join(word for word in words if word and isinstance(word, str))


def notes_on(state: State, units: Sequence[Unit]) -> str:
    """Sums up the conditions of the units of one kind, as in "1 disabled, 2 fired"."""
    counts, is_mixed = Counter[str](), not all(unit.at for unit in units)
    for unit in units:
        words = condition_words(state, unit, with_label=False) or "on the map" * bool(unit.at and is_mixed)
        counts["disabled" if unit.is_disabled else words] += unit.squads
    is_one = headcount(units) == 1
    return ", ".join(words if is_one else f"{count} {words}" for words, count in counts.items() if words)


def scenery_sets(state: State, thing: str, *, with_rubble: bool = False) -> dict[str, list[str]]:
    """Sorts the blocks of the same kind as this one by their condition. A bridge or structure is alone."""
    block = state.ground.blocks.get(thing)
    if block is None or thing in state.ground.bridges:
        return {"": [thing]}
    found: dict[str, list[str]] = {"standing": [], "damaged": [], "rubble": []}
    for other in state.ground.blocks.values():
        if other.kind == block.kind:
            found[state.ruins.get(other.id, "standing")].append(other.id)
    return {words: ids for words, ids in found.items() if ids and (with_rubble or words != "rubble")}


def sets_to_correct(state: State, thing: str) -> list[tuple[str, str, bool]]:
    """Lists the sets of this thing's kind, lost ones too: their words, one id, and whether it is one."""
    unit = state.units.get(thing)
    if unit is None:
        sets = [
            (f"{len(ids)} {words}", ids)
            for words, ids in scenery_sets(state, thing, with_rubble=True).items()
        ]
    else:
        kin = [each for each in state.units.values() if (each.side, each.kind) == (unit.side, unit.kind)]
        is_merged = state.kind(unit).is_infantry
        found: dict[tuple[str, int], list[str]] = {}
        for each in (each for each in kin if not (is_merged and each.status == "spent")):
            found.setdefault(
                (condition_words(state, each, with_label=False) or "normal", each.squads), []
            ).append(each.id)
        sets = [
            (
                f"{counted(len(ids), 'group')} of {squads}, {words}" if is_merged else f"{len(ids)} {words}",
                ids,
            )
            for (words, squads), ids in ({} if state.kind(unit).is_ogre else found).items()
        ]
    return [(words, ids[0], thing in ids) for words, ids in sets] if sets[1:] else []
