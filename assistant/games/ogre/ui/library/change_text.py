"""How Ogre's library things are described when two versions are compared."""

from typing import Any

from assistant.engine.models import Place
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER, Figures, settings_of
from assistant.web.library.describe_changes import Term, Wording


def _of_rules(figures: Figures) -> dict[Place, Term]:
    return {each.place: Term(each.title, each.is_length) for each in settings_of(figures, figures)}


def _of_a_rule_set(data: Any) -> dict[Place, Term]:
    return {("rulebook", *place): term for place, term in _of_rules(data["rulebook"]).items()}


def _of_a_monster(data: Any) -> dict[Place, Term]:
    figures = {"monsters": {PUBLISHED_MONSTER: data}}
    return {each.place[2:]: Term(each.label, each.is_length) for each in settings_of(figures, figures)}


def _of_a_table(data: Any) -> dict[Place, Term]:
    terms: dict[Place, Term] = {
        ("board", "width"): Term("Board, west to east", True),
        ("board", "height"): Term("Board, north to south", True),
    }
    for index, side in enumerate(data["sides"]):
        terms["sides", index, "zone"] = Term(f"{side['name']}: Set-up zone", True)
    for key, monster in data["monsters"].items():
        for place, term in _of_a_monster(monster).items():
            terms["monsters", key, *place] = Term(f"{monster['name']}: {term.label}", term.is_length)
    return terms


RULEBOOK: Wording = _of_rules
RULE_SET: Wording = _of_a_rule_set
MONSTER: Wording = _of_a_monster
TABLE: Wording = _of_a_table
