"""Finds and applies the differences between two rulebooks, as nested tables."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from assistant.engine.models import (
    Fault,
    FrozenModel,
    KeyPath,
    raise_if_faults,
    validation_error,
)
from assistant.engine.schema_lookup import schemas_at
from assistant.engine.text import capitalized
from assistant.games.ogre.rules.name_lookup import find_id, id_for, keyed_by_id
from assistant.games.ogre.rules.rulebook import own_kinds
from assistant.games.ogre.rules.rulebook.own_kinds import MAX_OWN_KINDS, kind_id_for
from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind, standard_rulebook

# This word stands for an absent value, which TOML has no way to write.
NONE = "none"
_HOW_TO_ADD = ". To add a kind, say which one it is “like”"
# An own kind is written with these even if they are its original's, which other house rules may change.
_MAIN_FIGURES = ("like", "name", "word", "prefix", "attack", "range", "defence", "move", "size", "points")
_OGRE_FIGURES = ("weapons", "treads", "ram_dice", "ram_structure_dice")


def rules_as_dict(rules: Rulebook) -> dict[str, Any]:
    return rules.model_dump(mode="json", by_alias=True)


def with_tables(rules: Rulebook, **tables: Mapping[str, FrozenModel]) -> Rulebook:
    """Replaces whole tables of a rulebook, such as its `units`. Raises ValidationError."""
    return Rulebook.model_validate({name: getattr(rules, name) for name in Rulebook.model_fields} | tables)


def differences(base: Rulebook, rules: Rulebook) -> dict[str, Any]:
    """Gives the changes that make `rules` from `base`, except that no kind of unit is ever taken away."""
    own = own_kinds_of(rules)
    added = {
        key: own[key] for key in own if key not in base.units or base.units[key].like != own[key]["like"]
    }
    before, after = rules_as_dict(base), rules_as_dict(rules)
    after["units"] = before["units"] | {key: kind for key, kind in after["units"].items() if key not in added}
    found = _table_differences(before, after)
    return found | {"units": found.get("units", {}) | added} if added else found


def own_kinds_of(rules: Rulebook) -> dict[str, dict[str, Any]]:
    """Gives each kind that players added, as a rule set has it."""
    return {key: as_a_copy(kind, rules) for key, kind in rules.units.items() if kind.like}


def as_a_copy(kind: UnitKind, rules: Rulebook | None = None) -> dict[str, Any]:
    """Writes an own kind as what it is like, its main figures, and whatever else differs in these rules."""
    original = (rules or standard_rulebook()).units[str(kind.like)].model_dump(mode="json")
    figures = kind.model_dump(mode="json")
    main = {key: figures[key] for key in (*_MAIN_FIGURES, *_OGRE_FIGURES * kind.is_ogre)}
    return _overlaid(main, _table_differences(original, figures))


def _overlaid(table: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return table | {
        key: table.get(key, {}) | new if isinstance(new, dict) else new for key, new in other.items()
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

    An entry under `units` that has a `like` adds a kind, or makes afresh one that players added before. No
    part or monster can be added, and nothing can be taken away.
    """
    by_id, faults, copies = dict(changes), list[Fault](), {}
    if isinstance(units := changes.get("units"), Mapping):
        copies = {key: kind for key, kind in units.items() if isinstance(kind, Mapping) and kind.get("like")}
        by_id["units"] = {key: kind for key, kind in units.items() if key not in copies}
    for table, what in (("units", "kind of unit"), ("parts", "part"), ("monsters", "monster")):
        if isinstance(by_id.get(table), Mapping):
            names = {key: kind["name"] for key, kind in base[table].items()}
            by_id[table], found = keyed_by_id(what, by_id[table].items(), names, (table,))
            faults += [(place, cause + _HOW_TO_ADD * _is_new_unit(place, names)) for place, cause in found]
    raise_if_faults(faults)
    rules = Rulebook.model_validate(_merge_changes(base, by_id, ()))
    raise_if_faults(
        (("units", key, "like"), "is needed by a kind that players added")
        for key, kind in rules.units.items()
        if base["units"][key].get("like") and not kind.like
    )
    return _with_copies(rules, copies) if copies else rules


