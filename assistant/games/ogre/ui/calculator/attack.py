"""The calculator's question about the odds of one attack."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from assistant.engine.advice import Advice, Chart, Statistic
from assistant.engine.formatting import counted
from assistant.engine.models import Id
from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.parse_question import quoted
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.odds.attack import column_odds
from assistant.games.ogre.rules.combat.attack import column_for, defence_of, monster_column, ogre_column
from assistant.games.ogre.rules.rulebook.stats import Column, Rulebook, Terrain
from assistant.games.ogre.rules.state import TREADS


class AttackQuestion(OddsQuestion):
    """Asks for the odds of one attack.

    `target` is a kind of unit, Ogre part or monster, or "block", or "any" for a vehicle with `defence`.
    """

    strength: Annotated[float, Field(ge=0, le=1000)] = 4
    target: Id = "godzilla"
    defence: Annotated[int, Field(ge=0, le=1000)] = 3
    squads: Annotated[int, Field(ge=1, le=10)] | None = None
    terrain: Terrain = "clear"
    hard_cover: bool = False

    def advice(self, rules: Rulebook) -> Advice:
        if self.target not in targets_in(rules):
            raise Refusal("unknown_id", f"There is no target {quoted(self.target)}.")
        if self.squads and self.squads > rules.group_squads:
            message = f"A group has at most {counted(rules.group_squads, 'squad')}, not {self.squads}."
            raise Refusal("bad_number", message)
        odds = _attack_odds(self, rules)
        figures = tuple(Statistic(words, float(chance)) for words, chance in odds.chances)
        return Advice(
            f"{odds.column.odds.replace('-', '–')}: {self.strength:g} against {odds.against}",
            figures[:2],
            charts=(Chart("Each result", "result", figures),),
            notes=odds.notes,
            data={"results": odds.column.results, "rule": odds.rule},
        )


@dataclass(frozen=True, slots=True)
class AttackChances:
    column: Column
    against: str
    chances: list[tuple[str, Fraction]]
    rule: str
    notes: tuple[str, ...] = ()


def targets_in(rules: Rulebook) -> dict[str, str]:
    monsters = {key: species.name for key, species in rules.monsters.items()}
    units = {key: kind.name for key, kind in rules.units.items() if kind.is_vehicle or kind.is_infantry}
    parts = {key: f"Ogre’s {part.name}" for key, part in rules.parts.items() if part.defence}
    others = {"any": "Any defence", "block": "Town block"}
    return monsters | others | units | parts | {TREADS: "Ogre’s treads"}


def _attack_odds(question: AttackQuestion, rules: Rulebook) -> AttackChances:
    target, terrain = question.target, question.terrain
    strength, has_cover = int(question.strength), question.hard_cover
    if species := rules.monsters.get(target):
        column = monster_column(rules, species, strength, terrain)
        hit = f"he loses {strength} body and, if he lives, absorbs {species.absorbed_from(strength)}"
        return _hit_or_miss(column, species.name, "Hit", "GZ-5", f"On a hit {hit}.")
    if target == TREADS or target in rules.parts:
        ogre = rules.units["mark-5"]
        column, armour = ogre_column(rules, ogre, target, question.strength, terrain, has_cover)
        if armour is None:
            return _hit_or_miss(column, TREADS, f"Hit: {counted(strength, 'tread')} lost", "OG-7")
        return _hit_or_miss(column, f"defence {armour}", "Destroyed", "OG-14")
    if target == "block":
        defence, words, rule = rules.block_defence, ("Rubble", "Damaged"), "OG-23"
    else:
        any_vehicle = rules.units["heavy-tank"].model_copy(update={"defence": question.defence})
        kind = rules.units.get(target, any_vehicle)
        squads = (question.squads or rules.group_squads) if kind.is_infantry else 1
        defence, rule = defence_of(rules, kind, squads, terrain, has_hard_cover=has_cover), "OG-3"
        words = ("Whole group lost", "One squad lost") if kind.is_infantry else ("Destroyed", "Disabled")
    column = column_for(rules, question.strength, defence)
    odds = column_odds(column)
    chances = [(words[0], odds.destroyed), (words[1], odds.disabled), ("No effect", odds.no_effect)]
    return AttackChances(column, f"defence {defence}", chances, rule)


def _hit_or_miss(column: Column, against: str, hit: str, rule: str, *notes: str) -> AttackChances:
    odds = column_odds(column)
    return AttackChances(column, against, [(hit, odds.destroyed), ("Miss", odds.no_effect)], rule, notes)
