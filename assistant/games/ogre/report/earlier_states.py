"""Makes an earlier state comparable with a later one, so that only the fighting shows as a change."""

from collections import Counter
from dataclasses import replace

from assistant.games.ogre.rules.rulebook.house_rules import units_under_rules
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import Monster, State, Unit


def repriced(state: State, rules: Rulebook) -> State:
    """Applies later rules to an earlier state's units, so that a change of prices is not seen as a loss."""
    if state.rules == rules:
        return state
    return replace(state, rules=rules, units=units_under_rules(state, rules))


def comparable(before: State, after: State) -> State:
    """Gives `before` the rules and the models of `after`: those added since are there unharmed, and those
    removed since are not there. Squads change groups, so each side's infantry of a kind is made one group.
    """
    before = repriced(before, after.rules)
    monsters = {
        key: before.monsters.get(key) or _unharmed(after, each) for key, each in after.monsters.items()
    }
    units = {
        key: replace(
            before.units.get(key) or new_unit(after.rules, {}, unit.kind, ""), id=key, side=unit.side
        )
        for key, unit in after.units.items()
        if not after.kind(unit).is_infantry
    }
    squads = _squads_fielded(after)
    squads.subtract(_squads_fielded(before))
    for unit in before.units.values():
        if before.kind(unit).is_infantry and unit.status in ("active", "left"):
            squads[unit.side, unit.kind] += unit.squads
    groups = (Unit(f"{side}/{kind}", kind, side, "", number) for (side, kind), number in (+squads).items())
    return replace(before, monsters=monsters, units=units | {group.id: group for group in groups})


def _unharmed(state: State, monster: Monster) -> Monster:
    return replace(monster, body=state.species(monster).body, energy=monster.ledger[0].start, has_left=False)


def _squads_fielded(state: State) -> Counter[tuple[str, str]]:
    by_side = state.squads_fielded.items()
    return Counter({(side, kind): squads for side, kinds in by_side for kind, squads in kinds.items()})
