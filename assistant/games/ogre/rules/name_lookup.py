"""Finds ids from names as people type them, and suggests the nearest for a wrong one."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator

from assistant.engine.models import Fault, Id, raise_if_faults
from assistant.engine.spelling import split_words
from assistant.games.ogre.rules.codes import UNKNOWN_ID
from assistant.games.ogre.rules.rulebook.figures import standard_rulebook

_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iiib": "3b", "iv": "4", "v": "5", "vi": "6"}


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


def id_for(what: str, typed: str, names: Mapping[str, str]) -> str:
    """Finds the id that `typed` spells, given `names` by id. Of two with one name, the later wins."""
    if typed in names:
        return typed
    spellings = {_normalized(name): key for key, name in names.items()} | {
        _normalized(key): key for key in names
    }
    if _normalized(typed) not in spellings:
        raise ValueError(_not_found_message(what, typed, spellings))
    return spellings[_normalized(typed)]


def known_id(where: str, what: str, typed: str, names: Mapping[str, str]) -> str:
    """Does what `id_for` does, but raises a Refusal. `where` is a phrase such as "this game"."""
    try:
        return id_for(what, typed, names)
    except ValueError as error:
        raise UNKNOWN_ID(f"In {where} {error}.") from error


def unit_kind_id(typed: str) -> str:
    return id_for("kind of unit", typed, standard_rulebook().unit_names)


KindOfUnit = Annotated[Id, AfterValidator(unit_kind_id)]


def with_kind_ids(force: dict[str, int]) -> dict[str, int]:
    """Replaces the typed names in a force with the ids of their kinds of unit."""
    spelt: dict[str, int] = {}
    faults: list[Fault] = []
    for typed, number in force.items():
        try:
            kind = unit_kind_id(typed)
        except ValueError as error:
            faults.append(((typed,), str(error)))
            continue
        if kind in spelt:
            faults.append(((typed,), f"“{kind}” is listed twice"))
        spelt[kind] = number
    raise_if_faults(faults)
    return spelt
