"""The files that Ogre keeps in the library: scenarios, monsters, units, rule sets, forces and collections."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from assistant.engine.game import MAX_VERTICES, SCENARIOS, FileKind
from assistant.engine.models import FrozenModel, Id, Name, raise_if_faults, suggest_or_list, validation_error
from assistant.games.ogre.file_keywords import rule_set_vocabulary, scenario_vocabulary, unit_vocabulary
from assistant.games.ogre.rules.name_lookup import find_id, keyed_by_id
from assistant.games.ogre.rules.rulebook.checks import column_faults
from assistant.games.ogre.rules.rulebook.diff_rulebooks import (
    as_a_copy,
    copied_figures,
    differences,
    rules_as_dict,
    with_changes,
)
from assistant.games.ogre.rules.rulebook.own_kinds import MAX_OWN_KINDS, free_kind_id, kind_id_for
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, UnitKind, standard_rulebook
from assistant.games.ogre.rules.setup.reinforcement_plans import Counts
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, OgreScenario

MONSTERS, RULE_SETS, FORCES = "monsters", "rules", "forces"
UNITS, COLLECTIONS = "units", "collections"


class RuleSet(FrozenModel):
    """A named rulebook. Its file holds the name, and whatever differs from the standard rulebook."""

    name: Name
    rulebook: Rulebook


class _RuleSetKeys(Rulebook):
    """The keys that a rule set's file may have."""

    name: Name


class ForceList(FrozenModel):
    name: Name
    force: Counts

    @field_validator("force")
    @classmethod
    def _check_model_limit(cls, force: dict[str, int]) -> dict[str, int]:
        if (models := sum(force.values())) > MAX_MODELS:
            raise ValueError(f"there are {models:,} models, and a game holds at most {MAX_MODELS:,}")
        return force


class Collection(FrozenModel):
    """The miniatures that the players own, by kind. Infantry count in squads."""

    name: Name = "My collection"
    miniatures: Counts


class _NamesKinds(FrozenModel):
    """The part of a file that lists the own kinds that it counts. It is read before the counts."""

    own_kinds: tuple[Id, ...] = Field(default=(), max_length=2 * MAX_OWN_KINDS)

    @field_validator("force", "miniatures", check_fields=False)
    @classmethod
    def _with_kind_ids(cls, counts: dict[str, int], info: ValidationInfo) -> dict[str, int]:
        names = {kind_id_for(key): key for key in info.data.get("own_kinds", ())} | dict(info.context or {})
        names |= standard_rulebook().unit_names
        typed = ((_singular(name, names), number) for name, number in counts.items())
        by_id, faults = keyed_by_id("kind of unit", typed, names)
        raise_if_faults(faults)
        return by_id


class _ForceKeys(ForceList, _NamesKinds):
    """The keys that a force's file may have."""


class _CollectionKeys(Collection, _NamesKinds):
    """The keys that a collection's file may have."""


class _ScenarioKeys(OgreScenario):
    """The keys that a scenario's file may have. Those of its `units` are a rule set's."""

    units: dict[Id, UnitKind] = Field(default_factory=dict, max_length=200)  # type: ignore[assignment]


def read_scenario(data: Mapping[str, Any]) -> OgreScenario:
    """Validates a scenario file's data. A board with too many vertices fails before its shapes are built."""
    if (vertices := _count_vertices(data)) > MAX_VERTICES:
        cause = f"has {vertices:,} vertices in all, and the limit is {MAX_VERTICES:,}"
        raise_if_faults([(("board",), cause)])
    scenario = OgreScenario.model_validate({"game": "ogre", **data})
    return scenario.model_copy(update={"units": _with_ids(scenario)}) if scenario.units else scenario


def _with_ids(scenario: OgreScenario) -> dict[str, dict[str, Any]]:
    """Gives a scenario's `units` with an id wherever a kind was typed as a name."""
    names, units = {key: kind.name for key, kind in scenario.kinds.items()}, {}
    for typed, change in scenario.units.items():
        key = (
            kind_id_for(typed)
            if change.get("like")
            else find_id(typed, standard_rulebook().unit_names) or typed
        )
        ids = {
            field: find_id(change[field], names) or change[field]
            for field in ("like", "picture")
            if change.get(field)
        }
        units[key] = change | ids | ({"name": names[key]} if change.get("like") and key != typed else {})
    return units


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


