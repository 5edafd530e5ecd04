"""Checks the name that a player gives a game, and makes it unique."""

from collections.abc import Collection

from assistant.engine.models import FrozenModel, Name
from assistant.session.errors import refuse_if_invalid

_LONGEST = 80


class _GameName(FrozenModel):
    name: Name


def checked_name(name: str) -> str:
    with refuse_if_invalid("bad_name"):
        return _GameName(name=name).name


def distinct_name(name: str, taken: Collection[str]) -> str:
    """Returns the name, with a number added if it is taken, as in "Tokyo (2)"."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        suffix = f" ({number})"
        candidate = name[: _LONGEST - len(suffix)] + suffix
    return candidate
