"""Finds and applies the differences between two rulebooks, as nested tables."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from assistant.engine.models import Fault, KeyPath, closest_name, raise_if_faults
from assistant.engine.schema_lookup import schemas_at
from assistant.games.ogre.rules.name_lookup import id_for, keyed_by_id
from assistant.games.ogre.rules.rulebook.own_kinds import MAX_ID_LENGTH, MAX_OWN_KINDS, copy_of, kind_id_for
from assistant.games.ogre.rules.rulebook.stats import KIND_GROUPS, Rulebook, standard_rulebook

# This word stands for an absent value, which TOML has no way to write.
NONE = "none"
_HOW_TO_ADD = ". To add a kind, say which one it is “like”"
_MAX_UNKNOWN = 50  # Finding the closest name to each unknown one is slow.


def rules_as_dict(rules: Rulebook) -> dict[str, Any]:
    return rules.model_dump(mode="json", by_alias=True)


def differences(base: Rulebook, rules: Rulebook) -> dict[str, Any]:
    found = _table_differences(rules_as_dict(base), rules_as_dict(rules))
    added = {key: kind for key, kind in own_kinds_of(rules).items() if key not in base.units}
    return found | {"units": found["units"] | added} if added else found


def own_kinds_of(rules: Rulebook) -> dict[str, dict[str, Any]]:
    """Gives each kind that players added, as a rule set has it: what it is like, and whatever differs."""
    units = {key: kind.model_dump(mode="json") for key, kind in rules.units.items()}
    return {
        key: {field: kind[field] for field in ("like", "name", "word", "prefix")}
        | _table_differences(units[kind["like"]], kind)
        for key, kind in units.items()
        if kind["like"]
    }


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

    A new key under `units` that has a `like` adds a kind. No part or monster can be added, and nothing can
    be taken away.
    """
    by_id, faults = dict(changes), list[Fault]()
    copies = _copies_in(base["units"], changes.get("units"))
    if copies:
        changes = {
            **changes,
            "units": {key: kind for key, kind in changes["units"].items() if key not in copies},
        }
    for table, what in (("units", "kind of unit"), ("parts", "part"), ("monsters", "monster")):
        if isinstance(changes.get(table), Mapping):
            names = {key: kind["name"] for key, kind in base[table].items()}
            entries = islice(changes[table].items(), len(names) + _MAX_UNKNOWN)
            by_id[table], found = keyed_by_id(what, entries, names, (table,))
            faults += [(place, cause + _HOW_TO_ADD * _is_new_unit(place)) for place, cause in found]
    raise_if_faults(faults)
    merged = _merge_changes(base, by_id, ())
    if copies:
        merged["units"] = Rulebook.model_validate(merged).model_dump(mode="json", include={"units"})["units"]
        raise_if_faults(_add_copies(merged, copies))
    return Rulebook.model_validate(merged)


def _is_new_unit(place: KeyPath) -> bool:
    """Tells whether an unknown key under `units` looks like an attempt to add a kind, and not like a slip."""
    return place[0] == "units" and closest_name(str(place[1]), standard_rulebook().units) is None


def _copies_in(known: Mapping[str, Any], units: Any) -> dict[str, Mapping[str, Any]]:
    """Picks out the changes that make a kind afresh. One that repeats a kind's `like` only changes it."""
    return {
        typed: change
        for typed, change in (units.items() if isinstance(units, Mapping) else ())
        if isinstance(change, Mapping) and change.get("like") is not None
        if known.get(kind_id_for(typed), {}).get("like") != change["like"]
    }


def _add_copies(rules: dict[str, Any], copies: Mapping[str, Mapping[str, Any]]) -> Iterator[Fault]:
    """Adds new kinds to a rulebook's data, each after any that it is like, and yields the faults."""
    units = rules["units"]
    if len({*map(kind_id_for, copies), *(key for key in units if units[key]["like"])}) > MAX_OWN_KINDS:
        yield ("units",), f"adds more than {MAX_OWN_KINDS} kinds of unit"
        return
    waiting, added = dict(copies), set[str]()
    while waiting:
        unmade = set(map(kind_id_for, waiting))
        ready = (typed for typed, change in waiting.items() if kind_id_for(str(change["like"])) not in unmade)
        typed = next(ready, next(iter(waiting)))
        key, change = kind_id_for(typed), dict(waiting.pop(typed))
        if cause := _why_not_an_id(rules, typed, added):
            yield ("units", typed), cause
            continue
        names = {other: str(kind["name"]) for other, kind in units.items() if other != key}
        try:
            original = id_for("kind of unit", str(change.pop("like")), names)
        except ValueError as error:
            yield ("units", typed, "like"), str(error)
            continue
        name = change.get("name")
        copy = copy_of(units, original, name if isinstance(name, str) and name.strip() else typed)
        if isinstance(name, str):
            copy["word"] = name.strip()[:24] or copy["word"]
        if isinstance(picture := change.get("picture"), str) and picture != NONE:
            shipped = {other: name for other, name in names.items() if not units[other]["like"]}
            change["picture"] = next(iter(keyed_by_id("", [(picture, 0)], shipped)[0]), picture)
        units[key] = _merge_changes(copy, change, ("units", key))
        added.add(key)


def _why_not_an_id(rules: Mapping[str, Any], typed: str, added: set[str]) -> str | None:
    key = kind_id_for(typed)
    shipped = {other: kind["name"] for other, kind in rules["units"].items() if not kind["like"]}
    if not key or len(key) > MAX_ID_LENGTH:
        return f"a new kind’s key should have from 1 to {MAX_ID_LENGTH} letters and digits"
    if keyed_by_id("", [(typed, 0)], shipped)[0]:
        return "is a kind of unit already; leave out “like” to change it, or give the new kind another key"
    if key in rules["monsters"] or key in KIND_GROUPS:
        return f"“{key}” means something else already, so the new kind needs another key"
    return f"“{key}” is listed twice" if key in added else None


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
