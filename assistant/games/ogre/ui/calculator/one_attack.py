"""The calculator's question about the odds of one attack."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from assistant.engine.advice import Advice, Chart, Statistic
from assistant.engine.formatting import counted
from assistant.engine.models import Id
from assistant.engine.objections import Refusal
from assistant.engine.text import capitalized
from assistant.games.ogre.advice.guns import Gun, GunOrStrength, read_guns
from assistant.games.ogre.advice.ogre import ogre_kind
from assistant.games.ogre.advice.parse_question import quoted
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.advice.wording import amount
from assistant.games.ogre.rules.combat.attack import (
    chance_to_hit,
    column_for,
    defence_of,
    monster_column,
    ogre_column,
)
from assistant.games.ogre.rules.rulebook.stats import Column, Rulebook, Terrain, UnitKind
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import TREADS
from assistant.games.ogre.rules.tally.words import noun_for, some

_EXAMPLE_STRENGTH = 4


@dataclass(frozen=True, slots=True)
class _Words:
    """The words for a result: on a die's face, in the list of results, and after its chance."""

    face: str
    result: str
    chance: str = ""


_MISS = _Words("miss", "No effect")
_HIT = _Words("hit", "Hit", "to hit")
_DESTROYED = _Words("kill", "Destroyed", "to destroy")


@dataclass(frozen=True, slots=True)
class _Odds:
    """The odds against one target. `full` describes an X, and `partial` a D. A structure has no `column`."""

    against: str
    rule: str
    column: Column | None
    sentence: str
    full: _Words = _HIT
    partial: _Words = _MISS