def read_unit(data: Mapping[str, Any]) -> UnitKind:
    """Validates a unit's file, which has a `name`, the shipped kind that it is `like`, and what differs."""
    raise_if_faults(((key,), "is missing") for key in ("name", "like") if key not in data)
    try:
        figures = copied_figures(standard_rulebook().units, data, "")
    except ValueError as error:
        raise validation_error([(("like",), str(error))]) from error
    return check_unit(figures)


def check_unit(figures: Mapping[str, Any]) -> UnitKind:
    """Validates all the figures of an own kind, as the standard rules would."""
    kind, rules = UnitKind.model_validate(figures), standard_rulebook()
    if kind.like not in rules.units:
        raise_if_faults([(("like",), "should be a shipped kind of unit")])
    named = [(("weapons", part), part, list(rules.parts)) for part in kind.weapons]
    raise_if_faults(
        (place, f"there is no “{name}”{suggest_or_list(name, known)}")
        for place, name, known in (*named, (("picture",), kind.picture, list(rules.units)))
        if name and name not in known
    )
    return kind


def _write_unit(kind: UnitKind) -> dict[str, Any]:
    """Gives a unit's file. A shipped kind is written as a copy of itself, which serves as a pattern."""
    like = kind.like or next(key for key, other in standard_rulebook().units.items() if other == kind)
    return as_a_copy(kind.model_copy(update={"like": like}))


def _read_counts(
    keys: type[_ForceKeys | _CollectionKeys],
    model: type[FrozenModel],
    data: Mapping[str, Any],
    defined: Mapping[str, str] | None = None,
) -> FrozenModel:
    """Reads a file that counts kinds: shipped ones, those `defined` elsewhere, and `own_kinds`."""
    file = keys.model_validate(data, context=defined)
    return model.model_validate(file.model_dump(exclude={"own_kinds"}))


def _singular(typed: str, names: Mapping[str, str]) -> str:
    """Takes the “s” off a plural such as “Heavy tanks”, if only that makes it a known name."""
    one = typed.removesuffix("s")
    return one if find_id(one, names) and not find_id(typed, names) else typed


def _write_counts(table: str, item: FrozenModel) -> dict[str, Any]:
    """Lists the own kinds that a file counts, so that it can still be read where they are missing."""
    data = item.model_dump(mode="json")
    own = [key for key in data[table] if key not in standard_rulebook().units]
    return {"name": data["name"], "own_kinds": own or None, table: data[table]}


def _own_names(kinds: Mapping[str, UnitKind]) -> dict[str, str]:
    return {key: kind.name for key, kind in kinds.items() if kind.like}


_read_force = partial(_read_counts, _ForceKeys, ForceList)
_read_collection = partial(_read_counts, _CollectionKeys, Collection)
_dump_all = partial(FrozenModel.model_dump, mode="json", by_alias=True)
_dump_changed = partial(_dump_all, exclude_defaults=True)
_kind = partial(FileKind, "ogre")
FILE_KINDS = (
    _kind(
        SCENARIOS,
        "scenario",
        _ScenarioKeys,
        read_scenario,
        _dump_changed,
        vocabulary=scenario_vocabulary,
        defines=lambda _, scenario: _own_names(scenario.kinds),
    ),
    _kind(MONSTERS, "monster", MonsterKind, read_monster, _dump_all, lambda: standard_rulebook().monsters),
    _kind(
        UNITS,
        "unit",
        UnitKind,
        read_unit,
        _write_unit,
        lambda: standard_rulebook().units,
        vocabulary=lambda _: unit_vocabulary,
        defines=lambda file_id, kind: _own_names({free_kind_id(file_id): kind}),
    ),
    _kind(
        RULE_SETS,
        "rules",
        _RuleSetKeys,
        _read_rules,
        _write_rules,
        vocabulary=lambda _: rule_set_vocabulary,
        defines=lambda _, rule_set: _own_names(rule_set.rulebook.units),
    ),
    _kind(FORCES, "force", _ForceKeys, _read_force, partial(_write_counts, "force"), read_with=_read_force),
    _kind(
        COLLECTIONS,
        "collection",
        _CollectionKeys,
        _read_collection,
        partial(_write_counts, "miniatures"),
        read_with=_read_collection,
    ),
)
