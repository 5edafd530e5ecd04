"""Normalizes a file's keys and keywords, so that `Kind = "Woods"` reads as `kind = "woods"`.

The words come from the model's schema, so a new key or choice needs nothing here. Free text is left alone.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from assistant.engine.game import KEY, FileKind, Vocabulary
from assistant.engine.models import Fault, FrozenModel, KeyPath, raise_if_faults
from assistant.engine.schema_lookup import schemas_at
from assistant.engine.spelling import match_spelling


def normalize_keywords(data: Mapping[str, Any], kind: FileKind) -> dict[str, Any]:
    """Returns a file's data with standard spellings. Raises ValidationError if a key then appears twice."""
    respelt = _respell(data, kind.model, lambda _: ())
    # The kind's own words may be names that the file gives, which can be found only once its keys are right.
    return _respell(respelt, kind.model, kind.vocabulary(respelt)) if kind.vocabulary else respelt


def _respell(data: Mapping[str, Any], model: type[FrozenModel], vocabulary: Vocabulary) -> dict[str, Any]:
    faults: list[Fault] = []

    def words_at(place: KeyPath) -> Collection[str]:
        return _schema_words(model, _any_member(place)) or vocabulary(place)

    def respell_value(value: Any, place: KeyPath) -> Any:
        if isinstance(value, str):
            return match_spelling(value, words_at(place))
        if not _may_hold_words(value) or _schema_words(model, _any_member(place)) is None:
            return value
        if isinstance(value, dict):
            return respell_table(value, place)
        return [respell_value(member, (*place, index)) for index, member in enumerate(value)]

    def respell_table(table: Mapping[str, Any], place: KeyPath) -> dict[str, Any]:
        keys, respelt = words_at((*place, KEY)), {}
        for typed, value in table.items():
            if (key := match_spelling(typed, keys)) in respelt:
                faults.append(((*place, key), "is given twice, in two spellings"))
            respelt[key] = respell_value(value, (*place, key))
        return respelt

    result = respell_table(data, ())
    raise_if_faults(faults)
    return result


def _may_hold_words(value: Any) -> bool:
    """Tells whether to look inside a value. Lists of numbers are skipped, as a board may be huge."""
    if isinstance(value, list):
        return bool(value) and not isinstance(value[0], int | float)
    return isinstance(value, dict)


def _any_member(place: KeyPath) -> KeyPath:
    """Replaces each list index with 0, since all the members of a list take the same words."""
    return tuple(0 if isinstance(step, int) else step for step in place)


@lru_cache(maxsize=1024)
def _schema_words(model: type[FrozenModel], place: KeyPath) -> frozenset[str] | None:
    """Returns the words that the model lists for a place, or None if it has no such place."""
    if place[-1:] == (KEY,):
        tables = schemas_at(model, place[:-1])
        lists = [each.get("properties") or each.get("propertyNames", {}).get("enum", ()) for each in tables]
    else:
        lists = [each.get("enum", [each.get("const")]) for each in schemas_at(model, place)]
    return frozenset(word for words in lists for word in words if isinstance(word, str)) if lists else None
