"""How one rulebook differs from another, as nested tables that hold only the differences."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from assistant.engine.models import Fault, KeyPath, raise_if_faults
from assistant.engine.schema_lookup import schemas_at
from assistant.games.ogre.rules.name_lookup import id_for
from assistant.games.ogre.rules.rulebook.figures import Rulebook, standard_rulebook

# TOML has no way to write an absent value.
NONE = "none"
_MAX_UNKNOWN = 50  # Each is given the nearest name, which is slow.


def rules_as_dict(rules: Rulebook) -> dict[str, Any]:
    return rules.model_dump(mode="json", by_alias=True)


def differences(base: Rulebook, rules: Rulebook) -> dict[str, Any]:
    return _differences(rules_as_dict(base), rules_as_dict(rules))


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            if inner := _differences(old, new):
                found[key] = inner
        elif old != new:
            found[key] = NONE if new is None else new
    return found


def with_changes(figures: Mapping[str, Any], changes: Mapping[str, Any]) -> Rulebook:
    """A table changes key by key, and a list is replaced whole. Raises ValidationError.

    Scenarios and games name the kinds of unit, part and monster, so none can be added or taken away.
    """
    spelt, faults = dict(changes), list[Fault]()
    for table, what in (("units", "kind of unit"), ("parts", "part"), ("monsters", "monster")):
        if not isinstance(changes.get(table), Mapping):
            continue
        names = {key: kind["name"] for key, kind in figures[table].items()}
        spelt[table] = {}
        for typed, change in islice(changes[table].items(), len(names) + _MAX_UNKNOWN):
            try:
                key = id_for(what, typed, names)
            except ValueError as error:
                faults.append(((table, typed), str(error)))
                continue
            if key in spelt[table]:
                faults.append(((table, typed), f"“{key}” is listed twice"))
            spelt[table][key] = change
    raise_if_faults(faults)
    return Rulebook.model_validate(_merged(figures, spelt, ()))


def _merged(figures: Mapping[str, Any], changes: Mapping[str, Any], place: KeyPath) -> dict[str, Any]:
    merged = dict(figures)
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(figures.get(key), dict):
            merged[key] = _merged(figures[key], change, (*place, key))
        elif place[-1:] == ("weapons",) and key in standard_rulebook().parts and change in (0, None, NONE):
            merged.pop(key, None)
        elif change == NONE and {"type": "null"} in schemas_at(Rulebook, (*place, key)):
            merged[key] = None
        else:
            merged[key] = change
    return merged
