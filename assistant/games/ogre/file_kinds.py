"""The files that players keep besides scenarios: monsters, rule sets and forces."""

from collections.abc import Mapping
from typing import Any

from assistant.engine.game import FileKind
from assistant.engine.values import Name, Value
from assistant.games.ogre.rule_changes import differences, with_changes
from assistant.games.ogre.rulebook import Count, MonsterKind, Rulebook, standard_rulebook

MONSTERS, RULE_SETS, FORCES = "monsters", "rules", "forces"


class RuleSet(Value):
    name: Name
    rulebook: Rulebook


class ForceList(Value):
    name: Name
    force: dict[str, Count]


def _whole(thing: Value) -> dict[str, Any]:
    return thing.model_dump(mode="json", by_alias=True)


def _read_rules(data: Mapping[str, Any]) -> RuleSet:
    rulebook = with_changes(standard_rulebook(), {key: data[key] for key in data if key != "name"})
    return RuleSet.model_validate({key: data[key] for key in data if key == "name"} | {"rulebook": rulebook})


def _write_rules(kept: RuleSet) -> dict[str, Any]:
    return {"name": kept.name, **differences(standard_rulebook(), kept.rulebook)}


KINDS = (
    FileKind(
        "ogre", MONSTERS, "monster", MonsterKind.model_validate, _whole, lambda: standard_rulebook().monsters
    ),
    FileKind("ogre", RULE_SETS, "rules", _read_rules, _write_rules),
    FileKind("ogre", FORCES, "force", ForceList.model_validate, _whole),
)
