"""Finds the same item in two versions of a list, whatever has been added, removed or moved."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from assistant.engine.models import KeyPath


def match_list_items(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Maps the index of each item of `old` that is still in `new` to its index there.

    An item is known by its id if it has one, or else by its content or its name. Failing those, it is an
    item of the same kind that lies between the same neighbours.
    """
    pairs: dict[int, int] = {}
    if all(_key(item, "id") for item in (*old, *new)):
        _pair(old, new, pairs, lambda item: _key(item, "id"))
        return pairs
    _pair(old, new, pairs, lambda item: json.dumps(item, sort_keys=True))
    _pair(old, new, pairs, lambda item: _key(item, "name") or _key(item, "odds"))
    new_gaps = _gaps(len(new), {index: index for index in pairs.values()})
    for neighbour, indexes in _gaps(len(old), pairs).items():
        free = new_gaps[neighbour]
        for index in indexes:
            alike = [other for other in free if _key(new[other], "kind") == _key(old[index], "kind")]
            if alike:
                pairs[index] = alike[0]
                free.remove(alike[0])
    return pairs


def translate_path(place: KeyPath, old: Any, new: Any) -> KeyPath | None:
    """Finds where the part at `place` in `old` is in `new`. Returns None if it has been removed."""
    if not place:
        return ()
    step, moved = place[0], place[0]
    if isinstance(old, list) and isinstance(new, list) and isinstance(step, int):
        if (index := match_list_items(old, new).get(step)) is None:
            return None
        old, new, moved = old[step], new[index], index
    elif isinstance(old, dict) and isinstance(new, dict):
        old, new = old.get(step), new.get(step)
    else:
        return None
    rest = translate_path(place[1:], old, new)
    return None if rest is None else (moved, *rest)


def _key(item: Any, key: str) -> str | None:
    value = item.get(key) if isinstance(item, dict) else None
    return value if isinstance(value, str) else None


def _pair(
    old: Sequence[Any], new: Sequence[Any], pairs: dict[int, int], key_of: Callable[[Any], str | None]
) -> None:
    """Adds to `pairs` the unpaired items that have the same key."""
    taken, free = set(pairs.values()), defaultdict(list)
    for index in reversed(range(len(new))):
        if index not in taken and (key := key_of(new[index])):
            free[key].append(index)
    for index, item in enumerate(old):
        if index not in pairs and (found := free.get(key_of(item) or "")):
            pairs[index] = found.pop()


def _gaps(length: int, paired: dict[int, int]) -> defaultdict[int, list[int]]:
    """Groups the unpaired indexes by the new index of the last paired item before them."""
    gaps: defaultdict[int, list[int]] = defaultdict(list)
    neighbour = -1
    for index in range(length):
        if index in paired:
            neighbour = paired[index]
        else:
            gaps[neighbour].append(index)
    return gaps
