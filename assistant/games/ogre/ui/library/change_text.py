"""How Ogre's library things are described when two versions are compared."""

from typing import Any

from assistant.engine.models import KeyPath
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER, RulesData, settings_of
from assistant.web.library.describe_changes import FieldLabel, FieldLabeller


def _of_rules(figures: RulesData) -> dict[KeyPath, FieldLabel]:
    return {each.place: FieldLabel(each.title, each.is_length) for each in settings_of(figures, figures)}


def _of_a_rule_set(data: Any) -> dict[KeyPath, FieldLabel]:
    return {("rulebook", *place): term for place, term in _of_rules(data["rulebook"]).items()}


def _of_a_monster(data: Any) -> dict[KeyPath, FieldLabel]:
    figures = {"monsters": {PUBLISHED_MONSTER: data}}
    return {each.place[2:]: FieldLabel(each.label, each.is_length) for each in settings_of(figures, figures)}


def _of_a_table(data: Any) -> dict[KeyPath, FieldLabel]:
    terms: dict[KeyPath, FieldLabel] = {
        ("board", "width"): FieldLabel("Board, west to east", True),
        ("board", "height"): FieldLabel("Board, north to south", True),
    }
    for index, side in enumerate(data["sides"]):
        terms["sides", index, "zone"] = FieldLabel(f"{side['name']}: Set-up zone", True)
    for key, monster in data["monsters"].items():
        for place, term in _of_a_monster(monster).items():
            terms["monsters", key, *place] = FieldLabel(f"{monster['name']}: {term.label}", term.is_length)
    return terms


RULEBOOK: FieldLabeller = _of_rules
RULE_SET: FieldLabeller = _of_a_rule_set
MONSTER: FieldLabeller = _of_a_monster
TABLE: FieldLabeller = _of_a_table