def _is_new_unit(place: KeyPath, names: Mapping[str, str]) -> bool:
    """Tells whether a faulty key could be an attempt to add a kind of unit."""
    return place[0] == "units" and not find_id(str(place[1]), names)


def _with_copies(rules: Rulebook, copies: Mapping[str, Mapping[str, Any]]) -> Rulebook:
    """Adds new kinds to a rulebook, each after any other that it is like."""
    units, keys = dict(rules.units), [kind_id_for(typed) for typed in islice(copies, MAX_OWN_KINDS)]
    if max(len(copies), len({*keys, *(key for key in units if units[key].like)})) > MAX_OWN_KINDS:
        raise validation_error([(("units",), f"there would be over {MAX_OWN_KINDS} kinds of your own")])
    raise_if_faults(
        (("units", typed), cause)
        for index, (typed, key) in enumerate(zip(copies, keys, strict=True))
        if (cause := f"“{key}” is listed twice" if key in keys[:index] else own_kinds.why_not_an_id(key))
    )
    waiting = dict(zip(keys, copies, strict=True))
    while waiting:
        ready = (
            key for key, typed in waiting.items() if kind_id_for(str(copies[typed]["like"])) not in waiting
        )
        if (key := next(ready, None)) is None:
            place = ("units", next(iter(waiting.values())), "like")
            raise validation_error([(place, "goes round in a circle; name a kind that exists already")])
        typed = waiting.pop(key)
        units[key] = _made_copy(units, key, typed, copies[typed])
    return with_tables(rules, units=units)


class _Kinds(FrozenModel):
    """Checks kinds by themselves, and reports each fault at the place that it has in a rulebook."""

    units: dict[str, UnitKind]


def _made_copy(units: Mapping[str, UnitKind], key: str, typed: str, change: Mapping[str, Any]) -> UnitKind:
    """Makes one new kind. Its `like` is always a shipped kind, so a copy of a copy needs no other."""
    others = {other: kind for other, kind in units.items() if other != key}
    try:
        data = copied_figures(others, change, capitalized(" ".join(typed.replace("_", "-").split("-"))))
    except ValueError as error:
        raise validation_error([(("units", typed, "like"), str(error))]) from error
    return _Kinds.model_validate({"units": {key: data}}).units[key]


def copied_figures(units: Mapping[str, UnitKind], change: Mapping[str, Any], name: str) -> dict[str, Any]:
    """Gives the unchecked figures of a new kind. Raises ValueError if it is `like` none of `units`."""
    like = id_for("kind of unit", str(change["like"])[:80], {key: kind.name for key, kind in units.items()})
    original = units[like].model_dump(mode="json")
    name = change["name"] if isinstance(change.get("name"), str) else name
    names = own_kinds.names_from(name, original, {kind.prefix for kind in units.values()})
    figures = original | names | {"name": name}
    if original["treads"] and type(size := change.get("size")) is int and size != original["size"]:
        figures |= own_kinds.ogre_ram_dice(size)
    return _merge_changes(figures, change, ("units", like)) | {"like": original["like"] or like}


def _merge_changes(base: Mapping[str, Any], changes: Mapping[str, Any], place: KeyPath) -> dict[str, Any]:
    merged = dict(base)
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(base.get(key), dict):
            merged[key] = _merge_changes(base[key], change, (*place, key))
        elif place[-1:] == ("weapons",) and key in standard_rulebook().parts and change in (0, None, NONE):
            merged.pop(key, None)
        elif change == NONE and {"type": "null"} in schemas_at(Rulebook, (*place, key)):
            merged[key] = None
        elif key == "picture" and isinstance(change, str):
            merged[key] = find_id(change, standard_rulebook().unit_names) or change
        else:
            merged[key] = change
    return merged
