"""Labels the fields of Ogre's library files, for when two versions are compared."""

from typing import Any

from assistant.engine.models import KeyPath
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER, RulesData, rulebook_settings
from assistant.games.ogre.ui.library.lookups import every_kind
from assistant.web.library.describe_changes import FieldLabel, setting_labels


def rulebook_labels(rules: RulesData) -> dict[KeyPath, FieldLabel]:
    return setting_labels(rulebook_settings(rules, rules))


def rule_set_labels(data: Any) -> dict[KeyPath, FieldLabel]:
    return {("rulebook", *place): label for place, label in rulebook_labels(data["rulebook"]).items()}


def monster_labels(data: Any) -> dict[KeyPath, FieldLabel]:
    return _labels_in_one_entry({"monsters": {PUBLISHED_MONSTER: data}})


def unit_labels(data: Any) -> dict[KeyPath, FieldLabel]:
    return _labels_in_one_entry({"units": {"own": data}})


def collection_labels(_data: Any) -> dict[KeyPath, FieldLabel]:
    return {("miniatures", key): FieldLabel(kind.name) for key, kind in every_kind().items()}


def _labels_in_one_entry(rules: RulesData) -> dict[KeyPath, FieldLabel]:
    return {
        each.place[2:]: FieldLabel(each.label, each.is_length) for each in rulebook_settings(rules, rules)
    }


def table_labels(data: Any) -> dict[KeyPath, FieldLabel]:
    labels: dict[KeyPath, FieldLabel] = {
        ("board", "width"): FieldLabel("Board, west to east", True),
        ("board", "height"): FieldLabel("Board, north to south", True),
    }
    for index, side in enumerate(data["sides"]):
        labels["sides", index, "zone"] = FieldLabel(f"{side['name']}: Set-up zone", True)
        labels["sides", index, "forward_limit", "rear_zone"] = FieldLabel(f"{side['name']}: Rear zone", True)
    for key, monster in data["monsters"].items():
        for place, each in monster_labels(monster).items():
            labels["monsters", key, *place] = FieldLabel(f"{monster['name']}: {each.label}", each.is_length)
    for key, kind in data["units"].items():
        for place, each in unit_labels(kind).items():
            labels["units", key, *place] = FieldLabel(
                f"{kind.get('name', key)}: {each.label}", each.is_length
            )
    return labels
