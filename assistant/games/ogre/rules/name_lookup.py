"""Finds ids from names as people type them, and suggests the nearest for a wrong one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from assistant.engine.models import Fault, Id, KeyPath, raise_if_faults
from assistant.engine.spelling import split_words
from assistant.games.ogre.rules.codes import UNKNOWN_ID
from assistant.games.ogre.rules.rulebook.stats import KIND_GROUPS, standard_rulebook

Value = TypeVar("Value")
# Finding the nearest name is slow, so a table is read no further than this many wrong ones.
MAX_WRONG_NAMES = 50
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iiib": "3b", "iv": "4", "v": "5", "vi": "6"}


@lru_cache(maxsize=1024)
def _normalized(name: str) -> str:
    """Gives the same key for "Mark V", "mark 5" and "mark-5"."""
    return "".join(_NUMERALS.get(word, word) for word in split_words(name))


def unknown_name_message(what: str, typed: str, valid: Iterable[str]) -> str:
    """Says that a typed name is unknown, and suggests the nearest valid one."""
    return _not_found_message(what, typed, {_normalized(name): name for name in valid})


def _not_found_message(what: str, typed: str, spellings: Mapping[str, str]) -> str:
    nearest = get_close_matches(_normalized(typed), spellings, n=1, cutoff=0)
    hint = f"; the nearest is “{spellings[nearest[0]]}”" if nearest else ""
    return f"there is no {what} “{typed}”{hint}"


def _spellings(names: Mapping[str, str]) -> dict[str, str]:
    return {_normalized(name): key for key, name in names.items()} | {_normalized(key): key for key in names}


def find_id(typed: str, names: Mapping[str, str]) -> str | None:
    """Finds the id that `typed` spells, given `names` by id. Of two with one name, the later wins."""
    return typed if typed in names else _spellings(names).get(_normalized(typed))


def id_for(what: str, typed: str, names: Mapping[str, str]) -> str:
    """Does what `find_id` does, but raises a ValueError that suggests the nearest id."""
    if (key := find_id(typed, names)) is None:
        raise ValueError(_not_found_message(what, typed, _spellings(names)))
    return key


def known_id(where: str, what: str, typed: str, names: Mapping[str, str]) -> str:
    """Does what `id_for` does, but raises a Refusal. `where` is a phrase such as "this game"."""
    try:
        return id_for(what, typed, names)
    except ValueError as error:
        raise UNKNOWN_ID(f"In {where} {error}.") from error


_own_kinds = ContextVar[Mapping[str, str] | None]("own_kinds", default=None)


@contextmanager
def knowing_kinds(names: Mapping[str, str]) -> Iterator[None]:
    """Lets the files and models that are checked meanwhile name these kinds of unit, given by id."""
    token = _own_kinds.set(names)
    try:
        yield
    finally:
        _own_kinds.reset(token)


def _unit_names() -> dict[str, str]:
    return {**standard_rulebook().unit_names, **(_own_kinds.get() or {})}


def unit_kind_id(typed: str) -> str:
    return id_for("kind of unit", typed, _unit_names())


def _kind_or_group_id(typed: str) -> str:
    return id_for("kind of unit", typed, _unit_names() | KIND_GROUPS)


KindOfUnit = Annotated[Id, AfterValidator(unit_kind_id)]
KindOrGroup = Annotated[Id, AfterValidator(_kind_or_group_id)]


def keyed_by_id(
    what: str, entries: Iterable[tuple[str, Value]], names: Mapping[str, str], place: KeyPath = ()
) -> tuple[dict[str, Value], list[Fault]]:
    """Replaces each entry's typed name with its id, and lists the names that are unknown or repeated."""
    by_id: dict[str, Value] = {}
    faults: list[Fault] = []
    for typed, value in entries:
        if len(faults) >= MAX_WRONG_NAMES:
            break
        try:
            key = id_for(what, typed, names)
        except ValueError as error:
            faults.append(((*place, typed), str(error)))
            continue
        if key in by_id:
            faults.append(((*place, typed), f"“{key}” is listed twice"))
        by_id[key] = value
    return by_id, faults


def with_kind_ids(force: dict[str, int]) -> dict[str, int]:
    """Replaces the typed names in a force with the ids of their kinds of unit."""
    by_id, faults = keyed_by_id("kind of unit", force.items(), _unit_names())
    raise_if_faults(faults)
    return by_id


def with_kind_or_group_ids(table: dict[str, Value]) -> dict[str, Value]:
    by_id, faults = keyed_by_id("kind of unit", table.items(), _unit_names() | KIND_GROUPS)
    raise_if_faults(faults)
    return by_id
