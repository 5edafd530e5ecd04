"""Copies a frozen dataclass with some fields changed, several times faster than `dataclasses.replace`.

A simulated game makes thousands of such copies. It is only for classes whose constructor checks nothing.
"""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _copier(kind: type) -> Callable[..., Any]:
    """Writes a function that fills in an unfrozen twin of the class, and then turns that into the class."""
    names = [field.name for field in dataclasses.fields(kind)]
    if (
        kind.__dict__.get("__slots__") != tuple(names)
        or kind.__base__ is not object
        or hasattr(kind, "__post_init__")
    ):
        return lambda old, changes: dataclasses.replace(old, **changes)
    lines = [
        "def copy(_old, _changes):",
        "    _new = _twin()",
        *(f"    _new.{name} = _old.{name}" for name in names),
        "    try:",
        "        for name in _changes: setattr(_new, name, _changes[name])",
        "    except AttributeError as error:",
        "        raise TypeError(error) from None",
        "    _new.__class__ = _kind",
        "    return _new",
    ]
    scope: dict[str, Any] = {
        "_twin": type(kind.__name__, (), {"__slots__": names}),
        "_kind": kind,
    }
    exec("\n".join(lines), scope)  # The text is made only of the names of fields, as in `dataclasses` itself.
    copy: Callable[..., Any] = scope["copy"]
    return copy


if TYPE_CHECKING:  # The type checker knows how to check the fields that are given to the standard one.
    from dataclasses import replace
else:

    def replace(old, /, **changes):
        return _copier(type(old))(old, changes)
