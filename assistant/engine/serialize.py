"""What every game needs to store a state, and its refusals for one that it cannot read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from assistant.engine.game import PackedState
from assistant.engine.models import fault_messages
from assistant.engine.objections import Refusal

StateT = TypeVar("StateT")

_adapters: dict[type, TypeAdapter[Any]] = {}


def adapter_for(kind: type[StateT]) -> TypeAdapter[StateT]:
    """Built when it is first needed, which is slow."""
    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]


@contextmanager
def reading_state(packed: PackedState, title: str, newest: int) -> Iterator[None]:
    if packed.version > newest:
        message = (
            f"The game is in {title} format {packed.version}, and this Kaiju Table reads up to {newest}."
        )
        raise Refusal("newer_version", message)
    try:
        yield
    except ValidationError as error:
        raise _damaged(fault_messages(error)[0]) from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise _damaged("a part is missing or is not JSON.") from error


def require_consistent(holds: Mapping[str, bool]) -> None:
    """For each part of a state, such as "units", whether it agrees with the others."""
    for part, is_sound in holds.items():
        if not is_sound:
            raise _damaged(f"its {part} do not fit the rest of it.")


def _damaged(cause: str) -> Refusal:
    return Refusal("damaged_state", f"The stored game is damaged: {cause}")
