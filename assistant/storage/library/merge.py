"""Compares and merges versions of a library item, each given as plain JSON data."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from assistant.engine.models import KeyPath
from assistant.geometry.grid_map import label_at
from assistant.storage.library.match_list_items import match_list_items

ABSENT: Any = object()
_MAP = ("map",)


@dataclass(frozen=True, slots=True)
class Difference:
    """A key path (`place`) at which two versions differ, with its `names` for display, and both values."""

    place: KeyPath
    names: tuple[str, ...]
    first: Any
    second: Any


def differences(
    first: Any, second: Any, place: KeyPath = (), names: tuple[str, ...] = ()
) -> Iterator[Difference]:
    """Yields each smallest part in which two versions of an item differ."""
    if first == second:
        return
    parts = _parts(place, first, second)
    if parts is None:
        yield Difference(place, names, first, second)
        return
    for key, step, name in _keys_with_names(*parts):
        values = (each.get(key, ABSENT) for each in parts)
        yield from differences(next(values), next(values), (*place, step), (*names, name))
    if isinstance(first, list) and _is_reordered(*parts):
        yield Difference(place, names, first, second)


class ThreeWayMerge:
    """Merges into `result` the changes that `first` and `second` each made to `base`.

    Where they changed the same part in different ways, that is one of the `clashes`, and `first` wins.
    """

    def __init__(self, base: Any, first: Any, second: Any) -> None:
        self.clashes: list[Difference] = []
        self.result = self._merged(base, first, second, (), ())

    def _merged(self, base: Any, first: Any, second: Any, place: KeyPath, names: tuple[str, ...]) -> Any:
        if second in (base, first):
            return first
        if first == base:
            return second
        parts = _parts(place, base, first, second)
        if parts is None:
            self.clashes.append(Difference(place, names, first, second))
            return first
        merged = {}
        for key, step, name in _keys_with_names(*parts):
            was, one, other = (each.get(key, ABSENT) for each in parts)
            if (value := self._merged(was, one, other, (*place, step), (*names, name))) is not ABSENT:
                merged[key] = value
        if isinstance(first, dict):
            return merged
        if isinstance(first, str):
            letters = iter(merged.values())
            return "".join(each if each.isspace() else next(letters) for each in first)
        old, ones, others = parts
        if _is_reordered(old, others) and not _is_reordered(old, ones):
            ones, others = others, ones
        elif _is_reordered(old, others) and _is_reordered(ones, others):
            self.clashes.append(Difference(place, names, first, second))
        return [merged[key] for key in _interleave(list(ones), list(others)) if key in merged]


Parts = dict[Hashable, Any]


def _parts(place: KeyPath, *versions: Any) -> list[Parts] | None:
    """Splits each version into parts under shared keys. Returns None for a value that changes as a whole."""
    if all(isinstance(each, dict) for each in versions):
        return list(versions)
    if place == _MAP and all(isinstance(each, str) for each in versions):
        maps = [_hexes(each) for each in versions]
        return maps if all(each.keys() == maps[0].keys() for each in maps) else None
    if not all(isinstance(each, list) for each in versions):
        return None
    items = [item for each in versions for item in each]
    if all(isinstance(item, dict) for item in items):
        return [dict(enumerate(versions[0])), *(_keyed_items(versions[0], each) for each in versions[1:])]
    is_a_row = len(set(map(len, versions))) == 1 and place[-1] not in ("at", "starts_at")
    if is_a_row and not any(isinstance(item, list) for item in items):
        return [dict(enumerate(each)) for each in versions]
    return None


def _hexes(text: str) -> Parts:
    rows = enumerate(line.split() for line in text.splitlines())
    return {label_at(column, row): letter for row, letters in rows for column, letter in enumerate(letters)}


def _keyed_items(old: list[Any], new: list[Any]) -> Parts:
    """Keys a list's items by their old index. A new one is keyed by content, so it is added only once."""
    olds = {index: was for was, index in match_list_items(old, new).items()}
    items: Parts = {}
    for index, item in enumerate(new):
        key: Hashable = olds.get(index, (repr(item),))
        while key in items:
            key = (key,)
        items[key] = item
    return items


def _keys_with_names(*parts: Parts) -> Iterator[tuple[Hashable, str | int, str]]:
    """Yields each key that any version has, with its element of a key path and its name for a person."""
    seen = set()
    for version in parts:
        for index, (key, value) in enumerate(version.items()):
            if key not in seen:
                seen.add(key)
                if isinstance(key, str):
                    yield key, key, key.replace("_", " ")
                else:
                    yield key, index, _name_of(value, index)


def _name_of(item: Any, index: int) -> str:
    found = item if isinstance(item, dict) else {}
    return str(found.get("name") or found.get("odds") or f"{found.get('kind', '')} {index + 1}".strip())


def _is_reordered(old: Parts, new: Parts) -> bool:
    return [key for key in old if key in new] != [key for key in new if key in old]


def _interleave(order: list[Hashable], other: list[Hashable]) -> list[Hashable]:
    """Returns `order`, with each key that only `other` has put before the key that follows it there."""
    woven, known = list(order), set(order)
    at = len(woven)
    for key in reversed(other):
        if key in known:
            at = woven.index(key)
        else:
            woven.insert(at, key)
    return woven