class AttackQuestion(OddsQuestion):
    """Asks for the odds of one attack, by `guns` and any further `strength` together.

    `target` is a key of `targets_in`, where "any" is a vehicle with `defence`. A part belongs to `ogre`.
    """

    guns: tuple[GunOrStrength, ...] = Field((), max_length=MAX_MODELS)
    strength: Annotated[float, Field(ge=0, le=1000)] | None = None
    target: Id = "godzilla"
    defence: Annotated[int, Field(ge=0, le=1000)] = 3
    squads: Annotated[int, Field(ge=1, le=10)] | None = None
    ogre: Id = "mark-5"
    terrain: Terrain = "clear"
    hard_cover: bool = False

    def advice(self, rules: Rulebook) -> Advice:
        if self.target not in targets_in(rules):
            raise Refusal("unknown_id", f"There is no target {quoted(self.target)}.")
        if self.squads and self.squads > rules.group_squads:
            message = f"A group has at most {counted(rules.group_squads, 'squad')}, not {self.squads}."
            raise Refusal("bad_number", message)
        guns, unit = read_guns(rules, self.guns, allows_ap=True), self._unit(rules)
        if self.strength is not None or not guns:
            guns.append(Gun(_EXAMPLE_STRENGTH if self.strength is None else self.strength))
        is_soft = unit is not None and (unit.is_infantry or unit.defence == 0)
        firing = [gun for gun in guns if is_soft or not gun.is_antipersonnel]
        odds = self._odds(rules, firing, unit)
        if len(firing) < len(guns):
            odds = replace(odds, sentence="AP guns cannot harm this target, so they are not counted.")
        return self._advice(sum(gun.attack for gun in firing), odds)

    def _unit(self, rules: Rulebook) -> UnitKind | None:
        if self.target == "any":
            return rules.units["heavy-tank"].model_copy(update={"name": "Vehicle", "defence": self.defence})
        return rules.units.get(self.target)

    def _odds(self, rules: Rulebook, guns: Sequence[Gun], unit: UnitKind | None) -> _Odds:
        strength, ogre = sum(gun.attack for gun in guns), ogre_kind(rules, self.ogre)
        if unit:
            return self._against_unit(rules, strength, unit)
        if species := rules.monsters.get(self.target):
            gain = species.absorbed_from(whole := int(strength))
            hit = f"A hit costs him {whole} body" + f", and gives him {gain} energy if he lives" * bool(gain)
            column = monster_column(rules, species, whole, self.terrain)
            return _Odds(species.name, "GZ-5", column, f"{hit}." if whole else "")
        if self.target == "structure":
            is_sheltered = rules.cover_in(self.terrain).shelters_structures
            strength = sum(gun.attack * gun.structure_factor for gun in guns)
            damage = int(
                strength * (rules.sheltered_structure_damage if is_sheltered else rules.structure_damage)
            )
            return _Odds("a structure", "OG-22", None, f"It loses {counted(damage, 'structure point')}.")
        if self.target == "block":
            column, tip = (
                column_for(rules, strength, rules.block_defence),
                _tip(rules, strength, rules.block_defence),
            )
            words = _Words("rubble", "Rubble", "to destroy"), _Words("damage", "Damaged")
            return _Odds(f"a town block (defence {rules.block_defence})", "OG-23", column, tip, *words)
        column, defence = ogre_column(rules, ogre, self.target, strength, self.terrain, self.hard_cover)
        if defence is not None:
            name = f"{some(1, ogre.name)}’s {rules.parts[self.target].name} (defence {defence})"
            return _Odds(
                name, "OG-14", column, _tip(rules, strength, defence), replace(_DESTROYED, face="hit")
            )
        if guns[1:]:
            lost = amount(sum(int(gun.attack) for gun in guns) * chance_to_hit(column.results), "tread")
            tip = f"Roll for each attacker separately: on average it loses {lost}."
        else:
            tip = f"A hit destroys {counted(int(strength), 'tread')}, and attackers may not combine."
        return _Odds(f"{some(1, ogre.name)}’s treads", "OG-7", column, tip)

    def _against_unit(self, rules: Rulebook, strength: float, kind: UnitKind) -> _Odds:
        squads = min(self.squads or rules.group_squads, rules.most_squads(kind))
        defence = defence_of(rules, kind, squads, self.terrain, has_hard_cover=self.hard_cover)
        partial = _Words("disable", "Disabled")
        if kind.is_infantry:
            partial = _Words("−1 squad", "One squad lost") if squads > 1 else _DESTROYED
        name, column = (
            f"{some(squads, noun_for(kind))} (defence {defence})",
            column_for(rules, strength, defence),
        )
        if kind.ignores_d:
            results = tuple("NE" if result == "D" else result for result in column.results)
            column = column.model_copy(update={"results": results})
        return _Odds(name, "OG-3", column, _tip(rules, strength, defence), _DESTROYED, partial)

    def _advice(self, strength: float, odds: _Odds) -> Advice:
        where = f", in {self.terrain}" * (self.terrain != "clear") + ", in hard cover" * self.hard_cover
        data = {"strength": strength, "rule": odds.rule, "odds": "No roll", "faces": ()}
        advice = Advice(f"Against {odds.against}{where}", (), data=data, sentence=odds.sentence)
        if odds.column is None:
            return advice
        meanings = {"NE": _MISS, "D": odds.partial, "X": odds.full, "XX": odds.full}
        faces = [meanings[result] for result in odds.column.results]
        results = dict.fromkeys((odds.full, odds.partial, _MISS))
        bars = tuple(Statistic(words.result, faces.count(words) / 6) for words in results)
        data |= {
            "odds": _written(odds.column),
            "faces": [(words.face, words != _MISS, words == odds.full) for words in faces],
        }
        chance = Statistic(odds.full.chance, bars[0].value)
        return replace(advice, figures=(chance,), charts=(Chart("Each result", "result", bars),), data=data)


def _written(column: Column) -> str:
    return column.odds.replace("-", "–").replace("under ", "<")


def _tip(rules: Rulebook, strength: float, defence: int) -> str:
    """Says how much more strength gives the next odds column, or how much is enough for the best one."""
    if not defence:
        return "Any attack destroys it."
    if not (better := [column for column in rules.columns if column.ratio * defence > strength]):
        return f"Strength {math.ceil(rules.columns[-1].ratio * defence)} is enough for these odds."
    more = math.ceil(better[0].ratio * defence - strength)
    return f"Add {more} more strength for odds of {_written(column_for(rules, strength + more, defence))}."


def targets_in(rules: Rulebook) -> dict[str, str]:
    """Names each target that one attack can have."""
    monsters = {key: species.name for key, species in rules.monsters.items()}
    units = {key: kind.name for key, kind in rules.units.items() if kind.is_vehicle or kind.is_infantry}
    parts = {key: capitalized(part.name) for key, part in rules.parts.items() if part.defence}
    others = {TREADS: "Treads", "structure": "Structure", "block": "Town block", "any": "Any defence"}
    return monsters | units | parts | others
