"""How one rulebook differs from another, as nested tables that hold only the differences."""

from collections.abc import Mapping
from typing import Any

from assistant.games.ogre.rulebook import Rulebook

# TOML has no way to write an absent value.
NONE = "none"


def figures_of(rules: Rulebook) -> dict[str, Any]:
    return rules.model_dump(mode="json", by_alias=True)


def differences(base: Rulebook, rules: Rulebook) -> dict[str, Any]:
    return _differences(figures_of(base), figures_of(rules))


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key in before | dict(after):
        old, new = before.get(key), after.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            if inner := _differences(old, new):
                found[key] = inner
        elif old != new:
            found[key] = NONE if new is None else new
    return found


def with_changes(base: Rulebook, changes: Mapping[str, Any]) -> Rulebook:
    """A table changes key by key, and a list is replaced whole. Raises ValidationError."""
    return Rulebook.model_validate(_merged(figures_of(base), changes))


def _merged(figures: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(figures)
    for key, change in changes.items():
        if change is None or change == NONE:
            merged.pop(key, None)
        elif isinstance(change, Mapping) and isinstance(figures.get(key), dict):
            merged[key] = _merged(figures[key], change)
        else:
            merged[key] = change
    return merged
