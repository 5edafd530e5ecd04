"""Finds and applies the differences between two rulebooks, as nested tables."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from assistant.engine.models import Fault, KeyPath, raise_if_faults
from assistant.engine.schema_lookup import schemas_at
from assistant.games.ogre.rules.name_lookup import keyed_by_id
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook

# This word stands for an absent value, which TOML has no way to write.
NONE = "none"
_MAX_UNKNOWN = 50  # Finding the closest name to each unknown one is slow.


def rules_as_dict(rules: Rulebook) -> dict[str, Any]:
    return rules.model_dump(mode="json", by_alias=True)


def differences(base: Rulebook, rules: Rulebook) -> dict[str, Any]:
    return _table_differences(rules_as_dict(base), rules_as_dict(rules))


def _table_differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            if inner := _table_differences(old, new):
                found[key] = inner
        elif old != new:
            found[key] = NONE if new is None else new
    return found


def with_changes(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Rulebook:
    """Applies changes to a rulebook: tables key by key, and lists whole. Raises ValidationError.

    Scenarios and games name the kinds of unit, part and monster, so none can be added or taken away.
    """
    by_id, faults = dict(changes), list[Fault]()
    for table, what in (("units", "kind of unit"), ("parts", "part"), ("monsters", "monster")):
        if isinstance(changes.get(table), Mapping):
            names = {key: kind["name"] for key, kind in base[table].items()}
            entries = islice(changes[table].items(), len(names) + _MAX_UNKNOWN)
            by_id[table], found = keyed_by_id(what, entries, names, (table,))
            faults += found
    raise_if_faults(faults)
    return Rulebook.model_validate(_merge_changes(base, by_id, ()))


def _merge_changes(base: Mapping[str, Any], changes: Mapping[str, Any], place: KeyPath) -> dict[str, Any]:
    merged = dict(base)
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(base.get(key), dict):
            merged[key] = _merge_changes(base[key], change, (*place, key))
        elif place[-1:] == ("weapons",) and key in standard_rulebook().parts and change in (0, None, NONE):
            merged.pop(key, None)
        elif change == NONE and {"type": "null"} in schemas_at(Rulebook, (*place, key)):
            merged[key] = None
        else:
            merged[key] = change
    return merged
