"""Odds and results: what an attack needs and what each face would do (OG-3, OG-11, GZ-5)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.dice import Face, Roll
from assistant.games.ogre.rulebook import Column, MonsterKind, Result, Rulebook, Terrain, UnitKind
from assistant.games.ogre.state import State

D_IS_NOTHING: Mapping[Result, Result] = {"D": "NE"}
D_IS_X: Mapping[Result, Result] = {"D": "X"}
A_STEP_DOWN: Mapping[Result, Result] = {"D": "NE", "X": "D", "XX": "D"}


def column_for(rules: Rulebook, strength: float, defence: float) -> Column:
    """OG-3: rounded in the target's favour. Any attack at all destroys defence 0."""
    reached = [column for column in rules.columns if strength > 0 and strength >= column.ratio * defence]
    return reached[-1] if reached else rules.columns[0]


def defence_of(rules: Rulebook, kind: UnitKind, squads: int, terrain: Terrain, least: int = 0) -> int:
    """OG-10, OG-11."""
    cover = rules.cover_in(terrain)
    multiplier = cover.infantry if kind.is_infantry else cover.others
    return max(max(kind.defence, least) * squads * multiplier, cover.least_defence)


def monster_column(rules: Rulebook, species: MonsterKind, strength: int, terrain: Terrain) -> Column:
    """GZ-5: fixed odds, and a D does nothing."""
    if strength < 1:
        return rules.columns[0]
    column = rules.column(species.massed_odds if strength >= species.massed_strength else species.odds)
    results = tuple(D_IS_NOTHING.get(result, result) for result in column.results)
    if terrain == "town" and rules.house.town_shelters_monster:
        results = ("NE", *results[:-1])
    return column.model_copy(update={"results": results})


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack that is ready to roll. `damage` is the body or SP that an X removes."""

    target: str
    strength: float
    odds: str
    results: tuple[Result, ...]
    rule: str
    defence: int | None = None
    damage: int = 0
    one_squad: bool = False

    @property
    def needs_roll(self) -> bool:
        return len(set(self.results)) > 1

    @property
    def can_harm(self) -> bool:
        return any(result != "NE" for result in self.results)

    def read_as(self, changes: Mapping[Result, Result], rule: str) -> "Attack":
        return replace(self, results=tuple(changes.get(result, result) for result in self.results), rule=rule)


def aim(
    state: State,
    target: str,
    strength: float,
    terrain: Terrain,
    *,
    one_squad: bool = False,
    least_defence: int = 0,
) -> Attack:
    rules = state.rules
    if target in state.structure_points:
        is_sheltered = rules.cover_in(terrain).shelters_structures
        damage = int(
            strength * (rules.sheltered_structure_damage if is_sheltered else rules.structure_damage)
        )
        return Attack(target, strength, "no roll", ("XX" if damage else "NE",) * 6, "OG-22", damage=damage)
    if target in state.monsters:
        whole = int(strength)
        column = monster_column(rules, state.species(state.monsters[target]), whole, terrain)
        return Attack(target, whole, column.odds, column.results, "GZ-5", damage=whole)
    if target in state.ground.blocks:
        column = column_for(rules, strength, rules.block_defence)
        return Attack(target, strength, column.odds, column.results, "OG-23", rules.block_defence)
    unit = state.unit(target)
    defence = defence_of(rules, state.kind(unit), 1 if one_squad else unit.squads, terrain, least_defence)
    column = column_for(rules, strength, defence)
    return Attack(target, strength, column.odds, column.results, "OG-3", defence, one_squad=one_squad)


def caption(state: State, attack: Attack, result: Result) -> str:
    """What a result does to this target, short enough for a die face."""
    target = attack.target
    if result == "NE":
        return "miss"
    if target in state.monsters or target in state.structure_points:
        return "hit"
    if target in state.ground.blocks:
        return "damage" if result == "D" and target not in state.ruins else "rubble"
    unit = state.units[target]
    if state.kind(unit).is_infantry:
        return "−1 squad" if unit.squads > 1 and (result == "D" or attack.one_squad) else "kill"
    return "disable" if result == "D" and not unit.is_disabled else "kill"


def roll_for(state: State, attack: Attack, label: str) -> Roll:
    faces = tuple(Face(caption(state, attack, result), result != "NE") for result in attack.results)
    return Roll(f"{label}, {attack.odds}", faces=faces)
