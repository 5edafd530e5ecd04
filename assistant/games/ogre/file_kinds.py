"""The kinds of file that Ogre keeps in the library: scenarios, monsters, rule sets and forces."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pydantic import field_validator

from assistant.engine.game import MAX_VERTICES, SCENARIOS, FileKind
from assistant.engine.models import FrozenModel, Name, raise_if_faults
from assistant.games.ogre.file_keywords import rule_set_vocabulary, scenario_vocabulary
from assistant.games.ogre.rules.rulebook.checks import column_faults
from assistant.games.ogre.rules.rulebook.diff_rulebooks import differences, rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, Force, OgreScenario

MONSTERS, RULE_SETS, FORCES = "monsters", "rules", "forces"


class RuleSet(FrozenModel):
    """A named rulebook. Its file holds the name, and whatever differs from the standard rulebook."""

    name: Name
    rulebook: Rulebook


class _RuleSetKeys(Rulebook):
    """The keys that a rule set's file may have."""

    name: Name


class ForceList(FrozenModel):
    name: Name
    force: Force

    @field_validator("force")
    @classmethod
    def _check_model_limit(cls, force: dict[str, int]) -> dict[str, int]:
        if (models := sum(force.values())) > MAX_MODELS:
            raise ValueError(f"there are {models:,} models, and a game holds at most {MAX_MODELS:,}")
        return force


def read_scenario(data: Mapping[str, Any]) -> OgreScenario:
    """Validates a scenario file's data. A board with too many vertices fails before its shapes are built."""
    if (vertices := _count_vertices(data)) > MAX_VERTICES:
        cause = f"has {vertices:,} vertices in all, and the limit is {MAX_VERTICES:,}"
        raise_if_faults([(("board",), cause)])
    return OgreScenario.model_validate({"game": "ogre", **data})


def _count_vertices(data: Mapping[str, Any]) -> int:
    vertices, waiting = 0, list(data.items())
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list) and key in ("points", "outline", "zone"):
            vertices += len(value)
        elif isinstance(value, list):
            waiting += ((key, member) for member in value)
    return vertices


def read_monster(data: Mapping[str, Any]) -> MonsterKind:
    species = MonsterKind.model_validate(data)
    raise_if_faults(column_faults(species, standard_rulebook()))
    return species


def _read_rules(data: Mapping[str, Any]) -> RuleSet:
    changes = dict(data)
    named = {"name": changes.pop("name")} if "name" in changes else {}
    rulebook = with_changes(rules_as_dict(standard_rulebook()), changes)
    return RuleSet.model_validate({**named, "rulebook": rulebook})


def _write_rules(rule_set: RuleSet) -> dict[str, Any]:
    return {"name": rule_set.name, **differences(standard_rulebook(), rule_set.rulebook)}


_dump_all = partial(FrozenModel.model_dump, mode="json", by_alias=True)
_dump_changed = partial(_dump_all, exclude_defaults=True)
_kind = partial(FileKind, "ogre")
FILE_KINDS = (
    _kind(SCENARIOS, "scenario", OgreScenario, read_scenario, _dump_changed, vocabulary=scenario_vocabulary),
    _kind(MONSTERS, "monster", MonsterKind, read_monster, _dump_all, lambda: standard_rulebook().monsters),
    _kind(
        RULE_SETS, "rules", _RuleSetKeys, _read_rules, _write_rules, vocabulary=lambda _: rule_set_vocabulary
    ),
    _kind(FORCES, "force", ForceList, ForceList.model_validate, _dump_all),
)
