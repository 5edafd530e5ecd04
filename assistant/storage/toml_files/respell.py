"""Respells the keys and fixed words of a typed file, so that `Kind = "Woods"` reads as `kind = "woods"`.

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
    """Raises ValidationError if two keys of a table are spellings of the same key."""
    spelt = _Respelling(kind.model, lambda _: ()).of(data)
    # The kind's own words may be names that the file gives, which can be found only once its keys are right.
    return _Respelling(kind.model, kind.vocabulary(spelt)).of(spelt) if kind.vocabulary else spelt


class _Respelling:
    def __init__(self, model: type[FrozenModel], vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self._faults: list[Fault] = []

    def of(self, data: Mapping[str, Any]) -> dict[str, Any]:
        spelt = self._table(data, ())
        raise_if_faults(self._faults)
        return spelt

    def _value(self, value: Any, place: KeyPath) -> Any:
        if isinstance(value, str):
            return match_spelling(value, self._words(place))
        if not _may_hold_words(value) or _schema_words(self._model, _any_member(place)) is None:
            return value
        if isinstance(value, dict):
            return self._table(value, place)
        return [self._value(member, (*place, index)) for index, member in enumerate(value)]

    def _table(self, table: Mapping[str, Any], place: KeyPath) -> dict[str, Any]:
        keys = self._words((*place, KEY))
        spelt: dict[str, Any] = {}
        for typed, value in table.items():
            key = match_spelling(typed, keys)
            if key in spelt:
                self._faults.append(((*place, key), "is given twice, in two spellings"))
            spelt[key] = self._value(value, (*place, key))
        return spelt

    def _words(self, place: KeyPath) -> Collection[str]:
        return _schema_words(self._model, _any_member(place)) or self._vocabulary(place)


def _may_hold_words(value: Any) -> bool:
    """Passes quickly over a list that starts with a number, as a board may have 100,000 points."""
    if isinstance(value, list):
        return bool(value) and not isinstance(value[0], int | float)
    return isinstance(value, dict)


def _any_member(place: KeyPath) -> KeyPath:
    """All the members of a list take the same words, so the first stands for them."""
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
