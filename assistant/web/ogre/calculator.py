"""The odds of one attack, with no game. The address holds the question, so it can be shared."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Self

from flask import Blueprint, render_template, request
from pydantic import Field, model_validator

from assistant.engine.objections import Refusal
from assistant.engine.values import Value
from assistant.engine.words import counted
from assistant.games.ogre.combat import column_for, defence_of, monster_column, ogre_column
from assistant.games.ogre.odds.attack import odds_in
from assistant.games.ogre.rulebook import Column, Terrain, standard_rulebook
from assistant.games.ogre.state import TREADS
from assistant.table import refusing_faults
from assistant.web.ogre.screen import TERRAINS

blueprint = Blueprint("ogre_calculator", __name__)


class Question(Value):
    """`target` is a kind of unit, part or monster, "block", or "any" for a vehicle of that `defence`."""

    strength: Annotated[float, Field(ge=0, le=1000)] = 4
    target: str = "godzilla"
    defence: Annotated[int, Field(ge=0, le=1000)] = 3
    squads: Annotated[int, Field(ge=1, le=3)] = 3
    terrain: Terrain = "clear"
    hard_cover: bool = False

    @model_validator(mode="after")
    def _target_is_known(self) -> Self:
        if self.target not in _targets():
            raise ValueError(f"there is no target “{self.target[:40]}”")
        return self


@dataclass(frozen=True, slots=True)
class Answer:
    column: Column
    against: str
    chances: list[tuple[str, Fraction]]
    rule: str


def _targets() -> dict[str, str]:
    rules = standard_rulebook()
    monsters = {key: species.name for key, species in rules.monsters.items()}
    units = {key: kind.name for key, kind in rules.units.items() if kind.is_vehicle or kind.is_infantry}
    parts = {key: f"Ogre’s {part.name}" for key, part in rules.parts.items() if part.defence}
    return {
        **monsters,
        "any": "Any defence",
        "block": "Town block",
        **units,
        **parts,
        TREADS: "Ogre’s treads",
    }


def _answer(question: Question) -> Answer:
    rules, target, terrain = standard_rulebook(), question.target, question.terrain
    strength, has_cover = int(question.strength), question.hard_cover
    if species := rules.monsters.get(target):
        column = monster_column(rules, species, strength, terrain)
        hit = f"Hit: he loses {strength} body and, if he lives, absorbs {species.absorbed_from(strength)}"
        return _hit_or_miss(column, species.name, hit, "GZ-5")
    if target == TREADS or target in rules.parts:
        column, armour = ogre_column(
            rules, rules.units["mark-5"], target, question.strength, terrain, has_cover
        )
        if armour is None:
            return _hit_or_miss(column, TREADS, f"Hit: {counted(strength, 'tread')} lost", "OG-7")
        return _hit_or_miss(column, f"defence {armour}", "Destroyed", "OG-14")
    if target == "block":
        defence, words, rule = rules.block_defence, ("Rubble", "Damaged"), "OG-23"
    else:
        kind = rules.units.get(target) or rules.units["heavy-tank"].model_copy(
            update={"defence": question.defence}
        )
        squads = question.squads if kind.is_infantry else 1
        defence, rule = defence_of(rules, kind, squads, terrain, has_hard_cover=has_cover), "OG-3"
        words = ("Whole group lost", "One squad lost") if kind.is_infantry else ("Destroyed", "Disabled")
    column = column_for(rules, question.strength, defence)
    odds = odds_in(column)
    chances = [(words[0], odds.destroyed), (words[1], odds.disabled), ("No effect", odds.no_effect)]
    return Answer(column, f"defence {defence}", chances, rule)


def _hit_or_miss(column: Column, against: str, hit: str, rule: str) -> Answer:
    odds = odds_in(column)
    return Answer(column, against, [(hit, odds.destroyed), ("Miss", odds.no_effect)], rule)


def _context() -> dict[str, Any]:
    try:
        with refusing_faults("bad_number"):
            asked = {name: request.args[name] for name in Question.model_fields if name in request.args}
            question = Question.model_validate(asked)
    except Refusal as refusal:
        return {"question": Question(), "answer": None, "fault": refusal.message}
    return {"question": question, "answer": _answer(question), "fault": None}


@blueprint.get("/odds")
def page() -> str:
    return render_template("ogre/calculator.html", targets=_targets(), terrains=TERRAINS, **_context())


@blueprint.get("/odds/answer")
def answer() -> str:
    return render_template("ogre/answer.html", **_context())
